"""Sites that last for one benchmark, and running `eatery` on them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

EATERY = [sys.executable, "-c", "from eatery_site.cli import main; main()"]


class Usage(NamedTuple):
    """Of a command and the processes that it started. `megabytes` is the peak of the largest."""

    wall: float
    cpu: float
    megabytes: float


@contextmanager
def new_site(server: str = "") -> Iterator[dict[str, str]]:
    """The variables of an empty site without Redis: on SQLite, or in a new database on that PostgreSQL server."""
    with TemporaryDirectory(prefix="eatery-benchmark-") as folder, new_database(server) as url:
        yield {"EATERY_DATA_DIR": folder, "DATABASE_URL": url, "REDIS_URL": ""}


@contextmanager
def new_database(server: str) -> Iterator[str]:
    if not server:
        yield ""
        return
    import psycopg2

    name = f"eatery_benchmark_{uuid4().hex[:12]}"
    with closing(psycopg2.connect(server)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def eatery(*arguments: object, site: Mapping[str, str] | None = None) -> Usage:
    """Through a small go-between, since Linux counts a parent's memory in the peak of the process that it starts."""
    command = [sys.executable, "-S", __file__, *EATERY, *map(str, arguments)]
    done = subprocess.run(command, env={**os.environ, **(site or {})}, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"eatery {' '.join(map(str, arguments))} failed:\n{done.stderr}")
    return Usage(*json.loads(done.stdout))


def go_between(command: list[str]) -> None:
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    megabytes = used.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
    print(json.dumps(Usage(time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes)))
    sys.exit(os.waitstatus_to_exitcode(status))


if __name__ == "__main__":
    go_between(sys.argv[1:])
