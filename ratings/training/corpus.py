"""The labelled sets, as examples."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ratings.reading.results import Span
from ratings.taxonomy import ROOT, default_taxonomy
from ratings.training.examples import NEGATIVE, NEUTRAL, POSITIVE, Example, Label, Topic

Row = Mapping[str, Any]


def _under(slug: str) -> frozenset[str]:
    return frozenset(default_taxonomy().under(slug))


ASPECTS = sorted(_under(ROOT))
PRICE = frozenset({"food-price", "drinks-price", "worthiness", "offers"})
DRINKS = _under("drinks") - PRICE
FOOD = _under("food") - DRINKS - PRICE
SERVICE = _under("service")
AMBIENCE = _under("ambience")
GENERAL = _under(ROOT) - PRICE - DRINKS - FOOD - SERVICE - AMBIENCE

SEMEVAL_TOPICS = (FOOD | DRINKS, PRICE, SERVICE, AMBIENCE, GENERAL)
SEMEVAL_ENTITIES = {"food": FOOD, "drinks": DRINKS, "service": SERVICE, "ambience": AMBIENCE}
CEBAB_TOPICS = {
    "food": FOOD | DRINKS,
    "service": SERVICE,
    "ambiance": AMBIENCE - {"noise"},
    "noise": frozenset({"noise"}),
}
CEBAB_VERDICTS: dict[str, tuple[frozenset[int], ...]] = {
    "Positive": (POSITIVE,),
    "Negative": (NEGATIVE,),
    "unknown": (),
}
MEMD_SIGNS = {"POS": POSITIVE, "NEU": NEUTRAL, "NEG": NEGATIVE}
# It mixes in hotels and salons.
FSQP_ON_RESTAURANTS = re.compile(r", '(food|drinks|restaurant|parking|price|service_wait|service_staff_waiter)")


def read_rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return [json.loads(line) for line in file] if ".jsonl" in path.suffixes else json.load(file)


def eatery_example(row: Row) -> Example:
    labels = (
        Label(
            target=label["target"] and Span(*label["target"]),
            words=label["opinion"] and Span(*label["opinion"]),
            aspects=frozenset({label["aspect"]}),
            sentiments=frozenset({label["sentiment"]}),
            dish=label["dish"],
            implicit=label["implicit"],
        )
        for label in row["labels"]
    )
    return Example(row["text"], tuple(labels), complete=row.get("complete", True))


def memd_example(row: Row) -> Example:
    text = row["raw_words"]
    words = [Span(*word.span()) for word in re.finditer(r"\S+", text)]

    def span(part: Row) -> Span | None:
        return Span(words[part["from"]].start, words[part["to"] - 1].end) if part["from"] >= 0 else None

    labels = []
    verdicts = defaultdict(set)
    for quadruple in row["quadruples"]:
        entity, attribute = quadruple["category"].lower().split("#")
        aspects = PRICE if attribute == "prices" else SEMEVAL_ENTITIES.get(entity, GENERAL)
        sentiments = MEMD_SIGNS[quadruple["sentiment"]]
        labels.append(Label(span(quadruple["aspect"]), span(quadruple["opinion"]), aspects, sentiments))
        verdicts[next(topic for topic in SEMEVAL_TOPICS if aspects <= topic)].add(sentiments)
    topics = tuple(Topic(topic, tuple(sorted(verdicts[topic], key=min))) for topic in SEMEVAL_TOPICS)
    return Example(text, tuple(labels), topics, complete=False, weight=0.5)


def cebab_example(row: Row) -> Example:
    topics = (
        Topic(aspects, CEBAB_VERDICTS[row[f"{name}_aspect_majority"]])
        for name, aspects in CEBAB_TOPICS.items()
        if row[f"{name}_aspect_majority"] in CEBAB_VERDICTS
    )
    return Example(row["description"], topics=tuple(topics), complete=False, weight=0.5)


def load_eatery(folder: Path, split: str) -> list[Example]:
    return [eatery_example(row) for row in read_rows(folder / "eatery" / f"{split}.jsonl")]


def load_memd(folder: Path) -> list[Example]:
    return _without(_held_out_of_memd(folder), map(memd_example, read_rows(folder / "memd" / "Train.json")))


def load_cebab(folder: Path) -> list[Example]:
    held_out = (row["description"] for row in read_rows(folder / "cebab" / "dev.json"))
    examples = _without(held_out, map(cebab_example, read_rows(folder / "cebab" / "train.json")))
    return [example for example in examples if example.topics]


def load_public_texts(folder: Path) -> list[Example]:
    """The sentences of MAMS and FSQP. Their own labels count a bare mention as a verdict, so a teacher answers them."""
    mams = (text.text or "" for text in ElementTree.parse(folder / "mams" / "train.xml").iter("text"))
    lines = (line.partition("####") for line in (folder / "fsqp" / "all.txt").read_text("utf-8").splitlines())
    fsqp = (text.strip() for text, _, labels in lines if FSQP_ON_RESTAURANTS.search(labels))
    return _without(_held_out_of_memd(folder), map(Example, chain(mams, fsqp)))


def _held_out_of_memd(folder: Path) -> list[str]:
    return [row["raw_words"] for split in ("Dev", "Test") for row in read_rows(folder / "memd" / f"{split}.json")]


def _without(held_out: Iterable[str], examples: Iterable[Example]) -> list[Example]:
    """Public sets repeat a few texts across their splits."""

    def letters(text: str) -> str:
        return re.sub(r"\W+", "", text.lower())

    unseen = set(map(letters, held_out))
    return [example for example in examples if letters(example.text) not in unseen]
