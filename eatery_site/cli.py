"""The `eatery` command: manage.py, with the database made ready first."""

import io
import os
import sys
from contextlib import ExitStack

import django
from dj_database_url import ParseError, UnknownSchemeError
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import OperationalError, connection

from eatery_site.environment import data_dir
from eatery_site.secret_key import given_key
from eatery_site.startup import only_migrator, prepare_database, prepare_tables

WITHOUT_DATABASE = {"analyze", "collectstatic", "train"}
MANAGES_MIGRATIONS = {"makemigrations", "migrate", "restore", "showmigrations", "sqlmigrate", "squashmigrations"}

# Django's own list has no descriptions, and hides these among thirty that few people need.
USAGE = """usage: eatery COMMAND [OPTIONS]

Reads restaurant reviews, and tells diners what each place is good at and what to order.

Trying it:
  demo         serve a site of fictional restaurants
  analyze      print the opinions and dishes in some reviews, and store nothing

Your data:
  ingest       import restaurants, menus and reviews, and rate them
  imports      list the imports
  undo         take an import back
  export       write a table as CSV or JSON Lines
  annotations  invite annotators, and import their labels

Your site:
  serve        serve it
  migrate      create or upgrade PostgreSQL's tables
  backup       copy it to a new folder
  restore      fill a new database from a backup, or move from SQLite to PostgreSQL
  rebuild      read, match or rate everything again
  rekey        change the secret key

The models:
  evaluate     score them against labels
  train        build them from labelled data

`eatery COMMAND --help` gives a command's options. `eatery help` lists Django's commands too."""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
    # There is a process for each core, so threads in numerical libraries would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks is no reason to fail, least of all after an import is stored.
        sys.stdout.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if not {"-h", "--help"} & set(sys.argv) else "help"
    if command == "demo":
        keep_the_demo_apart()
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (ParseError, UnknownSchemeError):
        sys.exit("DATABASE_URL must look like postgres://user:password@host/database, with the password %-encoded.")
    with ExitStack() as held:
        try:
            if command in MANAGES_MIGRATIONS:
                held.enter_context(only_migrator())
            elif command == "rekey":
                prepare_tables()
            elif needs_database(command, set(sys.argv)):
                prepare_database()
        except (CommandError, OperationalError, OSError) as error:
            sys.exit(f"Cannot open the database: {error}")
        try:
            execute_from_command_line()
        except KeyboardInterrupt:
            sys.exit(130)


def needs_database(command: str, arguments: set[str]) -> bool:
    if command == "evaluate":
        return "--live" in arguments
    if command == "check":
        # One of those checks is of the secret key.
        return "--deploy" in arguments and connection.vendor != "sqlite" and not given_key()
    return command in get_commands() and command not in WITHOUT_DATABASE


def keep_the_demo_apart() -> None:
    """Fictional restaurants must never land among real ones, whatever the environment points at."""
    os.environ.update(EATERY_DATA_DIR=str(data_dir() / "demo"), DATABASE_URL="", REDIS_URL="", EATERY_DEMO="1")
