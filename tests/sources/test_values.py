from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.sources import values
from ratings.sources.errors import RowError


@pytest.mark.parametrize(
    ("written", "stars"),
    [
        *[(written, 4) for written in (4, 4.0, "4", " 4.0 ", "4/5", "4 out of 5", "four", "★★★★", "★★★★☆", "⭐️⭐️⭐️⭐️")],
        *[(written, 4) for written in ("4 stars", "4-star", "Rated 4.0", "4.0 of 5 bubbles", "8/10", "４", "4E+00")],
        *[(written, 4.5) for written in ("4,5", "4.5", "4,5/5", "★★★★½", "4½")],
        ("FIVE", 5),
        *[(written, None) for written in (None, "", "n/a", float("nan"))],
    ],
)
def test_ratings_are_read_however_they_are_written(written, stars):
    assert values.parse_stars(written) == stars


@pytest.mark.parametrize("written", ["6", "0", "-4", "45", "11/10", "4/7", "★★★★★★", "good", "#DIV/0!", True, [4]])
def test_anything_else_is_not_a_rating(written):
    with pytest.raises(RowError, match="is not a rating from 1 to 5"):
        values.parse_stars(written)


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("12.50", "12.50", ""),
        (1.234, "1.23", ""),
        ("$12.50", "12.50", "$"),
        ("12,50 €", "12.50", "EUR"),
        ("€ 1.250,50", "1250.50", "EUR"),
        ("1\xa0250,5", "1250.50", ""),
        ("£1,250", "1250", "GBP"),
        ("KES 450", "450", "KES"),
        ("1.25E+01", "12.50", ""),
        ("8 / 12", "8", ""),
    ],
)
def test_prices_keep_their_currency(written, amount, currency):
    assert values.parse_price(written) == (Decimal(amount), currency)


@pytest.mark.parametrize("written", ["", None, "MP", "Market price", "variable"])
def test_a_dish_may_have_no_price(written):
    assert values.parse_price(written) == (None, "")


@pytest.mark.parametrize("written", ["cheap", "-5", "$-5", -5, "#DIV/0!", float("inf"), "1" * 30])
def test_anything_else_is_not_a_price(written):
    with pytest.raises(RowError, match="is not a price"):
        values.parse_price(written)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Iâ€™ve had better crÃ¨me", "I’ve had better crème"),
        ("Iâ\x80\x99ve", "I’ve"),
        ("cafe\u0301\xa0au lait", "café au lait"),
        ("one\r\ntwo\0", "one\ntwo"),
        ("\x1b[31mred\x1b[0m", "red"),
        ("half an emoji \ud83d", "half an emoji \ufffd"),
        ("<b>fish &amp; chips</b> — “déjà vu”", "<b>fish &amp; chips</b> — “déjà vu”"),
    ],
)
def test_text_is_mended_but_not_rewritten(written, text):
    assert values.parse_text(written) == text


@pytest.mark.parametrize(
    "written",
    ["(Translated by Google) Very good\n\n(Original)\nSehr gut", "Sehr gut\n\n(Translated by Google)\nVery good"],
)
def test_the_english_part_of_a_translation_is_read(written):
    assert values.english_part(written) == "Very good"


@given(st.text(alphabet="'=+-@\ta1 ", max_size=5))
def test_an_escaped_cell_is_no_formula_and_reads_back(text):
    assert not values.escape_formula(text).startswith(tuple("=+-@\t"))
    assert values.unescape_formula(values.escape_formula(text)) == text


@given(st.text() | st.floats() | st.integers() | st.text(alphabet="0123456789.,-/e$€★ ", max_size=12))
def test_any_cell_gives_a_value_in_range_or_a_row_error(cell):
    for parse, holds in [
        (values.parse_stars, lambda stars: stars is None or 1 <= stars <= 5),
        (values.parse_price, lambda price: price[0] is None or price[0] >= 0),
        (values.parse_text, lambda text: b"\0" not in text.encode()),
    ]:
        try:
            value = parse(cell)
        except RowError:
            continue
        assert holds(value)
