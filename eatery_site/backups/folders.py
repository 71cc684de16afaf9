"""A backup of SQLite is laid out as a data folder is, so either can be restored, onto either database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction

from eatery_site.backups import dumps
from eatery_site.backups.moving import move
from eatery_site.backups.versions import check_version, migrations_in
from eatery_site.environment import SQLITE_FILE
from eatery_site.secret_key import KEY_FILE, given_key, keep_key, read_key, write_key

DUMP_FILE = "eatery.pgdump"


def back_up(folder: Path) -> None:
    """Of one moment, while the site runs. The folder appears only once it is whole."""
    if folder.exists():
        raise CommandError(f"{folder} exists. Name a new folder, so that no backup is overwritten.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unfinished-", dir=folder.parent) as scratch:
        unfinished = Path(scratch) / "backup"
        unfinished.mkdir(mode=0o700)
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(unfinished / SQLITE_FILE)])
        else:
            dumps.dump(unfinished / DUMP_FILE)
        write_key(unfinished, str(settings.SECRET_KEY))
        unfinished.rename(folder)


def restore(folder: Path) -> None:
    """All or nothing, and only into an empty database."""
    file = database_in(folder)
    key = key_of(folder)
    if connection.introspection.table_names():
        remedy = (
            "EATERY_DATA_DIR to a new folder" if connection.vendor == "sqlite" else "DATABASE_URL to a new database"
        )
        raise CommandError(f"The database has tables, and restoring overwrites nothing. Set {remedy}.")
    if file.name == DUMP_FILE:
        check_version(dumps.migrations_in(file), may_be_older=True)
        dumps.load(file)
        keep_key(key)
        return
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
        if connection.vendor == "sqlite":
            if (verdict := source.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise CommandError(f"{file} is damaged: {verdict}")
            check_version(migrations_in(source), may_be_older=True)
            keep_key(key)
            source.backup(connection.connection)
        else:
            with transaction.atomic():
                move(source)
                keep_key(key)


def database_in(folder: Path) -> Path:
    if (folder / SQLITE_FILE).is_file():
        return folder / SQLITE_FILE
    if not (folder / DUMP_FILE).is_file():
        raise CommandError(f"{folder} is not a backup or a data folder: it has no {SQLITE_FILE} or {DUMP_FILE}.")
    if connection.vendor == "sqlite":
        raise CommandError("This is a backup of PostgreSQL. Set DATABASE_URL to a new PostgreSQL database.")
    return folder / DUMP_FILE


def key_of(folder: Path) -> str:
    kept, given = read_key(folder), given_key()
    if not kept and not given:
        raise CommandError(f"{folder / KEY_FILE} is missing or empty. Set EATERY_SECRET_KEY to the site's key.")
    if kept and given and kept != given:
        raise CommandError(
            f"EATERY_SECRET_KEY is not the key in {folder / KEY_FILE}. Unset it, or move that file away if it is stale."
        )
    return kept or given
