import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from eatery_site.backups.folders import restore
from eatery_site.startup import needs_migrating


class Command(BaseCommand):
    help = "Fill a new database from a backup, or from a data folder. This also moves a site from SQLite to PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            restore(folder)
        except (DatabaseError, OSError, sqlite3.Error) as error:
            raise CommandError(f"Nothing was restored from {folder}: {error}") from error
        self.stdout.write(f"The site is restored from {folder}.")
        if needs_migrating():
            self.stdout.write("An older Eatery made that backup. Run `eatery migrate` next.")
