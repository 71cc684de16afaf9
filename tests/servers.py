"""A PostgreSQL and a Redis of a test's own, on loopback, which it may stop, kill and start again."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psycopg2
import pytest
import redis


def until(condition, seconds=180):
    """What the condition gives, once that is true. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_program(name):
    """Debian keeps PostgreSQL's server programs off the PATH."""
    packaged = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    return packaged[-1] if packaged else shutil.which(name) or pytest.skip(f"needs PostgreSQL's {name}")


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._run("initdb", "--username=eatery", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, program, *arguments):
        command = [postgres_program(program), "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True, **self.owner)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--timeout=180", "--log=log", "-o", options)

    def crash(self):
        """No checkpoint and no goodbye to its clients: the next start recovers from the write-ahead log."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database="postgres"):
        return f"postgres://eatery@127.0.0.1:{self.port}/{database}"

    def new_database(self, like="template0"):
        """Its URL. `like` is the name or URL of a database to copy, to which nothing may be connected."""
        name = f"test_{uuid4().hex}"
        query(self.url(), f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)


def query(url, statement, *parameters):
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


class Redis:
    """It saves nothing, so it starts empty each time."""

    def __init__(self, folder):
        self.program = shutil.which("redis-server") or pytest.skip("needs redis-server")
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        until(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def freeze(self):
        """It still accepts connections, and never answers."""
        self.process.send_signal(signal.SIGSTOP)

    def crash(self):
        if self.process:
            self.process.kill()
            self.process.wait()


@contextmanager
def running(kind):
    # Not in pytest's folder, which only its own user can enter.
    with tempfile.TemporaryDirectory(prefix="eatery-server-") as folder:
        server = kind(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.crash()


@pytest.fixture(scope="session")
def postgres_server():
    """Whoever crashes it starts it again."""
    with running(Postgres) as server:
        yield server


@pytest.fixture
def redis_server():
    with running(Redis) as server:
        yield server
