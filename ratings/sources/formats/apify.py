"""Apify's Google Maps scrapers, as JSON or CSV. There "name" is the reviewer and "title" the restaurant."""

from ratings.sources.formats.format import Fields, Format
from ratings.sources.formats.google import cuisines_of

CATEGORIES = [f"category {index}" for index in range(10)]  # in CSV, a list is one column for each element
PLACE = {
    "restaurant_id": "placeId",
    "restaurant": "title",
    "city": "city",
    "address": "street address",
    "postcode": "postalCode",
    "latitude": "location/lat",
    "longitude": "location/lng",
    "cuisines": "categories categoryName",
    "price_level": "price",
    "closed": "permanentlyClosed",
} | {field: f"categories/{index}" for index, field in enumerate(CATEGORIES)}
REVIEW = {
    "id": "reviewId",
    "text": "text",
    "translation": "textTranslated",
    "translated into": "translatedLanguage",
    "stars": "stars rating",  # a review that Google took from another site has a rating such as "4/5" instead
    "other rating": "rating",
    "date": "publishedAtDate publishAt",
    "relative date": "publishAt",
    "seen": "scrapedAt parent/scrapedAt",
    "author": "reviewerId name",
}


def _place(fields: Fields) -> None:
    main = fields.get("cuisines")
    fields["cuisines"] = cuisines_of(main if isinstance(main, list) else [main, *map(fields.get, CATEGORIES)])


def _review(fields: Fields) -> None:
    _place(fields)
    if fields.get("translation") and str(fields.get("translated into") or "en").startswith("en"):
        fields["text"] = fields["translation"]
    fields["stars"] = fields.get("stars") or fields.get("other rating")
    fields["date"] = fields.get("date") or fields.get("relative date")


def _nested(headings: str) -> str:
    return " ".join(f"parent/{heading}" for heading in headings.split())


REVIEWS = Format(
    "Apify Google Maps reviews",
    "reviews",
    # The places scraper nests reviews inside their place.
    {field: f"{headings} {_nested(headings)}" for field, headings in PLACE.items()} | REVIEW,
    marks=("publishedAtDate stars", "publishAt stars", "title stars reviewUrl", "placeId reviewId stars title"),
    site="google",
    issuer="google-maps",
    adjust=_review,
)
PLACES = Format(
    "Apify Google Maps places",
    "restaurants",
    PLACE,
    marks=("title totalScore categoryName",),
    site="google",
    issuer="google-maps",
    adjust=_place,
)
