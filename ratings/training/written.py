"""Load the model-written, model-labelled passages that teach the reader what real samples rarely hold.

Each file in `passages/` holds one kind of passage, one to a line. `#` starts a comment line and `\\n` stands for a
line break. Labels are marked in place, so they cannot drift from their words:

    The <wings> were {crispy|cooking 4i} but {tiny|portion 2i}. {Rude|staff-behaviour 2i+} [host].

`[host]` marks a thing, `<wings>` a dish and `<~mojito>` a drink. `{words|aspect 4}` marks an opinion with its aspect
and sentiment, and `i` makes it implicit. Its target is the last thing marked before the bar, unless it ends in `+` (the
next thing), `-` (none) or `@1@3` (the first and third of the passage). Commas part several labels on the same words.
A dish or drink that its own sentence does not judge is a bare mention.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from ratings.reading.sentences import split_sentences

PASSAGES = Path(__file__).parent / "passages"
NEUTRAL = 3

MARK = re.compile(
    r"\[(?P<thing>[^][<>{}|]+)\]|<~(?P<drink>[^][<>{}|]+)>|<(?P<dish>[^][<>{}|]+)>"
    r"|(?P<open>\{)|\|(?P<verdicts>[^{}]*)\}|(?P<stray>[][<>}|])"
)
VERDICT = re.compile(r"(?P<aspect>[a-z-]+) (?P<sentiment>[1-5])(?P<implicit>i?)(?P<aim>[+-]?|(?:@[1-9])+)")

Offsets = list[int]


class Label(TypedDict):
    sentence: Offsets
    target: Offsets | None
    dish: bool
    opinion: Offsets | None
    aspect: str
    sentiment: int
    implicit: bool


class Row(TypedDict):
    review_id: str
    restaurant_id: str
    sample: str
    text: str
    sentences: list[Offsets]
    labels: list[Label]


class MarkupError(ValueError):
    """A written passage is marked wrongly."""


@dataclass(frozen=True, slots=True)
class Thing:
    span: Offsets
    mention_aspect: str | None  # where a bare mention goes; None for what cannot be ordered


@dataclass(frozen=True, slots=True)
class Opinion:
    span: Offsets
    verdicts: str


def load_written(aspects: Collection[str], folder: Path = PASSAGES) -> Iterator[Row]:
    """Yield every passage in the form of the labelled training data, with its kind as `sample`."""
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if not line.strip() or line.startswith("#"):
                continue
            try:
                text, things, opinions = _strip_marks(line.replace("\\n", "\n"))
                sentences = [[span.start, span.end] for span in split_sentences(text)]
                labels = _label(text, sentences, things, opinions, aspects)
            except MarkupError as error:
                raise MarkupError(f"{path.name}, line {number}: {error}") from None
            yield Row(
                review_id=f"{path.stem}:{number}",
                restaurant_id="written",
                sample=path.stem,
                text=text,
                sentences=sentences,
                labels=labels,
            )


def _strip_marks(line: str) -> tuple[str, list[Thing], list[Opinion]]:
    text, position = "", 0
    things: list[Thing] = []
    opinions: list[Opinion] = []
    opened: list[int] = []
    for mark in MARK.finditer(line):
        text += line[position : mark.start()]
        position = mark.end()
        if name := mark["thing"] or mark["dish"] or mark["drink"]:
            mention_aspect = "dish" if mark["dish"] else "drinks" if mark["drink"] else None
            things.append(Thing([len(text), len(text) + len(name)], mention_aspect))
            text += name
        elif mark["open"]:
            opened.append(len(text))
        elif mark["stray"] or not opened:
            raise MarkupError(f'"{mark[0]}" has no partner')
        else:
            opinions.append(Opinion([opened.pop(), len(text)], mark["verdicts"]))
    if opened:
        raise MarkupError('"{" has no partner')
    return text + line[position:], things, opinions


def _label(
    text: str, sentences: list[Offsets], things: list[Thing], opinions: list[Opinion], aspects: Collection[str]
) -> list[Label]:
    labels = [
        label
        for opinion in opinions
        for label in _judgements(opinion, _sentence_of(opinion.span, sentences, text), things, aspects)
    ]
    for thing in things:
        sentence = _sentence_of(thing.span, sentences, text)
        judged_in = [label["sentence"] for label in labels if label["target"] == thing.span]
        if thing.mention_aspect and sentence not in judged_in:
            labels.append(
                Label(
                    sentence=sentence,
                    target=thing.span,
                    dish=True,
                    opinion=None,
                    aspect=thing.mention_aspect,
                    sentiment=NEUTRAL,
                    implicit=False,
                )
            )
        elif not judged_in:
            raise MarkupError(f'no opinion is aimed at "{text[slice(*thing.span)]}"')
    return sorted(labels, key=lambda label: label["sentence"])


def _judgements(opinion: Opinion, sentence: Offsets, things: list[Thing], aspects: Collection[str]) -> Iterator[Label]:
    for words in opinion.verdicts.split(", "):
        verdict = VERDICT.fullmatch(words)
        if not verdict:
            raise MarkupError(f'"{words}" is not an aspect and a sentiment from 1 to 5, like "taste 4i"')
        if verdict["aspect"] not in aspects:
            raise MarkupError(f'"{verdict["aspect"]}" is not an aspect')
        for target in _targets(verdict["aim"], opinion, things):
            yield Label(
                sentence=sentence,
                target=target.span if target else None,
                dish=bool(target and target.mention_aspect),
                opinion=opinion.span,
                aspect=verdict["aspect"],
                sentiment=int(verdict["sentiment"]),
                implicit=bool(verdict["implicit"]),
            )


def _targets(aim: str, opinion: Opinion, things: list[Thing]) -> list[Thing | None]:
    before = sum(thing.span[0] < opinion.span[1] for thing in things)
    if aim == "-" or (not aim and not before):
        return [None]
    places = [before + 1] if aim == "+" else [int(place) for place in aim.split("@")[1:]] or [before]
    if max(places) > len(things):
        raise MarkupError(f'"{opinion.verdicts}" is aimed at a thing that is not marked')
    return [things[place - 1] for place in places]


def _sentence_of(span: Offsets, sentences: list[Offsets], text: str) -> Offsets:
    for sentence in sentences:
        if sentence[0] <= span[0] < span[1] <= sentence[1]:
            return sentence
    raise MarkupError(f'"{text[slice(*span)]}" is not within one sentence')
