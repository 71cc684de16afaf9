"""Tripadvisor, as scrapers write it, and as its Content API does and Apify's scraper after it."""

import re

from ratings.sources.formats.format import Fields, Format


def _restaurant(fields: Fields) -> None:
    # The city is given only in the ranking: "#7 of 33 Restaurants in Egham".
    if not fields.get("city") and (ranked := re.search(r" in (.+)", str(fields.get("ranking") or ""))):
        fields["city"] = ranked[1]
    if "not scraped" in str(fields.get("cuisines")):
        del fields["cuisines"]


def _review(fields: Fields) -> None:
    # Pages give four bubbles as 40, or as the class "bubble_40".
    if bubbles := re.fullmatch(r"(?:.*bubble_)?([1-5])([05])", str(fields.get("stars"))[:100]):
        fields["stars"] = f"{bubbles[1]}.{bubbles[2]}"


# A scraper numbers restaurants and reviews as it meets them, so these two have no issuer.
RESTAURANTS = Format(
    "Tripadvisor restaurants",
    "restaurants",
    {
        "restaurant_id": "restaurant_id",
        "restaurant": "name",
        "city": "city",
        "ranking": "ranking",
        "address": "address",
        "cuisines": "cuisine",
        "price_level": "min_price",
    },
    marks=("name resto_TA_url",),
    site="tripadvisor",
    adjust=_restaurant,
)
REVIEWS = Format(
    "Tripadvisor reviews",
    "reviews",
    {
        "restaurant_id": "restaurant_id",
        "restaurant": "restaurant restaurant_name",
        "city": "city",
        "id": "review_id",
        "title": "title",
        "text": "comment",
        "stars": "rating",
        "date": "date_of_review",
        "author": "username",
    },
    marks=("date_of_visit date_of_review comment",),
    site="tripadvisor",
    adjust=_review,
)
API_REVIEWS = Format(
    "Tripadvisor API reviews",
    "reviews",
    {
        "restaurant_id": "location_id placeInfo/id",
        "restaurant": "placeInfo/name",
        "city": "placeInfo/addressObj/city",
        "address": "placeInfo/addressObj/street1 placeInfo/address",
        "id": "id",
        "title": "title",
        "text": "text",
        "stars": "rating",
        "date": "published_date",
        "author": "user/username user/userId",
    },
    marks=tuple(f"location_id published_date text {mark}" for mark in ("trip_type", "helpful_votes", "placeInfo/name")),
    site="tripadvisor",
    issuer="tripadvisor",
    adjust=_review,
    unknown_restaurant="name it once, with --restaurant NAME --city CITY or, among several, --location {id}=NAME",
)
