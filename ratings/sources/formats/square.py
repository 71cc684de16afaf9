"""Square's item library export: one row for each variation of an item."""

import re

from ratings.sources.formats.format import Fields, Format
from ratings.sources.records import LeftOut

NOT_DISHES = {"service", "event", "donation", "membership", "digital"}


def _item(fields: Fields) -> LeftOut | None:
    if str(fields.get("archived")).upper() == "Y":
        return LeftOut("archived in Square")
    # "Physical good" is Square's default type, and many dishes keep it.
    if str(fields.get("type")).lower() in NOT_DISHES:
        return LeftOut("not food or drink")
    if str(fields.get("size")).casefold() in ("regular", str(fields.get("name")).casefold()):
        del fields["size"]
    # "MAINS > WRAPS (DAC5A7Y2QHF3CRRAJ3IYZKUQ), NEW": several categories, nested, with a token where names clash.
    first = str(fields.get("section") or "").split(", ")[0].split(" > ")[-1]
    fields["section"] = re.sub(r" \([A-Z0-9]{20,}\)$", "", first)
    return None


CATALOGUE = Format(
    "Square catalogue",
    "menus",
    {
        "name": "Item_Name",
        "size": "Variation_Name",
        "description": "Description",
        "section": "Categories Category Reporting_Category",
        "price": "Price",
        "archived": "Archived",
        "type": "Item_Type",
    },
    marks=("Token Item_Name Variation_Name",),
    adjust=_item,
)
