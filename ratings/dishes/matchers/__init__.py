"""Matchers link each dish mention to a menu item, or to none: the paper's five, and our own ranker."""

from functools import cache

from ratings.dishes.inputs import Matcher

NAMES = ("exact", "substring", "partial", "fuzzy", "svm", "ranker")


@cache
def load_matcher(name: str = "ranker") -> Matcher:
    """The matcher of that name, with the weights that ship in the package."""
    if name not in NAMES:
        raise ValueError(f'"{name}" is not a matcher; choose from {", ".join(NAMES)}')
    # Imported late, so that a command can list NAMES in its help without loading numpy.
    from ratings.dishes.matchers import paper, ranker, svm

    if name == "ranker":
        return ranker.Ranker(ranker.shipped_arrays())
    if name == "svm":
        return svm.SvmMatcher(svm.shipped_weights())
    return paper.RuleMatcher(paper.RULES[name])
