"""Tables that people make themselves, and Eatery's own exports: known only by the usual names of their columns."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ratings.sources.formats import wording
from ratings.sources.formats.format import Format
from ratings.sources.rows import fold_heading

RESTAURANT_NAMES = (
    "restaurant restaurant_name business_name business place_name place venue venue_name location_name store_name "
    "store branch outlet establishment parent/restaurant parent/restaurant_name parent/restaurant/name parent/name "
    "parent/place_info/title parent/displayName/text"
)
# The restaurant that a review or a menu line belongs to.
PLACE = {
    "restaurant_id": "restaurant_id business_id place_id location_id store_id venue_id parent/restaurant_id "
    "parent/place_id parent/id",
    "restaurant": RESTAURANT_NAMES,
    "city": "restaurant_city city town parent/city parent/restaurant/city",
    "address": "restaurant_address address street_address full_address street parent/address parent/place_info/address",
}

RESTAURANTS = Format(
    "table of restaurants",
    "restaurants",
    {
        **PLACE,
        "restaurant_id": f"id {PLACE['restaurant_id']}",
        "restaurant": f"name {RESTAURANT_NAMES}",
        "postcode": "postcode postal_code zip zip_code",
        "latitude": "latitude lat location/lat coordinates/latitude",
        "longitude": "longitude lng lon long location/lng coordinates/longitude",
        "cuisines": "cuisines cuisine cuisine_type cuisine_style categories category",
        "price_level": "price_level price_range price",
        "closed": "closed is_closed permanently_closed",
        "open": "is_open",
        "menu_complete": "menu_complete",
        "site": "source site platform",
    },
)
ITEM_NAMES = "item_name dish_name menu_item dish item product_name product"
MENUS = Format(
    "table of menu items",
    "menus",
    {
        **PLACE,
        "name": f"{ITEM_NAMES} name title",
        "size": "size variation variation_name variant portion",
        "description": "description item_description dish_description desc details ingredients",
        "section": "section menu_section category course group section/name section/title section/section "
        "section/category parent/section",
        "price": "price item_price cost price/amount price/value",
        "currency": "currency price_currency currency_code parent/currency",
    },
    wordings={"restaurant": wording.RESTAURANT, "address": wording.ADDRESS},
)
CLEAR_TEXTS = "review_text text review_body review_content review_comment text/text comment/text"
OTHER_TEXTS = "review reviews comment comments body content feedback message remarks snippet"
REVIEWS = Format(
    "table of reviews",
    "reviews",
    {
        **PLACE,
        "id": "review_id id",
        "title": "review_title title headline summary subject",
        "text": f"{CLEAR_TEXTS} {OTHER_TEXTS}",
        "more_text": "more_text",
        "stars": "review_rating review_stars stars star_rating rating overall_rating overall score rating/value star "
        "bewertung sterne valoracion puntuacion valutazione beoordeling",
        "date": "review_date iso_date date date_of_review published_date published_at date_published published "
        "created_at created date_created time_created posted date_posted posted_at submitted_at review_timestamp "
        "review_datetime_utc datetime timestamp visit_date date_of_visit review_time publish_time completion_time "
        "time datum fecha",
        "edited": "updated_at updated edited edited_at last_modified modified iso_date_of_last_edit",
        "seen": "scraped_at exported_at retrieved_at",
        "author": "author_id reviewer_id user_id author author_name author_title reviewer reviewer_name user user/name "
        "customer customer_name guest guest_name diner your_name authorAttribution/displayName",
        "site": "source site platform",
    },
    wordings=wording.IN_REVIEWS,
)
PEOPLE = "age salary first_name last_name surname date_of_birth gender department role job_title employee employee_id"


def recognise(names: Collection[str], file_name: str, chosen: Mapping[str, str]) -> Format | None:
    """`chosen` holds the fields whose columns a person has named."""
    headings = {fold_heading(name) for name in names}

    def has(wanted: str) -> bool:
        return any(fold_heading(heading) in headings for heading in wanted.split())

    review, line, place = ({*form.find_columns(names), *chosen} for form in (REVIEWS, MENUS, RESTAURANTS))
    has_cuisine = has("cuisines cuisine cuisine_style price_level")
    located = has_cuisine or bool(place & {"address", "latitude"})
    # "Comments" alone may be anyone's notes on a restaurant or a dish; "Guest comments" may not.
    spoken = has(CLEAR_TEXTS + " review") or any(_is_text(name) and not _is_other_text(name) for name in names)
    # In a list of restaurants, "reviews" and "rating" are a count and an average.
    only_counts = has_cuisine and ("text" not in review or has("reviews"))
    signs = review & ({"author"} if only_counts else {"date", "author", "id"})
    listing = located and not (signs or spoken or has("comment"))
    rated = "stars" in review and (bool(review & {"date", "author"}) or ("stars" in chosen and not has("name")))
    if "text" in chosen or (not listing and ("text" in review or rated)):
        like_a_menu = "name" in line and line & {"price", "section"} and not review & {"stars", "date", "author"}
        if like_a_menu and "text" not in chosen and not spoken:
            return MENUS  # with a column of comments
        return _reviews(review, located, names)
    if "name" in line:
        belongs = "restaurant" in line and has("name")
        priced = bool(line & {"description", "price", "section"}) or sum(map(bool, map(wording.size_in, names))) > 1
        described = priced and not located and "city" not in place
        seems_a_menu = (belongs or described or "menu" in file_name.lower()) and not has(PEOPLE)
        if has(ITEM_NAMES) or "name" in chosen or seems_a_menu:
            return MENUS
    is_other_list = has(PEOPLE + " aspect dish") and "restaurant" not in chosen
    if "restaurant" in place and (located or "city" in place) and not is_other_list:
        return RESTAURANTS
    return None


def _reviews(fields: set[str], located: bool, names: Collection[str]) -> Format:
    # A column called "name" is the restaurant's only if something says so; else it is the reviewer's, and not stored.
    owner = "restaurant" if "author" in fields or located else "author"
    columns = {**REVIEWS.columns, owner: f"{REVIEWS.columns[owner]} name"}
    if "text" not in fields:
        columns["text"] += " description notes"
    # Beside the name of a chain, its branch is as good as an address.
    if wording.words_of(REVIEWS.find_columns(names).get("restaurant", "")).isdisjoint(("branch", "outlet")):
        columns["address"] += " branch branch_name outlet"
    return replace(REVIEWS, columns=columns)


def rival_texts(names: Collection[str]) -> list[str]:
    """The columns that could each be the review, when none is clearly it."""
    if any(fold_heading(name) in map(fold_heading, CLEAR_TEXTS.split()) for name in names):
        return []
    rivals = [name for name in names if _is_text(name)]
    return rivals if len(rivals) > 1 else []


def _is_other_text(name: str) -> bool:
    return fold_heading(name) in OTHER_TEXTS.split()


def _is_text(name: str) -> bool:
    return (_is_other_text(name) or wording.TEXT.fits(name)) and not wording.is_owners(name)
