"""What the environment says about this installation. Importing it touches no file."""

import os
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

SQLITE_FILE = "eatery.sqlite3"


def data_dir() -> Path:
    return Path(os.environ.get("EATERY_DATA_DIR") or user_data_path("eatery", appauthor=False)).expanduser().resolve()


def data_dir_lock() -> FileLock:
    """Create the data folder. Hold the lock while setting it up, as several commands may start at once."""
    data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(data_dir() / "lock", is_singleton=True)
