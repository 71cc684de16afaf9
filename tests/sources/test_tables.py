import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.sources import limits
from ratings.sources.errors import FileError
from ratings.sources.files import File
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Place, ReviewRecord, Skipped
from ratings.sources.source import find_sources
from tests.written_files import as_csv, entries_of, refusal_of, source_of, write

ROWS = [
    {"restaurant": "Café Olé", "date": "2024-03-14", "stars": 4.5, "text": "The crème brûlée; good, really. It’s £5."},
    {"restaurant": "Café Olé", "date": "2024-04-02", "stars": 3, "text": 'Fine, but the "special"\nwas cold.'},
]
EXPECTED = [
    ReviewRecord(Place(name="Café Olé"), body=row["text"], stars=row["stars"], date=datetime.date(2024, *day))
    for row, day in zip(ROWS, [(3, 14), (4, 2)], strict=True)
]
CLEAN = as_csv(ROWS)
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


CELLS = [
    [None, *ROWS[0]],
    *([None, r["restaurant"], e.date, r["stars"], r["text"]] for r, e in zip(ROWS, EXPECTED, strict=True)),
]
SAVED_AS = {
    "semicolons and decimal commas": as_csv(ROWS, ";").replace("4.5", "4,5"),
    "tabs": as_csv(ROWS, "\t"),
    "pipes": as_csv(ROWS, "|"),
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman")},
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "a title and empty rows": "Reviews, spring; all\n\n" + as_csv(ROWS, ";") + ";;;\n\n",
    "Excel's separator line": "sep=;\n" + as_csv(ROWS, ";"),
    "other headings": CLEAN.replace(
        "restaurant,date,stars,text", "Restaurant Name, REVIEW_DATE,Rating (1-5),reviewText"
    ),
    "a comma in a heading": as_csv(ROWS, ";").replace("stars", "Rating (1,0 to 5,0)"),
    "JSON": json.dumps(ROWS, indent=1),
    "JSON in a wrapper": json.dumps({"data": {"count": 2, "reviews": ROWS}}),
    "JSON Lines": LINES,
    "JSON Lines from PowerShell": LINES.replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(LINES.encode()),
    "zip": zipped({"a/reviews.csv.gz": gzip.compress(CLEAN.encode()), "__MACOSX/._x.csv": "\0", "logo.png": "x"}),
    "xlsx": workbook([["Notes"], ["Nothing here"]], [["Spring reviews"], [], *CELLS]),
    "xlsx in a zip": zipped({"book.xlsx": workbook(CELLS)}),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved_and_whatever_it_is_called(tmp_path, way):
    assert entries_of(write(tmp_path / "file.dat", SAVED_AS[way])) == EXPECTED


@given(
    st.lists(st.from_regex(r"[a-z][a-z,;|\t\n\"' ]{0,30}[a-z]", fullmatch=True), min_size=1), st.sampled_from(",;\t|")
)
def test_prose_never_confuses_the_separator(texts, separator):
    content = as_csv([{"text": text, "stars": 4} for text in texts], separator).encode()
    assert [entry.body for entry in entries_of(File("x", lambda: io.BytesIO(content)))] == texts


def test_one_column_keeps_its_commas(tmp_path):
    assert entries_of(write(tmp_path / "a.csv", "Review\nGood, hot, quick\n"))[0].body == "Good, hot, quick"


def test_an_accent_after_a_long_plain_start_is_decoded(tmp_path):
    content = "text,stars\n" + "plain enough,4\n" * 20_000 + "crème brûlée,5\n"
    assert entries_of(write(tmp_path / "a.csv", content))[-1].body == "crème brûlée"


def test_a_bad_row_costs_only_itself(tmp_path):
    content = 'text,stars\nGood, but loud,4\n"Best" ever,5\nOdd,6\n,\nFine,3\ntext,stars\nTotal,18\n'
    rows = {number: entry for number, entry, _ in source_of(write(tmp_path / "a.csv", content)).entries()}
    assert "3 cells under 2 headings" in rows[2].cause
    assert "quotation mark" in rows[3].cause
    assert rows[4] == Skipped('"6" is not a rating from 1 to 5')
    assert rows[6].body == "Fine"
    assert [rows[7], rows[8]] == [LeftOut("the header again"), LeftOut("a row of totals")]


def test_a_quote_that_is_never_closed_is_reported(tmp_path):
    entries = entries_of(write(tmp_path / "a.csv", 'text,stars\nFine,3\n"Open,4\nLost,5\n'))
    assert "lines 3 to 4" in entries[1].cause


def test_a_damaged_first_line_of_json_lines_costs_only_itself(tmp_path):
    entries = entries_of(write(tmp_path / "a.jsonl", '{"text": "cut sh\n' + LINES))
    assert "not valid JSON" in entries[0].cause
    assert entries[1:] == EXPECTED


def test_a_json_key_that_first_appears_late_is_read(tmp_path):
    rows = [{"text": "Fine"}] * 500 + [{"text": "Good", "rating": 5}]
    assert entries_of(write(tmp_path / "a.jsonl", rows))[-1].stars == 5


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"name": "Café Olé", "reviews": rows, "more": 1}])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_large_json_document_is_streamed(tmp_path, monkeypatch, wrap, indent):
    monkeypatch.setattr(limits, "ROW_LENGTH", 100_000)
    assert entries_of(write(tmp_path / "a.json", json.dumps(wrap(ROWS * 1000), indent=indent))) == EXPECTED * 1000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no rows"),
        ("sku,weight,colour\n1,2,red\n", 'its columns are "sku", "weight", "colour"'),
        ("name,age,city\nAnn,40,Leeds\n", "is not reviews, menus or restaurants"),
        ("restaurant,aspect,score,low,high,reviews\nA,food,4,3,5,9\n", "is not reviews, menus or restaurants"),
        ("restaurant,reviews\nA,120\n", "no column known to hold the review"),
        ("date,stars,Avis\n2024-01-01,4,Really good\n", "--column text=COLUMN"),
        ("Review,Comments\nGood,Thank you\n", '--column text="Review" or --column text="Comments"'),
        ('[{"text": "a"},]', "not valid JSON"),
        ("[" * 100_000, "nested more than 32"),
        ("[" * 5_000_000, "nested more than 32"),
        ('{"a":' * 40 + "1" + "}" * 40, "nested more than 32"),
        ("text\n" + "a" * 4_000_001, "more than 4,000,000 characters"),
        ('[{"text": "' + "a" * 5_000_000 + '"}]', "more than 4,000,000 characters"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx or CSV"),
        (gzip.compress(CLEAN.encode())[:-12], "cannot be read"),
        (zipped({"xl/workbook.xml": "<"}), "damaged workbook"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": CLEAN})})})}), "more than 3 times"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal_of(write(tmp_path / "a.csv", content))


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.csv": content})])
def test_a_file_that_unpacks_out_of_all_proportion_is_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_ALLOWANCE", 2**20)
    assert "200 times its size" in refusal_of(write(tmp_path / "a", pack(b"text\n" + b"a\n" * 2**21)))


def test_a_review_past_the_limit_is_skipped(tmp_path):
    entries = entries_of(write(tmp_path / "a.csv", [{"text": "a" * 50_000}, {"text": "a" * 50_001}]))
    assert len(entries[0].body) == 50_000
    assert entries[1] == Skipped("the review is longer than 50,000 characters")


def test_a_named_column_settles_it_and_a_misspelt_one_is_refused(tmp_path):
    path = write(tmp_path / "a.csv", "Export\nAvis;Review;Note\nTrès bon;ignored;4\n")
    (review,) = entries_of(path, columns={"text": "avis", "stars": "Note"})
    assert (review.body, review.stars) == ("Très bon", 4)
    assert 'has no column "Avs"' in refusal_of(path, columns={"text": "Avs"})


def test_ambiguous_dates_are_found_before_any_row_is_used(tmp_path):
    source = source_of(write(tmp_path / "a.csv", "text,date\nA,2024-01-01\nB,01/02/2024\n"), restaurant="Oak")
    with pytest.raises(FileError, match="--dates"):
        source.check()


def test_a_folder_gives_restaurants_first_and_passes_over_other_things(tmp_path):
    write(tmp_path / "a.csv", CLEAN)
    write(tmp_path / "deep" / "z.csv", "name,city\nCafé Olé,Leeds\n")
    write(tmp_path / "notes.txt", "Remember the milk")
    found = find_sources([tmp_path], Options())
    assert [source.kind for source in found.sources] == ["restaurants", "reviews"]
    assert [name for name, _ in found.passed_over] == [str(tmp_path / "notes.txt")]
    assert "No such file" in refusal_of(tmp_path / "missing.csv")


@given(st.binary(max_size=200) | st.text('{}[]",:\n\\text1', max_size=60).map(str.encode))
def test_any_bytes_are_read_or_refused(content):
    found = find_sources([File("x", lambda: io.BytesIO(b"text\n" * (len(content) % 2) + content))], Options())
    assert len(found.sources) + len(found.refused) == 1
    for source in found.sources:
        assert all(isinstance(entry, ReviewRecord | Skipped | LeftOut) for _, entry, _ in source.entries())
