import json
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from tests.installed.installation import EXPORTS, Installation
from tests.servers import query

DEMO = files("ratings") / "demo"
# With the import, this gives a value to every kind of column. The last review's id is never to be used again.
LIVE_IN_IT = r"""
import uuid
from django.contrib.auth.models import Group
from django.core.files.base import ContentFile
from django.utils import timezone
awkward = 'a "quote", a \\N and a \\\r\n\\.\n\ttab, 寿司 🍣 '
ines = User.objects.create(username="ines", first_name=awkward, password="a hash")
ines.groups.add(Group.objects.get(name="Admin"))
place = Restaurant.objects.get()
review = Review.objects.create(restaurant=place, author=ines, text=awkward, stars=0.1 + 0.2, hidden=True)
Photo.objects.create(restaurant=place, review=review, image=ContentFile(bytes(range(256)) * 500, name="a.jpg"))
Taught.objects.create(part="reader", state="replaced", arrays=b"\0\\x", labels=0, report={awkward: [None, 1e-9]})
Upload.objects.create(label="", state="checked", lease=uuid.uuid4(), leased_until=timezone.now())
Redaction.objects.create(review=review, names=["Zé"])
MenuItem.objects.filter(pk=MenuItem.objects.create(restaurant=place, name="Tea").pk).update(price="12.10")
Occasion.objects.first().delete()
Review.objects.create(pk=5000, restaurant=place).delete()
"""
EVERYTHING = """
import json
from django.apps import apps
from django.conf import settings
tables = [model for model in apps.get_models(include_auto_created=True) if model is not SecretKey]
rows = {model._meta.label: list(model._base_manager.values()) for model in tables}
plain = lambda value: value.hex() if isinstance(value, bytes | memoryview) else str(value)
print(json.dumps({"key": str(settings.SECRET_KEY), **rows}, default=plain))
"""
ADD_A_REVIEW = "print(Review.objects.create(restaurant=Restaurant.objects.get()).pk)"
SCHEMA = """
SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
"""


def contents(site, then=""):
    rows, exports, *more = site.python(EVERYTHING + EXPORTS + then).splitlines()
    in_any_order = {
        name: table if name == "key" else sorted(table, key=lambda row: json.dumps(row, sort_keys=True))
        for name, table in json.loads(rows).items()
    }
    return in_any_order, json.loads(exports), *more


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("original"))
    site.run("ingest", DEMO / "reviews" / "forno-brumoso.jsonl", "--restaurant", "Forno", "--city", "York")
    site.python(LIVE_IN_IT)
    site.contents = contents(site)
    assert site.contents[0]["ratings.Opinion"]
    return site


@pytest.fixture
def old(original, tmp_path):
    """A data folder that a test may spoil."""
    return shutil.copytree(original.folder / "data", tmp_path / "old")


def change(folder, statement):
    with closing(sqlite3.connect(folder / "eatery.sqlite3")) as database, database:
        database.execute(statement)


def test_sqlite_is_backed_up_in_the_middle_of_a_write_and_restored_whole(original, site):
    backup = site.folder / "backups" / "it's monday"
    with closing(sqlite3.connect(original.folder / "data" / "eatery.sqlite3")) as writing:
        writing.execute("DELETE FROM ratings_opinion")
        original.run("backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o700
    assert "no backup is overwritten" in original.run("backup", backup, status=1).stderr

    site.run("restore", backup)
    assert contents(site, ADD_A_REVIEW) == (*original.contents, "5001")
    assert "overwrites nothing" in site.run("restore", backup, status=1).stderr


def test_a_site_moves_to_postgresql_and_is_backed_up_and_restored_there(original, old, site, postgres_server):
    moved = site.env["DATABASE_URL"] = postgres_server.new_database()
    site.run("restore", old)
    assert "overwrites nothing" in site.run("restore", old, status=1).stderr
    site.run("backup", "backup")
    assert contents(site, ADD_A_REVIEW) == (*original.contents, "5001")

    site.env["DATABASE_URL"] = postgres_server.new_database()
    site.run("restore", "backup")
    assert contents(site, ADD_A_REVIEW) == (*original.contents, "5001")
    assert not (site.folder / "data").exists(), "on PostgreSQL a machine keeps nothing"
    schema = " ".join(row for (row,) in query(moved, SCHEMA))
    assert "FOREIGN KEY (review_id) REFERENCES ratings_review(id) DEFERRABLE" in schema
    assert "UNIQUE INDEX one_review_per_diner" in schema


@pytest.mark.parametrize(
    ("spoiling", "complaint"),
    [
        ("UPDATE ratings_review SET text = 'a' || char(0) WHERE id = 2", "ratings_review, line 2"),
        ("DELETE FROM django_migrations WHERE app = 'sessions'", "An older Eatery"),
        ("INSERT INTO django_migrations (app, name, applied) VALUES ('ratings', '9999', '')", "A newer Eatery"),
    ],
)
def test_a_move_that_fails_says_why_and_leaves_the_database_empty(old, site, postgres_server, spoiling, complaint):
    change(old, spoiling)
    site.env["DATABASE_URL"] = postgres_server.new_database()
    assert complaint in site.run("restore", old, status=1).stderr
    assert query(site.env["DATABASE_URL"], SCHEMA) == []


def test_a_newer_releases_backup_of_postgresql_is_refused(site, postgres_server, migrated):
    newer = site.env["DATABASE_URL"] = postgres_server.new_database(like=migrated)
    query(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('ratings', '9999_later', now())")
    site.run("backup", "backup")
    site.env["DATABASE_URL"] = postgres_server.new_database()
    assert "A newer Eatery" in site.run("restore", "backup", status=1).stderr
    assert query(site.env["DATABASE_URL"], SCHEMA) == []


def test_nothing_is_restored_without_its_key_or_from_a_damaged_file(old, site):
    site.env["EATERY_SECRET_KEY"] = "another"
    assert "is not the key in" in site.run("restore", old, status=1).stderr
    (old / "secret-key").unlink()
    change(old, "INSERT INTO django_migrations (app, name, applied) VALUES ('ratings', '9999', '')")
    assert "A newer Eatery" in site.run("restore", old, status=1).stderr
    with (old / "eatery.sqlite3").open("r+b") as file:
        file.truncate(100_000)
    assert "malformed" in site.run("restore", old, status=1).stderr
    (old / "eatery.sqlite3").write_bytes(b"")
    assert "is empty, or is not Eatery's" in site.run("restore", old, status=1).stderr
    del site.env["EATERY_SECRET_KEY"]
    assert "Set EATERY_SECRET_KEY" in site.run("restore", old, status=1).stderr
