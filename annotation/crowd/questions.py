"""The practice and check questions that ship with the project. Their notation is described in questions.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from annotation.crowd.answers import DishChoice, Opinions, Said
from annotation.crowd.prompts import DISH, MARK, VERIFY, Option, Prompt
from ratings.reading.labels import LabelledOpinion
from ratings.reading.results import Span


@dataclass(frozen=True, slots=True)
class Question:
    """A practice question has a lesson. A check question has none, since nobody is told that it was one."""

    slug: str
    prompt: Prompt
    right: Said
    lesson: str


@cache
def questions() -> dict[str, Question]:
    table = tomllib.loads((files(__package__) / "questions.toml").read_text(encoding="utf-8"))
    menus = {
        name: sorted(Option(number, *line.split(": ")) for number, line in enumerate(lines, 1))
        for name, lines in table.pop("menus").items()
    }
    return {slug: _question(slug, row, menus) for slug, row in table.items()}


def practice() -> list[Question]:
    return [question for question in questions().values() if question.lesson]


def checks() -> list[Question]:
    return [question for question in questions().values() if not question.lesson]


def _question(slug: str, row: dict[str, Any], menus: dict[str, list[Option]]) -> Question:
    before, _, rest = row["text"].partition("[")
    inside, _, after = rest.partition("]")
    text, sentence = before + inside + after, Span(len(before), len(before + inside))

    def find(words: str) -> Span | None:
        start = text.rindex(words, 0, sentence.end)
        return Span(start, start + len(words)) if words else None

    def opinions(lines: list[str]) -> Opinions:
        return tuple(
            LabelledOpinion(aspect, int(sentiment), find(target.lstrip("*")), find(words), target.startswith("*"))
            for target, words, aspect, sentiment in (map(str.strip, line.split("|")) for line in lines)
        )

    if "menu" in row:
        menu = tuple(option._replace(likely=option.dish in row["likely"]) for option in menus[row["menu"]])
        dish = next((option.dish for option in menu if option.name == row["right"]), None)
        choice = DishChoice("item" if dish else row["right"], dish, row.get("sentiment"))
        prompt = Prompt(DISH, text, sentence, mention=find(row["mention"]), menu=menu)
        return Question(slug, prompt, choice, row.get("lesson", ""))
    prompt = Prompt(VERIFY if "shown" in row else MARK, text, sentence, opinions(row.get("shown", [])))
    return Question(slug, prompt, opinions(row["right" if "right" in row else "shown"]), row.get("lesson", ""))
