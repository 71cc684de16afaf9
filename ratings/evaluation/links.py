"""Scores a matcher's links against mentions whose menu items are labelled."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ratings.dishes.inputs import Item, Matcher, Mentions
from ratings.evaluation.tally import Tally


class LabelError(ValueError):
    """A file of labels cannot be used; the message says where and why."""


@dataclass(frozen=True, slots=True)
class LabelledMenu:
    """A restaurant's menu and reviews. `links` has the shape that a matcher answers with."""

    restaurant: str
    menu: list[Item]
    reviews: list[Mentions]
    links: list[list[int | None]]


def read_labelled_menus(path: Path) -> list[LabelledMenu]:
    """One restaurant a line, as docs/matching.md describes."""
    menus = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            menus += [_labelled_menu(json.loads(line))] if line.strip() else []
        except KeyError as error:
            raise LabelError(f"{path}, line {number}: {error} is missing") from error
        except (TypeError, ValueError, AttributeError, RecursionError) as error:
            raise LabelError(f"{path}, line {number}: not a labelled menu ({error})") from error
    if not menus:
        raise LabelError(f"{path} has no labelled menus")
    return menus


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
