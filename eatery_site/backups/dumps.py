"""PostgreSQL's own pg_dump and pg_restore."""

import os
import re
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from eatery_site.backups.versions import Migrations


def dump(file: Path) -> None:
    run_on_database("pg_dump", "--format=custom", f"--file={file}")


def load(file: Path) -> None:
    plainly = ("--no-owner", "--no-privileges", "--no-comments")
    run_on_database("pg_restore", "--single-transaction", *plainly, str(file.resolve()))
    # A dump has no statistics, and the planner needs them from the first page on.
    connection.cursor().execute("ANALYZE")


def migrations_in(file: Path) -> Migrations:
    script = run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(file.resolve()))
    # The rows of a COPY: id, app, name and time.
    return set(re.findall(r"^\d+\t(\w+)\t(\w+)\t", script, re.MULTILINE))


def run_on_database(program: str, *arguments: str) -> None:
    # As for `dbshell`, which keeps the password off the command line.
    (_, *server, name), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    run(program, *server, "--no-password", f"--dbname={name}", *arguments, secrets=secrets)


def run(program: str, *arguments: str, secrets: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run([program, *arguments], env=os.environ | (secrets or {}), capture_output=True, text=True)
    except FileNotFoundError as error:
        raise CommandError(f"Install PostgreSQL's client programs: {program} is not on the PATH.") from error
    if done.returncode:
        raise CommandError(done.stderr.strip())
    return done.stdout
