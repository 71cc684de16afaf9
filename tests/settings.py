"""The real settings, on a scratch folder, and never on the developer's own database or broker."""

import atexit
import os
import shutil
import tempfile

os.environ["EATERY_DATA_DIR"] = tempfile.mkdtemp(prefix="eatery-test-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
# These libraries' threads spin while they wait for each other, which makes a fit many times slower on a busy machine.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from eatery_site.settings import *  # noqa: F403
from eatery_site.settings import DATA_DIR, DATABASES

atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

# A file, not memory, so that threads meet SQLite's real locks; a name of its own, so that two runs can share a server.
on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3") if on_sqlite else f"test_eatery_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
# A child process would not know the test database.
MOST_PROCESSES = 1
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# On PostgreSQL a generated key would be read from the database, which not every test has.
SECRET_KEY = "only for tests"
# Else every test's client lists all static files before its first request.
WHITENOISE_AUTOREFRESH = True
