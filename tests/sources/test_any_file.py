"""Every reader, on files made by chance: it gives records that a database can hold, or says why not."""

import contextlib
import dataclasses
import gzip
import io
import json
import zipfile
from functools import partial

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.sources import formats
from ratings.sources.errors import FileError
from ratings.sources.files import File, unpack
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Skipped
from ratings.sources.source import find_sources
from ratings.sources.texts import read_texts
from tests.damage import cells, damaged, values
from tests.written_files import as_csv

ROWS = [{"text": f"Crème brûlée, visit {n}", "stars": n, "date": f"2024-03-1{n}"} for n in (3, 4, 5)]


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for inner in value:
            yield from texts_in(inner)


def records_of(content, name="file"):
    """A FileError is a refusal with its cause. Any other exception fails the test."""
    records = []
    for source in find_sources([File(name, lambda: io.BytesIO(content))], Options(restaurant="Lido")).sources:
        with contextlib.suppress(FileError):
            source.check()
        with contextlib.suppress(FileError):
            records += [entry for _, entry, _ in source.entries() if not isinstance(entry, Skipped | LeftOut)]
    for record in records:
        for text in texts_in(dataclasses.astuple(record)):
            assert b"\0" not in text.encode()
    return records


@pytest.mark.parametrize("form", formats.EXPORTS + formats.PLAIN, ids=lambda form: f"{form.name} {form.kind}")
@settings(max_examples=15)
@given(data=st.data())
def test_any_cells_under_a_formats_own_headings(form, data):
    headings = [names.split()[0] for names in form.columns.values() if names]
    headings = dict.fromkeys([*headings, *(form.marks[0].split() if form.marks else ())])
    plausible = dict.fromkeys(headings, "")
    odd = data.draw(st.lists(st.tuples(st.sampled_from(list(headings)), values), min_size=4, max_size=8))
    rows = [plausible | {heading: USUAL.get(field, "") for field, heading in form.find_columns(headings).items()}]
    rows += [rows[0] | {heading: value} for heading, value in odd]
    records_of(json.dumps(rows).encode(), "file.json")
    records_of(as_csv(rows).encode(errors="surrogatepass"), "file.csv")


USUAL = {"restaurant": "Lido", "restaurant_id": "7", "name": "Soup", "text": "Good soup.", "stars": 4, "photo": "a"}
NESTED_KEYS = ["@type", "@graph", "hasMenu", "hasMenuSection", "hasMenuItem", "name", "offers", "price", "reviews"]
NESTED_KEYS += ["text", "features", "properties", "location", "geometry", "coordinates", "menu", "data"]
nested = st.recursive(
    cells | st.sampled_from(["Restaurant", "Menu", "MenuItem", "MenuSection"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NESTED_KEYS), inner, max_size=4),
    max_leaves=12,
)


@given(nested)
def test_json_of_any_shape(value):
    for shape in (value, {"@type": "Restaurant", "name": "Lido", "hasMenu": value}, {"name": "Lido", "reviews": value}):
        records_of(json.dumps(shape).encode())


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def workbook_parts():
    book = openpyxl.Workbook()
    for row in (ROWS[0], *map(dict.values, ROWS)):
        book.active.append(list(row))
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        # The properties hold the time of saving, and would make each run's files differ.
        return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}


CSV, PARTS = as_csv(ROWS), workbook_parts()
SOUND = {
    "csv": CSV.encode(),
    "utf-16": CSV.encode("utf-16"),
    "json": json.dumps({"reviews": ROWS}).encode(),
    "json lines": "\n".join(map(json.dumps, ROWS)).encode(),
    "gzip": gzip.compress(CSV.encode(), mtime=0),
    "zip": zipped({"é/reviews.csv": CSV}),
    "xlsx": zipped(PARTS),
}


@pytest.mark.parametrize("kind", SOUND)
def test_a_damaged_file_is_read_or_refused_by_ingest_and_by_analyze(kind):
    assert len(records_of(SOUND[kind])) == len(ROWS)

    @settings(max_examples=25)
    @given(damaged(SOUND[kind]))
    def survives(content):
        records_of(content)
        with contextlib.suppress(FileError):
            list(read_texts(io.BytesIO(content)))

    survives()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_zip_with_any_one_byte_wrong(method):
    sound = zipped({"é/a.csv": "text\nGood."}, method)
    for at in range(len(sound)):
        with contextlib.suppress(FileError):
            for file in unpack(File("a.zip", partial(io.BytesIO, sound[:at] + b"\xff" + sound[at + 1 :]))):
                file.measure()


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=40)
@given(st.data(), st.sampled_from([name for name in PARTS if "theme" not in name]))
def test_a_sound_zip_of_a_damaged_workbook(data, part):
    records_of(zipped(PARTS | {part: data.draw(damaged(PARTS[part]))}))
