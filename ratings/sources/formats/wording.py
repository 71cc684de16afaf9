"""Headings that no list could hold, such as "Any other comments?", understood by their words."""

import re
from dataclasses import dataclass
from functools import lru_cache


@lru_cache(maxsize=4096)
def words_of(heading: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:200]).casefold()))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Wording:
    """A heading fits only if all its words are known, so "Review count" and "Chef's comment" are not the review."""

    heads: frozenset[str]
    others: frozenset[str]

    def fits(self, heading: str) -> bool:
        words = words_of(heading)
        return bool(words & self.heads) and words <= self.heads | self.others


ASKING = "a any did do have how of on or our please the to us we what which would you your optional required"
DINERS = "client customer customers diner diners guest guests user visitor s"
TEXT = Wording(
    _words("comment comments feedback remarks review testimonial"),
    _words(
        f"{DINERS} a about additional any concerns do experience final free full further general have here leave like "
        "on or optional other overall please questions share suggestions text to us visit would write written you your"
    ),
)
STARS = Wording(
    _words("rate rating score star stars"),
    _words(f"{ASKING} {DINERS} experience from give given many meal out overall review scale today visit"),
)
DATE = Wording(
    _words("date datetime timestamp"),
    _words(f"{ASKING} and dining feedback received review start submission submitted time utc visit visited was"),
)
RESTAURANT = Wording(
    _words("branch outlet restaurant restaurants venue"), _words(f"{ASKING} at dine eat name visit visited")
)
ADDRESS = Wording(_words("address"), _words("branch business formatted full parent place restaurant store venue"))
TITLE = Wording(_words("title"), _words("of review your"))
IN_REVIEWS = {"text": TEXT, "stars": STARS, "date": DATE, "title": TITLE, "restaurant": RESTAURANT, "address": ADDRESS}

OWNERS = _words("internal management manager owner owners replies reply response staff")
SIZES = _words(
    "small medium large regular single double half full whole slice cup bowl glass carafe bottle pint jug pitcher "
    "s m l xl ml cl oz inch cm"
)
SITTINGS = _words("lunch dinner kids takeaway")  # alone, these may head a column of ticks


def is_known(heading: str) -> bool:
    return any(wording.fits(heading) for wording in IN_REVIEWS.values())


def is_owners(heading: str) -> bool:
    """ "Comment (manager)" is not the review, though a bracket otherwise changes nothing."""
    return not OWNERS.isdisjoint(words_of(heading))


def size_in(heading: str) -> str:
    """The size that a column of prices is for: "Large", "Price (glass)", "175ml £". Else nothing."""
    size = " ".join(re.sub(r"(?i:price)|\([A-Z]{3}\)|[$€£₹¥()\[\]_:-]", " ", heading[:200]).split())
    known = SIZES | SITTINGS if "price" in words_of(heading) else SIZES
    return size if (words_of(size) and words_of(size) <= known) or re.fullmatch(r"\d+ ?[\"”]", size) else ""
