import gc
import os
from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import settings

pytest_plugins = ["tests.servers", "tests.mailbox", "tests.demo_data", "tests.paper_reader", "tests.search.fixtures"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
# At the default of 700, searching the loaded libraries for garbage takes a seventh of a run.
gc.set_threshold(50_000)


def pytest_itemcollected(item):
    """So that `-m database` picks every test that is worth running again on PostgreSQL."""
    if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
        item.add_marker("database")


@pytest.fixture(autouse=True)
def no_requests_counted_yet():
    cache.clear()


@pytest.fixture(scope="session")
def shared_data():
    """Real data, which is not part of the project."""
    folder = Path(os.environ.get("EATERY_TEST_DATA") or Path(__file__).resolve().parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the real data is absent: set EATERY_TEST_DATA to its folder")
    return folder
