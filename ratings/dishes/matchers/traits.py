"""What counting menus and mentions has taught about single words."""

from typing import NamedTuple

from ratings.dishes.matchers.trees import Arrays


class Traits(NamedTuple):
    weight: float
    """How much the word says about which dish is meant: near 0 for "dish", near 1 for "carbonara"."""
    common: float
    """How many restaurants use it, on a log scale from 0 to 1."""
    head: float
    """How often it ends a mention's title, as "salad" does."""
    alone: float
    """How often it is a whole mention."""
    printed: float
    """How much likelier it is on a menu than in a mention: high for "organic", low for "dish"."""
    main: float
    """1 for a main ingredient, of which a dish seldom has two: "chicken", "tofu"."""
    dish: float
    """1 for a kind of dish: "taco", "soup"."""


UNKNOWN = Traits(weight=0.8, common=0.0, head=0.4, alone=0.2, printed=0.5, main=0.0, dish=0.0)
EVERYDAY = 0.35
EMPTY = 0.125  # The weight of a word that is said of any dish: "homemade", "plate".


class Lore:
    """From `words`, and `traits` with a row for each."""

    def __init__(self, arrays: Arrays) -> None:
        self._traits = dict(zip(arrays["words"].tolist(), map(Traits._make, arrays["traits"].tolist()), strict=True))

    def traits(self, word: str) -> Traits:
        return self._traits.get(word, UNKNOWN)

    def chance_of_slip(self, written: str, meant: str) -> float:
        """Two everyday words that look alike ("beef" and "beet") are seldom one misspelt as the other."""
        return 0.4 if min(self.traits(written).common, self.traits(meant).common) > EVERYDAY else 1.0
