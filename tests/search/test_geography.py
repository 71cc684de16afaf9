import pytest

from ratings.pipeline.storing.places import same_address
from ratings.search.geography import address_words


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("12 North Main Street", "12 N Main St"),
        ("4 Saint Anne Court", "4 St Anne Ct"),
        ("9 Coast Highway", "9 Coast Hwy"),
    ],
)
def test_search_and_importing_know_the_same_short_forms(long, short):
    assert address_words(long) == address_words(short)
    assert same_address(long, short)
