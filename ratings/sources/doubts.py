"""Signs, in its first rows, that a person's own table does not hold what its headings suggest.

Each check raises FileError with the options that settle the doubt. A service's export needs none of them.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ratings.sources.errors import FileError, quote
from ratings.sources.formats import plain
from ratings.sources.formats.wording import words_of
from ratings.sources.rows import Row
from ratings.sources.values import BARE_NUMBER, is_blank

# Words in the headings of columns that lists of restaurants and menus often have, and that are no sign of reviews.
DESCRIPTIVE = {"about", "address", "allergens", "allergy", "amenities", "awards", "description", "desc", "dietary"}
DESCRIPTIVE |= {"facilities", "features", "hours", "info", "ingredients", "locality", "modifiers", "note", "notes"}
DESCRIPTIVE |= {"options", "services", "summary", "tagline", "tags", "timings", "toppings", "url", "website"}
DESCRIPTIVE |= {"added", "average", "avg", "created", "hygiene", "id", "opened", "position", "rank", "spice", "updated"}
OF_RESTAURANTS = {"restaurant", "restaurants", "venue", "venues", "place", "places", "cafe", "cafes", "eateries"}
OF_RESTAURANTS |= {"branch", "branches", "cuisine", "cuisines", "menu", "price", "rating", "reviews", "stars"}
OTHER_LISTS = {"contacts", "customers", "employees", "guests", "members", "staff", "suppliers", "team", "vendors"}
WHEREABOUTS = {"country", "county", "district", "neighborhood", "neighbourhood", "province", "region", "state"}
DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.*|\d{4}-\d\d-\d\dT.*|[\w ,]{0,15}[A-Za-z]{3}[\w ,]{0,5} (19|20)\d\d"
)
RATING = re.compile(r"([1-9]|10)([.,][05])?( ?/ ?(5|10)| stars?)?|[★⭐]+☆*")
MONEY = re.compile(r"\D{0,3}\d+([.,]\d\d)?\D{0,4}")


@dataclass(frozen=True)
class Sample:
    rows: Sequence[Row]
    names: Sequence[str]  # of the columns
    columns: Mapping[str, str]  # field -> column
    unread: Sequence[str]

    def cells(self, name: str) -> list[str]:
        return [str(cell).strip()[:500] for row in self.rows if not is_blank(cell := row.get(name))]

    def mostly(self, name: str, test: Callable[[str], object]) -> bool:
        cells = self.cells(name)
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def repeats(self, *fields: str) -> bool:
        """Whether a third of the rows say again, in these fields, what another row has said."""
        names = [self.columns[field] for field in fields if field in self.columns]
        distinct = {tuple(str(row.get(name)) for name in names) for row in self.rows}
        return bool(names and self.rows) and 3 * len(distinct) <= 2 * len(self.rows)


def list_columns(names: Sequence[str]) -> str:
    return f"its columns are {', '.join(map(quote, names[:30]))}{', …' * (len(names) > 30)}"


def check_text_column(sample: Sample) -> None:
    if rivals := plain.rival_texts(sample.names):
        choices = " or ".join(f"--column text={quote(name)}" for name in rivals)
        raise FileError(f"has several columns that could be the review: add {choices}")
    if "text" in sample.columns:
        cells = sample.cells(sample.columns["text"])
        doubtful = bool(cells) and all(re.fullmatch(r"[\d.,/ ]+", cell) for cell in cells)  # a count, or a rating
    else:
        # Ratings alone are fine, but not if the reviews sit unread in a column with an unusual name.
        doubtful = any(
            " " in cell and not DATE.fullmatch(cell) for name in sample.unread for cell in sample.cells(name)
        )
    if doubtful:
        raise FileError(
            f"has no column known to hold the review ({list_columns(sample.names)}): "
            "add --column text=COLUMN, or --column text= for ratings alone"
        )


def check_holds_no_reviews(sample: Sample, taken_for: str) -> None:
    """A table of restaurants or dishes may be one of reviews, under headings that are not known."""
    unread = [name for name in sample.unread if DESCRIPTIVE.isdisjoint(words_of(name))]
    prose = [name for name in unread if sample.mostly(name, _is_prose)]
    dates = [name for name in unread if sample.mostly(name, DATE.fullmatch)]
    ratings = [name for name in unread if sample.mostly(name, RATING.fullmatch)]
    # A list of restaurants may well have a rating or a date, but names each restaurant once.
    repeated = sample.repeats("restaurant_id", "restaurant", "city", "address", "name", "size", "section")
    if prose or (dates and ratings) or (repeated and (dates or ratings)):
        found = {"text": prose, "date": dates, "stars": ratings}
        columns = " ".join(f"--column {field}={quote(names[0])}" for field, names in found.items() if names)
        ignore = " ".join(f"--ignore {quote(name)}" for name in prose or dates or ratings)
        raise FileError(f"could be a {taken_for}, or of reviews. For reviews, add {columns}; if not, {ignore}")


def check_is_no_listing(sample: Sample) -> None:
    """A list of restaurants may have a column of someone's own comments, one on each."""
    text = sample.columns.get("text", "")
    if {"stars", "date", "author"} & sample.columns.keys() or words_of(text) & {"review", "text"}:
        return
    describes = {"cuisines", "price_level", "latitude"} & plain.RESTAURANTS.find_columns(sample.unread).keys()
    names = sample.cells(sample.columns.get("restaurant", ""))
    if describes and len(set(names)) == len(names) > 1:
        raise FileError(
            f"could be a table of restaurants, or of reviews. For reviews, add --column text={quote(text)}; "
            f"if not, --ignore {quote(text)}"
        )


