"""The four string matchers of Gong and Lu, "Picking Out Good Dishes from Yelp" (4.2), and their tie-breaks (4.3)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median_low

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers.recent import RecentMenus
from ratings.dishes.menu import fold_menu
from ratings.dishes.words import split_words

# The paper gives no figure for "many".
MOST_CANDIDATES = 5
MOST_EDITS = 2

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    """A dish as the paper's matchers see it: its words as written, with no stemming."""

    item: int
    name: Words
    words: frozenset[str]
    price: float | None

    def overlap(self, mention: Words) -> int:
        """Words shared with the mention; one in the name counts twice, one in the description once."""
        return sum(2 if word in self.name else word in self.words for word in mention)


def list_menu(menu: Sequence[Item]) -> list[Listing]:
    return [
        Listing(
            item=dish.item,
            name=tuple(split_words(dish.name)),
            words=frozenset(split_words(f"{dish.name} {dish.description}")),
            price=dish.servings[0].price,
        )
        for dish in fold_menu(menu)
    ]


def exact(mention: Words, listings: Sequence[Listing]) -> list[Listing]:
    """The mention is the name, ignoring case."""
    return [listing for listing in listings if listing.name == mention]


def substring(mention: Words, listings: Sequence[Listing]) -> list[Listing]:
    """Every word of the mention is in the name, in the same order."""

    def in_order(name: Words) -> bool:
        rest = iter(name)
        return all(word in rest for word in mention)

    return [listing for listing in listings if listing.words.issuperset(mention) and in_order(listing.name)]


def partial(mention: Words, listings: Sequence[Listing]) -> list[Listing]:
    """More than half of the mention's words are in the name and description."""
    return _having_most([{word} for word in mention], listings)


def fuzzy(mention: Words, listings: Sequence[Listing]) -> list[Listing]:
    """As `partial`, where words match at a Damerau-Levenshtein distance under 3."""
    vocabulary = list(frozenset().union(*(listing.words for listing in listings)))
    near = (
        process.extract(word, vocabulary, scorer=DamerauLevenshtein.distance, score_cutoff=MOST_EDITS, limit=None)
        for word in mention
    )
    return _having_most([{word for word, _, _ in found} for found in near], listings)


def _having_most(spellings: list[set[str]], listings: Sequence[Listing]) -> list[Listing]:
    return [
        listing
        for listing in listings
        if 2 * sum(not listing.words.isdisjoint(word) for word in spellings) > len(spellings)
    ]


def break_ties(mention: Words, candidates: Sequence[Listing]) -> int | None:
    """Drop a mention with too many candidates; else take the most words in common, then the median price."""
    if not mention or not 0 < len(candidates) <= MOST_CANDIDATES:
        return None
    most = max(listing.overlap(mention) for listing in candidates)
    closest = [listing for listing in candidates if listing.overlap(mention) == most]
    prices = [listing.price for listing in closest if listing.price is not None]
    median = median_low(prices) if prices else None
    return next((listing for listing in closest if listing.price == median), closest[0]).item


Rule = Callable[[Words, Sequence[Listing]], list[Listing]]
RULES: dict[str, Rule] = {"exact": exact, "substring": substring, "partial": partial, "fuzzy": fuzzy}


class RuleMatcher:
    """Finds candidates by one rule, and settles among them by the paper's tie-breaks."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._menus = RecentMenus(list_menu)

    def match(self, menu: Sequence[Item], reviews: Sequence[Mentions]) -> list[list[int | None]]:
        listings = self._menus.get(menu)
        phrases = [[tuple(split_words(review.text[start:end])) for start, end in review.spans] for review in reviews]
        links = {words: break_ties(words, self._rule(words, listings)) for words in set().union(*phrases)}
        return [[links[words] for words in review] for review in phrases]
