"""Google Business Profile: its API's review lists and locations, which Google Takeout also writes."""

import re

from ratings.sources.formats.format import Fields, Format

# A Takeout also has a JSON file for each photo, post and question, some with a "name" and a "description".
IN_TAKEOUT = re.compile(r"(^|/)account-\d+/.*\.json$")
RESOURCE = re.compile(r"(?:accounts/[^/]+/)?locations/([^/]+)(?:/reviews/(.+))?")


def _review(fields: Fields) -> None:
    if resource := RESOURCE.fullmatch(str(fields.get("restaurant_id"))):
        fields["restaurant_id"] = resource[1]
        fields["id"] = fields.get("id") or resource[2]
    if fields.get("stars") == "STAR_RATING_UNSPECIFIED":
        del fields["stars"]


def _location(fields: Fields) -> None:
    if resource := RESOURCE.fullmatch(str(fields.get("restaurant_id"))):
        fields["restaurant_id"] = resource[1]
    if isinstance(lines := fields.get("address"), list):
        fields["address"] = ", ".join(map(str, lines))
    status = fields.get("closed")
    fields["closed"] = status and status == "CLOSED_PERMANENTLY"
    fields["cuisines"] = cuisines_of([fields.get("cuisines")])


def cuisines_of(categories: list[object]) -> list[str]:
    """Google's "Indian restaurant" is the cuisine "Indian"."""
    names = (re.sub(r"(?i)\s*\brestaurant$", "", str(category)) for category in categories if category)
    return [name for name in names if name]


REVIEWS = Format(
    "Google Business Profile reviews",
    "reviews",
    # batchGetReviews nests each review under "review".
    {
        "restaurant_id": "review/name name",
        "id": "reviewId review/reviewId",
        "text": "comment review/comment",
        "stars": "starRating review/starRating",
        "date": "createTime review/createTime",
        "edited": "updateTime review/updateTime",
        "author": "reviewer/displayName review/reviewer/displayName",
    },
    marks=("starRating createTime", "review/starRating review/createTime"),
    site="google",
    issuer="google-business",
    adjust=_review,
    unknown_restaurant="name it once, with --restaurant NAME --city CITY or, among several, --location {id}=NAME",
)
OWN_REVIEWS = Format(
    "Google Takeout of a diner's own reviews",
    "reviews",
    {
        "restaurant": "properties/location/name",
        "address": "properties/location/address",
        "text": "properties/review_text_published",
        "stars": "properties/five_star_rating_published",
        "date": "properties/date",
    },
    marks=("properties/five_star_rating_published",),
    site="google",
)
LOCATIONS = Format(
    "Google Business Profile locations",
    "restaurants",
    # The Business Information API's names first, then those of version 4.
    {
        "restaurant_id": "name",
        "restaurant": "title locationName",
        "city": "storefrontAddress/locality address/locality",
        "address": "storefrontAddress/addressLines address/addressLines",
        "postcode": "storefrontAddress/postalCode address/postalCode",
        "latitude": "latlng/latitude",
        "longitude": "latlng/longitude",
        "cuisines": "categories/primaryCategory/displayName primaryCategory/displayName",
        "closed": "openInfo/status",
    },
    marks=(
        "name title storefrontAddress/locality",
        "name title metadata/placeId",
        "name title openInfo/status",
        "name locationName address/locality",
    ),
    site="google",
    issuer="google-business",
    adjust=_location,
)