def check_holds_no_dishes(sample: Sample) -> None:
    """A menu may give its restaurant's address beside each dish, under a heading that is not known for a dish's."""
    name, price = sample.columns["restaurant"], sample.columns.get("price_level", "")
    is_money = sample.mostly(price, lambda cell: MONEY.fullmatch(cell) and not re.fullmatch("[1-4]", cell))
    has_cents = is_money and sample.mostly(price, re.compile(r"\d[.,]\d\d\b").search)
    repeated = sample.repeats("restaurant_id", "restaurant", "city", "address", "postcode", "latitude")
    unread = [one for one in sample.unread if DESCRIPTIVE.isdisjoint(words_of(one)) and sample.mostly(one, _has_words)]
    # Delivery sites call the dish "name".
    if (
        words_of(name) == {"name"}
        and words_of(price) == {"price"}
        and (has_cents or (is_money and sample.repeats("address")))
    ):
        dish, signs = name, [price]
    elif unread and (repeated or has_cents):
        dish, signs = max(unread, key=lambda one: len(set(sample.cells(one)))), unread if repeated else [price]
    else:
        return
    ignore = " ".join(f"--ignore {quote(sign)}" for sign in signs)
    raise FileError(
        f"could be a table of restaurants, or a menu. For a menu, add --column name={quote(dish)}; if not, {ignore}"
    )


def check_speaks_of_restaurants(sample: Sample, title: str) -> None:
    """Staff and suppliers have names and addresses too. `title` is the name of the file and its sheet."""
    if "latitude" in sample.columns or any(words_of(text) & OF_RESTAURANTS for text in (title, *sample.names)):
        return
    if words_of(title) & OTHER_LISTS or any(WHEREABOUTS.isdisjoint(words_of(name)) for name in sample.unread):
        name = quote(sample.columns["restaurant"])
        raise FileError(
            f"lists names and places, but nothing says that they are restaurants ({list_columns(sample.names)}). "
            f'If they are, change the heading {name} to "Restaurant", or add --column restaurant={name}'
        )


def check_one_city(sample: Sample) -> None:
    """For reviews that are said to be of one restaurant in one city."""
    name = sample.columns["city"]
    if len({cell.casefold() for cell in sample.cells(name)}) > 1:
        raise FileError(
            f"has several cities under {quote(name)}. If they are the diners', add --ignore {quote(name)}; "
            "if the restaurant has a branch in each, leave out --city"
        )


def check_five_stars(name: str, cells: Iterable[object]) -> None:
    """On a scale of 10, the rows of 5 and under would pass for stars. A stray 6 is only a bad row."""
    numbers = above = 0
    for cell in cells:
        if BARE_NUMBER.fullmatch(text := str(cell).strip()):
            numbers += 1
            above += 5 < float(text.replace(",", ".")) <= 100
    if above > 1 and 4 * above >= numbers:
        raise FileError(
            f"has many ratings above 5 under {quote(name)}: give the top of its scale, as in --out-of 10, "
            "or add --out-of 5 to skip those rows"
        )


def _has_words(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 3


def _is_prose(cell: str) -> bool:
    """Names, addresses and lists have capitals, digits and commas. Sentences have runs of plain words."""
    return re.search(r"[^\W\d](?: [a-zà-ÿа-я'’]+){3}", cell) is not None
