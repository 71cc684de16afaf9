"""What people name or write stays text, on every page and in every export. A browser repeats this where scripts run."""

import csv
import io
import re

import pytest
from django.core.management import call_command

from annotation import exports as _  # noqa: F401 (it adds its tables)
from ratings.exports import TABLES
from tests.whole_site.documents import Document
from tests.whole_site.scene import FIELDS
from tests.whole_site.walk import routes

# What a spreadsheet would work out. A number with a sign is only a number.
FORMULA = re.compile(r"\s*([=@]|[-+](?![\d.]+(e-?\d+)?$))")


def cells_of(table):
    return [cell for row in csv.reader(io.StringIO(table.removeprefix("\ufeff"))) for cell in row]


@pytest.mark.django_db
def test_markup_stays_text_at_every_url_and_in_every_table(scene_on_one_database):
    scene, shown, drawn, tables = scene_on_one_database, set(), set(), {}
    for route in routes():
        for address in scene.addresses(route):
            for response in scene.views_of(route, address):
                kind, body = response["Content-Type"].partition(";")[0], response.body.decode(errors="replace")
                assert response["X-Content-Type-Options"] == "nosniff"
                if kind == "text/html":
                    page = Document(body)
                    assert page.loose() == [], address
                    shown |= page.shown()
                    drawn |= page.shown() if route == "trends/<slug>/" and "svg" in page.names else set()
                elif kind == "text/csv":
                    tables[address] = body
                else:
                    assert kind in ("application/json", "image/jpeg") or "x-" not in body.replace("x-www", ""), address
    assert shown == FIELDS
    assert {"city", "cuisine", "category", "aspect"} <= drawn

    for name in TABLES:
        call_command("export", name, stdout=(printed := io.StringIO()))
        tables[name] = printed.getvalue()
    for name, table in tables.items():
        assert list(filter(FORMULA.match, cells_of(table))) == [], name
    guarded = {name for name, table in tables.items() if any(cell.startswith("'=1") for cell in cells_of(table))}
    assert guarded >= {*TABLES, "/admin/taxonomy/export/", "/trends/best-cuisines.csv"} - {"matches"}
