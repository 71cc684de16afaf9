"""Zomato's reviews and restaurants, as scraped."""

from ratings.sources.formats.format import Fields, Format


def _review(fields: Fields) -> None:
    if fields.get("stars") == "Like":  # a review from before Zomato had stars
        del fields["stars"]


REVIEWS = Format(
    "Zomato reviews",
    "reviews",
    {
        "restaurant": "Restaurant Name",
        "city": "City",
        "text": "Review",
        "stars": "Rating",
        "date": "Time",
        "author": "Reviewer",
    },
    marks=("Reviewer Review Rating Metadata Time",),
    site="zomato",
    adjust=_review,
)
RESTAURANTS = Format(
    "Zomato restaurants",
    "restaurants",
    {"restaurant": "Name", "city": "City", "cuisines": "Cuisines"},
    marks=("Name Links Cost Cuisines",),
    site="zomato",
)
