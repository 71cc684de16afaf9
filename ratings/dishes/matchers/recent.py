"""Keeps the last few menus prepared, since callers pass the same menu again with each batch or review."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ratings.dishes.inputs import Item

Prepared = TypeVar("Prepared")

KEPT = 32


class RecentMenus(Generic[Prepared]):
    def __init__(self, prepare: Callable[[Sequence[Item]], Prepared]) -> None:
        self._prepare = prepare
        self._recent: list[tuple[tuple[Item, ...], Prepared]] = []

    def get(self, menu: Sequence[Item]) -> Prepared:
        # Not lru_cache: hashing 1,000 items costs more than matching a review, while comparing stops at the first
        # difference and skips identical objects. The list is replaced, never changed, so threads may share it.
        items = tuple(menu)
        for known, prepared in self._recent:
            if known == items:
                return prepared
        prepared = self._prepare(items)
        self._recent = [(items, prepared), *self._recent[: KEPT - 1]]
        return prepared
