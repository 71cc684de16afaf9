"""When two descriptions are of one restaurant, and what they add up to."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from ratings.pipeline.storing.origins import Origin
from ratings.sources.addresses import SHORT_FORMS
from ratings.sources.records import Place


@dataclass(frozen=True, slots=True)
class Description:
    origin: Origin
    place: Place


def _words(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"\w+", re.sub("['’]", "", bare).replace("&", " and ").casefold())


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """ "The Café & Co." and "cafe and co" are one name."""
    return " ".join(_words(name)).removeprefix("the ").replace(" ", "") or name


@lru_cache(maxsize=4096)
def _address_words(address: str) -> tuple[str, ...]:
    return tuple(SHORT_FORMS.get(word, word) for word in _words(address))


def same_address(one: str, other: str) -> bool:
    """Sources differ in how much they add after the street: "72 High St" is "72 High Street, Egham TW20 9EY"."""
    short, full = sorted((_address_words(one), _address_words(other)), key=len)
    if not any(word[0].isdigit() for word in short):
        return (len(short) > 1 and short == full[: len(short)]) or short == full
    if any(full[start : start + len(short)] == short for start in range(len(full) - len(short) + 1)):
        return True
    street, other_street = (_address_words(address.partition(",")[0]) for address in (one, other))
    # A number and two words, since "Unit 4" alone could be anywhere.
    return street == other_street and len(street) > 2 and any(word[0].isdigit() for word in street)


def same_location(one: Place, other: Place) -> bool | None:
    """None if nothing says either way."""
    cities_differ = bool(one.city and other.city) and fold_name(one.city) != fold_name(other.city)
    if not (one.address and other.address):
        return False if cities_differ else None
    if not same_address(one.address, other.address):
        return False
    # Every town has a 1 Main Street. But one source may file under London what another files under Egham.
    return not cities_differ or _names_city(one.address, other.city) or _names_city(other.address, one.city)


def _names_city(address: str, city: str) -> bool:
    return fold_name(city) in fold_name(address.partition(",")[2])


def merge(descriptions: Sequence[Description]) -> Place:
    """Each source's latest word counts. The first source names the place, and the others fill its gaps."""
    by_source: dict[tuple[str, str], Place] = {}
    ordered = sorted(descriptions, key=lambda description: description.origin.id)
    for description in ordered:
        place, source = description.place, (description.origin.issuer, description.place.id)
        # A row that gives no more than a name to find the restaurant by does not respell it.
        mention = place == Place(place.id, place.name, place.city, site=place.site) and not place.id
        earlier = by_source.get(source, place)
        by_source[source] = _fill(earlier, place) if mention else _fill(place, earlier)
    merged = Place()
    for place in by_source.values():
        merged = _fill(merged, place)
    closed = next((d.place.closed for d in reversed(ordered) if d.place.closed is not None), None)
    sites = {site for description in ordered for site in description.place.site.split(", ") if site}
    return replace(merged, closed=closed, site=", ".join(sorted(sites))[:50])


def _fill(place: Place, other: Place) -> Place:
    if place == other:
        return place
    gaps = (field.name for field in fields(Place) if getattr(place, field.name) in (None, "", ()))
    return replace(place, **{name: getattr(other, name) for name in gaps})
