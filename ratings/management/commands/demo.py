from importlib.resources import files
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command

from ratings.management.commands import serve


class Command(serve.Command):
    help = "Load the fictional demo, in a data folder of its own, and serve it."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Start the demo as `eatery demo`, which keeps it apart from your own data.")
        self.stdout.write(f"The demo's restaurants and reviews are fictional. It keeps its data in {settings.DATA_DIR}")
        call_command("ingest", str(files("ratings") / "demo"), stdout=self.stdout)
        super().handle(*args, **options)
