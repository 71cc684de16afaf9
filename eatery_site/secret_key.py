"""The site's one secret key. Two would end sessions at random, and hash one reviewer's name in two ways.

EATERY_SECRET_KEY comes first. Failing that, one is generated and kept with the data: beside SQLite's file, or inside
PostgreSQL, which is all that several machines share.
"""

import os
import secrets
from functools import cache
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from eatery_site.environment import data_dir, data_dir_lock

KEY_FILE = "secret-key"


def given_key() -> str:
    return os.environ.get("EATERY_SECRET_KEY", "")


def new_key() -> str:
    return secrets.token_urlsafe(50)


@cache
def site_key() -> str:
    if connection.vendor != "sqlite":
        return shared_key()
    if given_key():
        return given_key()
    with data_dir_lock():
        if not read_key(data_dir()):
            keep_key(new_key())
        return read_key(data_dir())


def shared_key() -> str:
    from ratings.models import SecretKey
    from ratings.models.users import digest

    # A site that is older than the table has its key in the data folder.
    first = row_for(given_key() or read_key(data_dir()) or new_key())
    kept = SecretKey.objects.get_or_create(pk=1, defaults=first)[0]
    key = given_key() or kept.generated
    if not key:
        raise CommandError("this site's secret key was given in EATERY_SECRET_KEY, so every machine needs it set.")
    if digest(key) != kept.digest:
        remedy = "Unset it" if kept.generated else "Set it as on the other machines"
        raise CommandError(f"EATERY_SECRET_KEY is not this site's key. {remedy}, or run `eatery rekey` to change keys.")
    return key


def keep_key(key: str) -> None:
    """Make it the site's key, for the processes that start from now on."""
    from ratings.models import SecretKey

    if connection.vendor != "sqlite":
        SecretKey.objects.update_or_create(pk=1, defaults=row_for(key))
    elif key != given_key():
        write_key(data_dir(), key)


def row_for(key: str) -> dict[str, str]:
    """Whoever gives the key means to keep it out of the database."""
    from ratings.models.users import digest

    return {"digest": digest(key), "generated": "" if key == given_key() else key}


def read_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        return path.read_text("utf-8-sig").strip() if path.exists() else ""
    except UnicodeError as error:
        raise CommandError(f"{path} is not UTF-8 text. Save the key in it again as that.") from error


def write_key(folder: Path, key: str) -> None:
    (folder / KEY_FILE).touch(mode=0o600)
    (folder / KEY_FILE).write_text(key, "utf-8")
