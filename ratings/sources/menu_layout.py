"""Menus laid out for reading: a section named once above its dishes, and a column of prices for each size."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ratings.sources.doubts import Sample
from ratings.sources.formats.format import Fields
from ratings.sources.formats.wording import size_in, words_of
from ratings.sources.records import LeftOut
from ratings.sources.values import currency_in, is_blank

PRICE_FOR = "price for "  # and a size: the name of a field
SECTIONS = {"appetisers", "appetizers", "beers", "beverages", "breakfast", "brunch", "burgers", "cocktails", "courses"}
SECTIONS |= {"desserts", "dinner", "drinks", "entrees", "entrées", "extras", "lunch", "mains", "pizzas", "plates"}
SECTIONS |= {"puddings", "salads", "sandwiches", "sides", "snacks", "soups", "specials", "starters", "wines"}
QUALIFIERS = {"and", "cold", "course", "dishes", "hot", "large", "main", "menu", "our", "side", "small", "soft"}
HEADING = LeftOut("the heading of a section")


def size_columns(names: Iterable[str]) -> dict[str, str]:
    """Field -> column, if there are prices for several sizes."""
    sizes = {PRICE_FOR + size: name for name in names if (size := size_in(name))}
    return sizes if len(sizes) > 1 else {}


class MenuLayout:
    def __init__(self, sample: Sample) -> None:
        columns = sample.columns
        self.sizes = {field: name for field, name in columns.items() if field.startswith(PRICE_FOR)}
        # Without prices, nothing tells a heading from a dish.
        priced = any(sample.cells(name) for name in (columns.get("price", "\0"), *self.sizes.values()))
        self.headings_among_dishes = priced and "section" not in columns
        self.capitals_stand_out = not sample.mostly(columns["name"], str.isupper)
        sections = Counter(sample.cells(columns.get("section", "\0")))
        sparse = set(sections.values()) == {1} and 2 * len(sections) <= len(sample.rows)
        self.named_once = sparse and not {"restaurant", "restaurant_id"} & columns.keys()

    def lines(self, rows: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
        """Each row as it would be in a plain table: with its section, and once for each size."""
        section = owner = None
        for number, fields in rows:
            if not isinstance(fields, dict):
                yield number, fields
                continue
            if owner != (owner := (fields.get("restaurant"), fields.get("restaurant_id"))):
                section = None
            if heading := self._heading(fields):
                section = heading
                yield number, HEADING
                continue
            if is_blank(fields.get("section")):
                fields["section"] = section
            else:
                section = fields["section"] if self.named_once else None
            yield from ((number, line) for line in self._by_size(fields))

    def _heading(self, fields: Fields) -> str:
        given = {field for field, cell in fields.items() if not is_blank(cell)}
        given -= {"restaurant", "restaurant_id", "city", "address"}
        if given == {"section"}:
            return str(fields["section"])
        if given != {"name"} or not self.headings_among_dishes:
            return ""
        name = str(fields["name"]).strip()
        stands_out = name.endswith(":") or (name.isupper() and len(name) > 3 and self.capitals_stand_out)
        is_usual = bool(words_of(name)) and words_of(name) <= SECTIONS | QUALIFIERS
        return name.rstrip(":") if stands_out or is_usual else ""

    def _by_size(self, fields: Fields) -> list[Fields]:
        lines = [
            fields
            | {
                "size": field.removeprefix(PRICE_FOR),
                "price": fields[field],
                "currency": fields.get("currency") or currency_in(name),
            }
            for field, name in self.sizes.items()
            if not is_blank(fields.get(field))
        ]
        return [fields, *lines] if not lines or not is_blank(fields.get("price")) else lines
