"""What the environment says about this installation. Importing it touches no file."""

import os
import secrets
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_dir() -> Path:
    return Path(os.environ.get("EATERY_DATA_DIR") or user_data_path("eatery", appauthor=False)).expanduser().resolve()


def data_dir_lock() -> FileLock:
    """Create the data folder. Hold the lock while setting it up, as several commands may start at once."""
    data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(data_dir() / "lock", is_singleton=True)


@cache
def generated_secret_key() -> str:
    path = data_dir() / "secret-key"
    with data_dir_lock():
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
