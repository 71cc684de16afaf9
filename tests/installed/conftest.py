import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from tests.installed.cluster import Cluster
from tests.installed.installation import Installation
from tests.servers import free_port

DEMO = Path(str(files("ratings") / "demo"))


@pytest.fixture
def site(tmp_path):
    installation = Installation(tmp_path)
    yield installation
    installation.stop()


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    """The demo's restaurants and menus, with the reviews of six: 229, which make four batches."""
    folder = tmp_path_factory.mktemp("demo")
    for file in [*DEMO.glob("*.csv"), *sorted(DEMO.glob("reviews/*"))[:6]]:
        shutil.copy(file, folder)
    return folder


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory, demo_folder):
    """Its results, from an import on SQLite to which nothing happened."""
    installation = Installation(tmp_path_factory.mktemp("undisturbed"))
    installation.run("ingest", demo_folder)
    results = installation.results()
    assert min(len(results[what]) for what in ("ratings", "dishes", "opinions", "reviews")) > 50
    return results


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database of its own."""
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, postgres_server):
    """A database to copy."""
    installation = Installation(tmp_path_factory.mktemp("migrated"))
    installation.env["DATABASE_URL"] = postgres_server.new_database()
    installation.run("migrate")
    return installation.env["DATABASE_URL"]


@pytest.fixture
def cluster(tmp_path, postgres_server, redis_server, migrated):
    cluster = Cluster(tmp_path, postgres_server.new_database(like=migrated), redis_server)
    yield cluster
    cluster.stop()
    for log in tmp_path.glob("*/log"):
        print(log, log.read_text(), sep="\n")
