import pytest
from django.db import connection

from tests.whole_site.scene import Scene


@pytest.fixture
def scene(db):
    return Scene()


@pytest.fixture
def scene_on_one_database(request):
    """For long walks that no database could make come out differently."""
    if connection.vendor != "sqlite":
        pytest.skip("it is the same on every database, and runs on SQLite")
    return request.getfixturevalue("scene")
