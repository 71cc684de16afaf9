import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.sources.errors import FileError
from ratings.sources.texts import read_menu, read_texts
from tests.written_files import write


def texts(content):
    return list(read_texts(io.BytesIO(content.encode())))


@given(st.lists(st.text(), min_size=1, max_size=5), st.booleans())
def test_json_lines_give_each_text_exactly_and_in_order(given_texts, escaped):
    lines = (json.dumps({"text": text, "title": "x", "stars": 9}, ensure_ascii=escaped) for text in given_texts)
    assert [(text.text, text.fault) for text in texts("\n".join(lines))] == [(text, "") for text in given_texts]


def test_a_bad_line_keeps_its_place():
    read = texts('{"text": "a"}\n{oops\n{"other": 1}\n{"text": "b", "menu": 3}\n{"text": "c"}\n')
    assert [text.text for text in read] == ["a", "", "", "", "c"]
    assert [bool(text.fault) for text in read] == [False, True, True, True, False]
    assert read[1].where == "standard input, line 2"


def test_an_inline_menu_keeps_its_order():
    (text,) = texts('{"text": "a", "menu": [{"name": "Pho", "description": null, "price": 9.5}, "Tea"]}')
    assert [(line.name, line.price) for line in text.menu] == [("Pho", 9.5), ("Tea", None)]


def test_plain_text_is_one_review_a_line():
    assert [text.text for text in texts("[Edit] Good, really\n\nBad review, sorry\n")] == [
        "[Edit] Good, really",
        "Bad review, sorry",
    ]


def test_a_table_is_read_whatever_its_dates_and_ratings():
    assert [text.text for text in texts("Date;Rating;Title;Review\n01/02/2024;9;Wow;Good\n")] == ["Wow\n\nGood"]


def test_a_table_with_no_reviews_is_refused_by_name(tmp_path):
    with pytest.raises(FileError, match=r'a\.csv: is not reviews.*"sku"'):
        list(read_texts(write(tmp_path / "a.csv", "sku,weight\n1,2\n")))


def test_a_menu_is_a_table_or_a_list_of_names(tmp_path):
    assert [line.name for line in read_menu(write(tmp_path / "a.json", [{"name": "Pho"}, {"name": "Tea"}]))] == [
        "Pho",
        "Tea",
    ]
    assert [line.name for line in read_menu(write(tmp_path / "a.txt", "Pho\nTea, iced\n"))] == ["Pho", "Tea, iced"]
    with pytest.raises(FileError, match="row 3"):
        read_menu(write(tmp_path / "a.csv", "name,price\nPho,9\nTea,cheap\n"))
