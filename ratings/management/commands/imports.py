from typing import Any

from django.core.management import BaseCommand
from django.db.models import Count, Sum
from rich.table import Table

from ratings.management.progress import console_of
from ratings.management.terminal import printable
from ratings.models import Import


class Command(BaseCommand):
    help = "List the imports, oldest first."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        table = Table("import", "started (UTC)", "files", "rows stored", "skipped", "from", box=None, pad_edge=False)
        totals = {"tables": Count("files"), "stored": Sum("files__stored"), "skipped": Sum("files__skipped")}
        for one in Import.objects.order_by("pk").annotate(**totals):
            counts = [f"{getattr(one, name) or 0:,}" for name in totals]
            if one.finished is None:
                counts[1:] = "unfinished", ""
            table.add_row(str(one.pk), f"{one.started:%Y-%m-%d %H:%M}", *counts, printable(one.label))
        console_of(self).print(table if table.row_count else "Nothing has been imported.")
