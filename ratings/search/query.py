"""What a diner is looking for, with nothing left to interpret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from ratings.search.geography import Point
from ratings.taxonomy import Slug

NEAREST = "nearest"
WEIGHT_PREFIX = "w."


@dataclass(frozen=True, slots=True)
class Query:
    """`dish` is a category's slug, or else words of dishes' names. `weights` adjust the occasion's.

    `where` is an address or postcode. Alone it keeps the places there, and with `within` (km) those around it. `at`,
    the diner's own position, takes its place as the centre. `unknown` also lists the places that lack data to tell.
    """

    name: str = ""
    city: str = ""
    cuisines: tuple[str, ...] = ()
    dish: str = ""
    needs: tuple[Slug, ...] = ()
    prices: tuple[int, ...] = ()
    where: str = ""
    at: Point | None = None
    within: float | None = None
    occasion: str = ""
    weights: Mapping[Slug, int] = field(default_factory=dict)
    sort: str = ""
    unknown: bool = False

    def parameters(self) -> list[tuple[str, str]]:
        """What `SearchForm` turns back into this query."""
        pairs = [
            ("name", self.name),
            ("city", self.city),
            *(("cuisine", cuisine) for cuisine in self.cuisines),
            ("dish", self.dish),
            *(("need", need) for need in self.needs),
            *(("price", str(price)) for price in self.prices),
            ("where", self.where),
            ("at", f"{self.at.latitude},{self.at.longitude}" if self.at else ""),
            ("within", f"{self.within:g}" if self.within else ""),
            ("occasion", self.occasion),
            *((WEIGHT_PREFIX + aspect, str(weight)) for aspect, weight in self.weights.items()),
            ("sort", self.sort),
            ("unknown", "show" if self.unknown else ""),
        ]
        return [(name, value) for name, value in pairs if value]

    def encoded(self) -> str:
        return urlencode(self.parameters(), safe=",")
