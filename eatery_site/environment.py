"""What the environment says about this installation. Importing it touches no file."""

import math
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

SQLITE_FILE = "eatery.sqlite3"


def data_dir() -> Path:
    return Path(os.environ.get("EATERY_DATA_DIR") or user_data_path("eatery", appauthor=False)).expanduser().resolve()


def data_dir_lock() -> FileLock:
    """Create the data folder. Hold the lock while setting it up, as several commands may start at once."""
    data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(data_dir() / "lock", is_singleton=True)


def positive_number(variable: str, default: float) -> float:
    given = os.environ.get(variable) or default
    with suppress(ValueError):
        if 0 < float(given) < math.inf:
            return float(given)
    raise ImproperlyConfigured(f"{variable} must be a number above 0, such as {default}, and is {given!r}.")


def public_url() -> str:
    """Without its scheme, no host name would be allowed. With a path, every form would be refused."""
    given = os.environ.get("EATERY_URL", "").strip().rstrip("/")
    with suppress(ValueError):
        parts = urlsplit(given)
        has_more = parts.path or parts.query or parts.fragment or parts.username or parts.port == 0
        if not given or (parts.scheme in ("http", "https") and parts.hostname and not has_more):
            return given.lower()
    raise ImproperlyConfigured(f"EATERY_URL must look like https://eat.example.org, with no path, and is {given!r}.")
