"""One row's fields to its record."""

import re
from collections.abc import Callable, Mapping

from ratings.sources.dates import DateColumn
from ratings.sources.errors import RowError, quote
from ratings.sources.formats.format import Fields, Format
from ratings.sources.records import Entry, Kind, MenuLine, PhotoRecord, Place, ReviewRecord, split_title
from ratings.sources.values import (
    english_part,
    is_blank,
    parse_coordinate,
    parse_currency,
    parse_flag,
    parse_list,
    parse_name,
    parse_price,
    parse_price_level,
    parse_stars,
    parse_text,
)

PLACE_FIELDS = ["restaurant_id", "restaurant", "city", "address", "postcode", "latitude", "longitude", "cuisines"]
PLACE_FIELDS += ["price_level", "closed", "open", "menu_complete", "serves_food", "site"]
PLACES_REMEMBERED = 10_000
NOBODY = {"anonymous", "a google user", "opentable diner", "a tripadvisor member", "guest", "customer"}
# Scrapers that copy a page's text take the reply with it.
OWNERS_REPLY = re.compile(r"^(Response from the owner|Owner'?s? (response|reply)\s*:)", re.MULTILINE)


class RecordParser:
    def __init__(self, form: Format, dates: Mapping[str, DateColumn], site: str, currency: str, out_of: int) -> None:
        self.adjust = form.adjust
        self.dates = dates
        self.site = site
        self.currency = currency
        self.out_of = out_of
        parsers: dict[Kind, Callable[[Fields], Entry]] = {
            "restaurants": self._restaurant,
            "menus": self._menu_line,
            "reviews": self._review,
            "photos": self._photo,
        }
        self.parse_record = parsers[form.kind]
        self.places: dict[str, Place] = {}  # by their cells: many rows name the same restaurant

    def parse(self, fields: Fields) -> Entry:
        return (self.adjust and self.adjust(fields)) or self.parse_record(fields)

    def _restaurant(self, fields: Fields) -> Place:
        place = _place(fields, self._site(fields))
        if not place.name:
            raise RowError("the restaurant has no name")
        return place

    def _owner(self, fields: Fields) -> Place:
        cells = repr(list(map(fields.get, PLACE_FIELDS)))
        if cells not in self.places:
            if len(self.places) == PLACES_REMEMBERED:
                self.places.clear()
            self.places[cells] = _place(fields, self._site(fields))
        return self.places[cells]

    def _site(self, fields: Fields) -> str:
        site = fields.get("site")
        return self.site if is_blank(site) else parse_name(site, "the source", 50).lower()

    def _menu_line(self, fields: Fields) -> MenuLine:
        name, size = parse_name(fields.get("name")), parse_name(fields.get("size"), "the size")
        if not name:
            raise RowError("the menu item has no name")
        price, currency = parse_price(fields.get("price"))
        if not is_blank(fields.get("currency")):
            currency = parse_currency(fields["currency"])
        elif currency in ("", "$", "KR", "¥"):
            currency = self.currency or currency
        return MenuLine(
            self._owner(fields),
            parse_name(f"{name} ({size})") if size else name,
            parse_text(fields.get("description"), "the description", 5_000),
            parse_name(fields.get("section"), "the section"),
            price,
            currency if price is not None else "",
        )

    def _review(self, fields: Fields) -> ReviewRecord:
        body = english_part(parse_text(fields.get("text"), "the review"))
        if "wner" in body:
            body = OWNERS_REPLY.split(body, maxsplit=1)[0].rstrip()
        if "more_text" in fields:
            body = parse_text(f"{body}\n\n{parse_text(fields['more_text'], 'the review')}", "the review")
        title = parse_name(fields.get("title"), "the title", 1_000)
        stars = parse_stars(fields.get("stars"), self.out_of)
        seen = self.dates["seen"].moment(fields.get("seen"))
        author = parse_name(fields.get("author"), "the author", 1_000).casefold()
        return ReviewRecord(
            self._owner(fields),
            _id(fields.get("id")),
            title,
            split_title(title, body),
            stars,
            self.dates["date"].date(fields.get("date"), seen and seen.date()),
            self.dates["edited"].moment(fields.get("edited")) or seen,
            "" if author in NOBODY else author,
        )

    def _photo(self, fields: Fields) -> PhotoRecord:
        photo_id = _id(fields.get("id"))
        if not re.fullmatch(r"[\w-]+", photo_id):  # it becomes part of a path
            raise RowError(f"{quote(photo_id)} is not a photo's id")
        return PhotoRecord(self._owner(fields), photo_id, parse_name(fields.get("caption"), "the caption", 500))


def _id(value: object) -> str:
    if is_blank(value):
        return ""
    text = parse_name(value, "the id")
    return text.removesuffix(".0") if text[:-2].isdigit() else text  # a spreadsheet or pandas makes 12 into 12.0


def _place(fields: Fields, site: str) -> Place:
    is_open = parse_flag(fields.get("open"), "is_open")
    return Place(
        id=_id(fields.get("restaurant_id")),
        name=parse_name(fields.get("restaurant"), "the restaurant's name"),
        city=parse_name(fields.get("city"), "the city", 100),
        address=parse_name(fields.get("address"), "the address", 300),
        postcode=parse_name(fields.get("postcode"), "the postcode", 20),
        latitude=parse_coordinate(fields.get("latitude"), "latitude", 90),
        longitude=parse_coordinate(fields.get("longitude"), "longitude", 180),
        cuisines=parse_list(fields.get("cuisines"), "a cuisine"),
        price_level=parse_price_level(fields.get("price_level")),
        closed=parse_flag(fields.get("closed"), "closed") if is_open is None else not is_open,
        menu_complete=parse_flag(fields.get("menu_complete"), "menu_complete"),
        site=site,
        serves_food=fields.get("serves_food", True),
    )
