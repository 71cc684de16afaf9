"""What the words around a mention add: it may point back to an earlier dish, or to another restaurant's."""

import re
from collections.abc import Sequence

from ratings.dishes.words import keywords

REACH = 60

_DEFINITE = re.compile(r"\b(?<!one of )(?:the|my|our|his|her|this|that|these|those)\s+$|(?:^|[.!?\n])\s*$", re.I)
_ADDS_NOTHING = frozenset({"dish", "entree", "plate", "appetizer"})

_OWNER = r"(?:the |a |an )?"
_COMPARED = re.compile(
    rf"\b(?:than|unlike|prefer(?:red)?|rather (?:have|get|eat)|compared? (?:to|with)|reminds? me of|reminded me of"
    rf"|not as \w+ as|nothing like|better) {_OWNER}$",
    re.I,
)
_AT_A_NAME = re.compile(r"\s+(?:(?:I|we)(?: have|'ve)? (?:had|ate|get|got) )?(?:at|from) (?:the )?[A-Z][a-z]")
_ELSEWHERE = re.compile(
    r"\s+(?:(?:I|we)(?: have|'ve)? (?:had|ate|get|got) )?(?:elsewhere|somewhere else|next door|back home"
    r"|(?:across|down|up) the (?:street|road|block)|(?:at|from) (?:(?:the|some|most|many) )?(?:an)?other "
    r"(?:\w+ )?(?:place|restaurant|spot|joint|shop))",
    re.I,
)
_NONE_BETTER = re.compile(r"(?:\b(?:no|not|never|cannot)|n['’]t)\b[\w ]{0,20} better $", re.I)
_SOMEONE_ELSES = re.compile(
    r"(?:(?i:\bmy (?:mom|mum|mother|grandma|grandmother|nonna)['’]s (?:own|home-?made))"
    r"|(?i:\b(?:than|unlike|prefer|compared to)) (?:[A-Z]\w+ )?[A-Z]\w+['’]s"
    r"|(?i:\b(?:than|unlike|like) my (?:mom|mum|mother|grandma|grandmother|nonna)['’]s)) $"
)


def is_elsewhere(text: str, start: int, end: int) -> bool:
    """Whether the dish is another kitchen's: "not as good as the carbonara at Luigi's", "the pho next door".

    A name alone is not enough, since "the burger at Kuma's" is most often said of the restaurant under review.
    """
    before = text[max(0, start - REACH) : start]
    if _ELSEWHERE.match(text, end):
        return not _NONE_BETTER.search(before)
    if _AT_A_NAME.match(text, end) and _COMPARED.search(before):
        return True
    return before.endswith(("s ", "own ", "made ")) and bool(_SOMEONE_ELSES.search(before))


def antecedent(text: str, start: int, words: frozenset[str], earlier: Sequence[frozenset[str]]) -> int | None:
    """Which earlier mention a short one points back to, as "the salad" does to "the Caesar salad": the nearest.

    `earlier` holds, for each mention before this one, its words and those of the dish that it was linked to.
    """
    for place in reversed(range(len(earlier))):
        if words and words <= earlier[place]:
            return place if _DEFINITE.search(text[max(0, start - 16) : start]) else None
    return None


def telling_words(phrase: str) -> frozenset[str]:
    return frozenset(keywords(phrase)) - _ADDS_NOTHING
