"""The Yelp Open Dataset, and the table that review exporters write for one Yelp page."""

from ratings.sources.formats.format import Fields, Format
from ratings.sources.records import LeftOut
from ratings.sources.values import parse_list

# Yelp's "Food" also covers grocers and off-licences, so it is not enough.
SERVES_FOOD = {"Restaurants", "Bakeries", "Cafes", "Coffee & Tea", "Desserts", "Food Trucks", "Food Stands", "Donuts"}
SERVES_FOOD |= {"Ice Cream & Frozen Yogurt", "Juice Bars & Smoothies", "Bagels", "Bubble Tea", "Street Vendors"}
SERVES_FOOD |= {"Gastropubs", "Brewpubs", "Delis", "Gelato", "Tea Rooms", "Poke", "Acai Bowls"}
NOT_CUISINES = {"Restaurants", "Food", "Nightlife", "Event Planning & Services", "Hotels & Travel", "Shopping", "Tours"}
NOT_CUISINES |= {"Arts & Entertainment", "Venues & Event Spaces", "Caterers", "Local Services", "Active Life"}
NO_BUSINESS = "import a yelp_academic_dataset_business.json that lists it"


def _business(fields: Fields) -> None:
    categories = parse_list(fields.get("cuisines"), "a category")
    fields["serves_food"] = not SERVES_FOOD.isdisjoint(categories)
    fields["cuisines"] = [category for category in categories if category not in NOT_CUISINES]


def _photo(fields: Fields) -> LeftOut | None:
    # A photo reaches a dish by its caption.
    return None if str(fields.get("caption") or "").strip() else LeftOut("a photo with no caption")


BUSINESSES = Format(
    "Yelp Open Dataset businesses",
    "restaurants",
    {
        "restaurant_id": "business_id",
        "restaurant": "name",
        "city": "city",
        "address": "address",
        "postcode": "postal_code",
        "latitude": "latitude",
        "longitude": "longitude",
        "cuisines": "categories",
        "price_level": "attributes/RestaurantsPriceRange2",
        "open": "is_open",
    },
    marks=("business_id name categories is_open review_count",),
    site="yelp",
    issuer="yelp",
    adjust=_business,
)
REVIEWS = Format(
    "Yelp Open Dataset reviews",
    "reviews",
    {
        "restaurant_id": "business_id",
        "restaurant": "name",
        "city": "city",
        "address": "address",
        "id": "review_id",
        "text": "text",
        "stars": "stars",
        "date": "date",
        "author": "user_id",
    },
    marks=("review_id user_id business_id stars text",),
    site="yelp",
    issuer="yelp",
    unknown_restaurant=NO_BUSINESS,
)
PHOTOS = Format(
    "Yelp Open Dataset photos",
    "photos",
    {"restaurant_id": "business_id", "id": "photo_id", "caption": "caption"},
    marks=("photo_id business_id caption",),
    site="yelp",
    issuer="yelp",
    adjust=_photo,
    unknown_restaurant=NO_BUSINESS,
)
PAGE = Format(
    "Yelp page export",
    "reviews",
    {"text": "Message", "stars": "Rating", "date": "Date", "author": "Author"},
    marks=("Author Rating Message Cool Funny Useful",),
    site="yelp",
)
# The dataset's tips, users and check-ins. A tip has text, but is not a review.
OTHER_FILES = ("compliment_count business_id", "yelping_since user_id")
