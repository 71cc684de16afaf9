from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.sources.dates import DateColumn
from ratings.sources.errors import FileError, RowError


def read(*cells, order=None, seen=None):
    column = DateColumn("When", lambda: enumerate(cells, 2), order)
    return [column.date(cell, seen) for cell in cells]


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-04", "2024/03/04", "20240304", "2024-03-04 22:09:11", "2024-03-04T23:30:00.123-08:00"),
        *("4 March 2024", "Mar 4, 2024 at 9:15 PM", "Dined on March 4, 2024", "4th Mar 2024", "04-Mar-24"),
        *(45355, "45355.5", 1709553600, "1709553600000", date(2024, 3, 4), datetime(2024, 3, 4, 12, tzinfo=UTC)),
    ],
)
@pytest.mark.parametrize("order", [None, "day-first", "month-first"])
def test_an_unambiguous_date_is_read_whatever_the_order(written, order):
    assert read(written, order=order) == [date(2024, 3, 4)]


def test_one_late_row_decides_the_whole_column():
    assert read("01/02/24", "03/04/24", "25/12/23")[0] == date(2024, 2, 1)
    assert read("01/02/2024 15:54", "12/25/2023 1:02")[0] == date(2024, 1, 2)


def test_a_column_that_stays_ambiguous_names_the_option():
    with pytest.raises(FileError, match=r'"When".*"01/02/2024" in row 3.*--dates day-first'):
        read("05/05/2024", "01/02/2024")
    assert read("01.02.2024", order="day-first") == [date(2024, 2, 1)]


def test_a_column_with_both_orders_is_not_guessed():
    with pytest.raises(FileError, match="has both"):
        read("01/02/2024", "13/01/2024", "01/13/2024")


def test_a_date_against_the_given_order_is_not_turned_round():
    with pytest.raises(RowError, match="not a month-first date"):
        read("25/12/2023", order="month-first")


def test_a_date_in_the_future_is_an_error():
    with pytest.raises(RowError, match="in the future"):
        read(str(datetime.now(UTC) + timedelta(days=3)))


@pytest.mark.parametrize(
    "written", ["3 weeks ago", "Dined 1 day ago", "yesterday", "a few days ago", "March 3", "2019"]
)
def test_a_date_with_nothing_to_anchor_it_is_unknown(written):
    assert read(written) == [None]


def test_a_relative_date_counts_from_when_it_was_seen():
    assert read("3 weeks ago", "Edited a year ago", seen=date(2024, 3, 22)) == [date(2024, 3, 1), date(2023, 3, 22)]


@pytest.mark.parametrize("written", ["soon", "31/02/2024", "2024-13-45", "7", "1850-01-01"])
def test_anything_else_is_not_a_date(written):
    with pytest.raises(RowError, match="is not a date"):
        read(written)


@given(st.lists(st.dates(date(2000, 1, 1), date(2024, 1, 1))), st.sampled_from(["%d/%m/%Y", "%m/%d/%y", "%d.%m.%y"]))
def test_a_column_in_one_pattern_reads_back(days, pattern):
    days = [*days, date(2020, 1, 31)]
    assert read(*(day.strftime(pattern) for day in days)) == days
