"""Eatery as its users run it: the installed commands, in processes of their own, on real servers."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg2
import pytest

BIN = Path(sys.executable).parent
DEMO = Path(str(files("ratings") / "demo"))


class Installation:
    def __init__(self, folder):
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.env |= {"EATERY_DATA_DIR": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        self.started = []

    def run(self, *arguments, status=0, **options):
        command = [BIN / "eatery", *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=240, **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def start(self, program, *arguments):
        process = subprocess.Popen([BIN / program, *arguments], env=self.env, cwd=self.folder, start_new_session=True)
        self.started.append(process)
        return process

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", f"from ratings.models import *\n{code}").stdout.strip()

    def results(self):
        return [self.run("export", what).stdout for what in ("ratings", "dishes")]

    def stop(self):
        for process in self.started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @staticmethod
    def until(condition, seconds=120):
        give_up = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.1)


@pytest.fixture
def site(tmp_path):
    installation = Installation(tmp_path)
    yield installation
    installation.stop()


@pytest.fixture(scope="session")
def demo_folder():
    return DEMO


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The demo's results, from an import on SQLite to which nothing happened."""
    installation = Installation(tmp_path_factory.mktemp("undisturbed"))
    installation.run("ingest", DEMO)
    return installation.results()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def redis_url():
    return os.environ.get("TEST_REDIS_URL") or pytest.skip("needs a Redis server: set TEST_REDIS_URL")


@pytest.fixture
def postgres_url():
    """An empty database of its own."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("needs a PostgreSQL server: set TEST_POSTGRES_URL")
    name = f"test_{uuid4().hex}"
    with closing(psycopg2.connect(server)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=name).geturl()
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
