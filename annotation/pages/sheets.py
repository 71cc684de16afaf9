"""A prompt and its answers, made ready for the templates."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from django.http import Http404

from annotation.crowd import answers
from annotation.crowd.answers import DishChoice, Said
from annotation.crowd.implicit import search_words
from annotation.crowd.prompts import GLANCE, Option, Piece, Prompt
from annotation.crowd.questions import questions
from annotation.models import Answer, Task
from ratings.models import Aspect, Dish, MentionLabel
from ratings.queries.marks import Mark, tone_of
from ratings.reading.results import Span
from ratings.taxonomy import Taxonomy

SENTIMENTS = {1: "Very bad", 2: "Bad", 3: "So-so", 4: "Good", 5: "Very good"}
ONLY_NAMED = "Only named"


class Line(NamedTuple):
    """One opinion in words."""

    subject: str
    verdict: str
    tone: str
    target: str = ""
    words: str = ""
    dish: bool = False


class Part(NamedTuple):
    text: str
    marks: list[Mark]


class Branch(NamedTuple):
    slug: str
    name: str
    description: str
    depth: int
    other_words: str


@dataclass(frozen=True)
class Sheet:
    prompt: Prompt
    tree: Taxonomy
    window: Span
    context: int = GLANCE
    """How far back the passage goes where it is only read, in characters."""

    @classmethod
    def of(cls, prompt: Prompt, tree: Taxonomy) -> Self:
        return cls(replace(prompt, shown=tuple(_opinions(answers.resolved(prompt.shown, tree)))), tree, prompt.window())

    @classmethod
    def of_answer(cls, answer: Answer) -> Self:
        if answer.task:
            return cls.of_task(answer.task, Aspect.objects.taxonomy())
        return cls.of(questions()[answer.question].prompt, Aspect.objects.taxonomy())

    @classmethod
    def of_task(cls, task: Task, tree: Taxonomy) -> Self:
        review = task.shown_review()
        if review is None:
            raise Http404("Its review has been edited or taken down.")
        shown = _opinions(answers.from_json(task.proposal)) if task.kind == Task.Kind.VERIFY else ()
        menu: list[Option] = []
        if task.mention:
            dishes = Dish.objects.filter(restaurant=review.restaurant_id, on_menu=True)
            rows = dishes.values_list("pk", "name", "description")
            # By name, since an order by likelihood would give the model's answer away.
            menu = sorted((Option(*row, row[0] in task.likely_dishes) for row in rows), key=lambda o: o.name.casefold())
        return cls.of(Prompt(task.kind, review.text, task.sentence, shown, task.mention, tuple(menu)), tree)

    @property
    def heading(self) -> str:
        return str(Task.Kind(self.prompt.kind).label)

    @property
    def mention(self) -> str:
        return self.prompt.mention.of(self.prompt.text) if self.prompt.mention else ""

    @property
    def is_cut(self) -> bool:
        return self.prompt.window(self.context).of(self.prompt.text) != self.prompt.text.strip()

    def spans(self, window: Span) -> tuple[Span, Span, Span]:
        """What comes before the sentence, the sentence, and what comes after."""
        sentence = self.prompt.sentence
        return Span(window.start, sentence.start), sentence, Span(sentence.end, window.end)

    def parts(self) -> list[Part]:
        marks = [Mark(*self.prompt.mention, "found")] if self.prompt.mention else []
        marks += (Mark(*one.target, "target") for one in self.prompt.shown if one.target)
        marks += (Mark(*one.words, tone_of(one.sentiment)) for one in self.prompt.shown if one.words)
        return [
            Part(
                self.prompt.text[start:end],
                [Mark(max(mark.start - start, 0), mark.end - start, mark.kind) for mark in marks if mark.start < end],
            )
            for start, end in self.spans(self.prompt.window(self.context))
        ]

    def pieces(self) -> list[list[Piece]]:
        return [self.prompt.pieces(span) for span in self.spans(self.window)]

    def branches(self) -> list[Branch]:
        def below(slug: str, depth: int) -> list[Branch]:
            node = self.tree.nodes[slug]
            here = Branch(slug, node.name, node.description, min(depth, 4), search_words(node))
            return [here, *(branch for child in self.tree.children[slug] for branch in below(child, depth + 1))]

        return below(next(iter(self.tree.nodes)), 0)

    def shown_lines(self) -> list[Line]:
        return self.lines(self.prompt.shown)

    def lines(self, said: Said) -> list[Line]:
        def words(span: Span | None) -> str:
            return span.of(self.prompt.text) if span else ""

        if isinstance(said, DishChoice):
            return [self._choice_line(said)]
        return [
            Line(
                self.tree.nodes[self.tree.resolve(one.aspect)].name,
                *_verdict(None if one.bare else one.sentiment),
                words(one.target),
                words(one.words),
                one.dish,
            )
            for one in said
        ]

    def _choice_line(self, choice: DishChoice) -> Line:
        if choice.match == MentionLabel.Match.ITEM:
            subject = next((one.name for one in self.prompt.menu if one.dish == choice.dish), "A dish no longer listed")
        else:
            subject = str(MentionLabel.Match(choice.match).label).capitalize()
        if choice.match == MentionLabel.Match.NOT_A_DISH:
            return Line(subject, "", "none")
        return Line(subject, *_verdict(choice.sentiment))

    def for_editor(self, draft: Said | None) -> dict[str, Any]:
        """The script gets the window's text, and counts it in code points as Python does."""
        opinions = self.prompt.shown if draft is None else answers.resolved(draft, self.tree)
        return {
            "start": self.window.start,
            "text": self.window.of(self.prompt.text),
            "opinions": answers.as_json(opinions),
        }


def _opinions(said: Said) -> answers.Opinions:
    return said if isinstance(said, tuple) else ()


def _verdict(sentiment: int | None) -> tuple[str, str]:
    return (ONLY_NAMED, "none") if sentiment is None else (SENTIMENTS[sentiment], tone_of(sentiment))
