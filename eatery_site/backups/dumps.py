"""PostgreSQL's own pg_dump and pg_restore."""

import os
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(file: Path) -> None:
    run("pg_dump", "--format=custom", f"--file={file}")


def load(file: Path) -> None:
    run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", "--no-comments", str(file.resolve()))
    # A dump has no statistics, and the planner needs them from the first page on.
    connection.cursor().execute("ANALYZE")


def run(program: str, *arguments: str) -> None:
    # As for `dbshell`, which keeps the password off the command line.
    (_, *server, name), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [program, *server, "--no-password", f"--dbname={name}", *arguments]
    try:
        done = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, text=True)
    except FileNotFoundError as error:
        raise CommandError(f"Install PostgreSQL's client programs: {program} is not on the PATH.") from error
    if done.returncode:
        raise CommandError(done.stderr.strip())
