"""Gathers what the matchers learn from, out of a folder that holds `labelled/` and `places/`."""

import csv
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ratings.dishes.inputs import Item, Mentions
from ratings.evaluation.links import LabelledMenu, read_labelled_menus

# Model-labelled: [start, end, the row of the restaurant's menu or null] for some mentions of each review.
OWN_LABELS = Path(__file__).with_name("labels.jsonl")
HELD_OUT = ("eatery/dev.jsonl", "eatery/test.jsonl", "menu_matches/dev.jsonl", "menu_matches/test.jsonl")


@dataclass(frozen=True, slots=True)
class Target:
    """Something that a review speaks of, which may be a dish or not ("our waiter")."""

    restaurant: str
    text: str
    span: tuple[int, int]
    dish: bool


@dataclass(frozen=True, slots=True)
class Corpus:
    labelled: list[LabelledMenu]
    menus: dict[str, list[Item]]
    targets: list[Target]


def gather(folder: Path) -> Corpus:
    """Nothing of a restaurant in a dev or test file is included, not even its menu."""
    held_out = {row["restaurant_id"] for name in HELD_OUT for row in _rows(folder / "labelled" / name)}
    menus = {place: menu for place, menu in _menus(folder).items() if place not in held_out}
    labelled = read_labelled_menus(folder / "labelled/menu_matches/train.jsonl") + _own_labels(folder, menus)
    targets = [
        Target(row["restaurant_id"], row["text"], span, dish)
        for row in _rows(folder / "labelled/eatery/train.jsonl")
        if row["restaurant_id"] not in held_out
        for span, dish in sorted(
            {(tuple(label["target"]), label["dish"]) for label in row["labels"] if label["target"]}
        )
    ]
    return Corpus(labelled, menus, targets)


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


def _menus(folder: Path) -> dict[str, list[Item]]:
    menus = defaultdict(list)
    for path in sorted(folder.glob("places/*/menus.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                menus[row["restaurant_id"]].append(Item(row["name"], row["description"]))
    return menus


def _own_labels(folder: Path, menus: dict[str, list[Item]]) -> list[LabelledMenu]:
    labels = {row["review_id"]: row for row in _rows(OWN_LABELS) if row["restaurant_id"] in menus}
    places: dict[str, LabelledMenu] = {}
    for path in sorted(folder.glob("places/*/menus.csv")):
        for review in _rows(path.with_name("reviews.jsonl.gz")):
            if row := labels.pop(review["id"], None):
                name = row["restaurant_id"]
                place = places.setdefault(name, LabelledMenu(name, menus[name], [], []))
                place.reviews.append(Mentions(review["text"], [(start, end) for start, end, _ in row["mentions"]]))
                place.links.append([item for _, _, item in row["mentions"]])
    return list(places.values())
