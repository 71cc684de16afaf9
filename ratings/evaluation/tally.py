"""Precision, recall and F1."""

from collections.abc import Hashable, Set
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    found: int = 0
    expected: int = 0

    @classmethod
    def of(cls, expected: Set[Hashable], found: Set[Hashable]) -> "Tally":
        return cls(len(expected & found), len(found), len(expected))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.found + other.found, self.expected + other.expected)

    @property
    def precision(self) -> float:
        return self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.expected)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.found + self.expected)
