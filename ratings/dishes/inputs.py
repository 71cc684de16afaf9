"""What matching starts from: one restaurant's menu, and the dishes that its reviews name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Item:
    """One line of a menu, as imported."""

    name: str
    description: str = ""
    price: float | None = None
    section: str = ""


@dataclass(frozen=True, slots=True)
class Mentions:
    """One review's text, and the start and end of each dish that it names, in order."""

    text: str
    spans: Sequence[tuple[int, int]]


class Matcher(Protocol):
    def match(self, menu: Sequence[Item], reviews: Sequence[Mentions]) -> list[list[int | None]]:
        """For each mention of each review, an index into `menu` (the first of several sizes), or None."""
