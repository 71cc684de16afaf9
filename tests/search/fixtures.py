import pytest

from ratings.search.shelf import shelf
from tests.search.town import build


@pytest.fixture(autouse=True)
def _empty_shelf():
    """Tests write rows behind the pipeline's back, so two of them can leave the database with one stamp."""
    shelf.clear()


@pytest.fixture
def town(db):
    build()
