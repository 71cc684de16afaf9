"""Scores a matcher's links against mentions whose menu items are labelled."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ratings.dishes.inputs import Item, Matcher, Mentions
from ratings.evaluation.files import read_labelled
from ratings.evaluation.tables import Table
from ratings.evaluation.tally import Tally


@dataclass(frozen=True, slots=True)
class LabelledMenu:
    """A restaurant's menu and reviews. `links` has the shape that a matcher answers with."""

    restaurant: str
    menu: list[Item]
    reviews: list[Mentions]
    links: list[list[int | None]]


def read_labelled_menus(path: Path) -> list[LabelledMenu]:
    """One restaurant a line, as docs/matching.md describes."""
    return read_labelled(path, "labelled menu", _labelled_menu)


def _labelled_menu(row: dict[str, Any]) -> LabelledMenu:
    menu = [
        Item(str(item["name"]), str(item.get("description") or ""), float(item["price"]) if item.get("price") else None)
        for item in row["menu"]
    ]
    reviews, links = [], []
    for review in row["reviews"]:
        text, mentions = str(review["text"]), sorted(review["mentions"], key=lambda mention: mention["start"])
        for start, end, item in ((mention["start"], mention["end"], mention["item"]) for mention in mentions):
            if not text[start:end] or start < 0 or end > len(text):
                raise ValueError(f"{start} to {end} is no part of its review's text")
            if item is not None and not (isinstance(item, int) and 0 <= item < len(menu)):
                raise ValueError(f"the menu has no item {item!r}")
        reviews.append(Mentions(text, [(mention["start"], mention["end"]) for mention in mentions]))
        links.append([mention["item"] for mention in mentions])
    return LabelledMenu(str(row.get("restaurant_id", "")), menu, reviews, links)


def score_links(matcher: Matcher, labelled: Iterable[LabelledMenu]) -> Tally:
    """A link is right if its item has the labelled item's name. A wrong item costs both precision and recall."""
    tally = Tally()
    for place in labelled:
        names = [item.name.lower() for item in place.menu]
        expected, found = (
            {(n, m, names[item]) for n, review in enumerate(links) for m, item in enumerate(review) if item is not None}
            for links in (place.links, matcher.match(place.menu, place.reviews))
        )
        tally += Tally.of(expected, found)
    return tally


def score_matchers(path: Path, matchers: Mapping[str, Matcher]) -> Iterator[Table]:
    labelled = read_labelled_menus(path)
    tallies = {name: score_links(matcher, labelled) for name, matcher in matchers.items()}
    links = [link for place in labelled for review in place.links for link in review]
    yield Table(
        f"Menu links: {len(links):,} mentions, {len(links) - links.count(None):,} of them on the menu",
        "method",
        {name: {"precision": t.precision, "recall": t.recall, "F1": t.f1} for name, t in tallies.items()},
    )
