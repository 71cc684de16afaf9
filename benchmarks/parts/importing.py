"""Bringing reviews in by command and by upload, and taking them out again."""

import os
from collections.abc import Iterator
from contextlib import ExitStack

import made_up
from bench import MEMORY_MB, Bench, finish
from django.db.models import Sum
from figures import Figure
from scratch import eatery, new_site

from ratings.models import Import, Upload
from ratings.pipeline import stages

# The largest upload is 200 MB.
MOST_MADE_UP = 100_000


def ingest(bench: Bench) -> Iterator[Figure]:
    yield from bench.timed_command("ingest --dry-run", "ingest", "--dry-run", bench.files)
    seconds, megabytes = bench.command("ingest", bench.files)
    yield Figure("ingest, to finished ratings", seconds, "s")
    yield Figure("ingest, to finished ratings", bench.reviews / seconds, "reviews/s")
    yield Figure("ingest, to finished ratings", megabytes, "MB", MEMORY_MB)
    yield Figure("ingest of the same files again", bench.command("ingest", bench.files)[0], "s")


def formats(bench: Bench) -> Iterator[Figure]:
    """Parsing and storing as many made-up reviews as the site has, into another site, without the reading."""
    count = min(bench.reviews, MOST_MADE_UP)
    with new_site(os.environ.get("DATABASE_URL", "")) as site:
        eatery("migrate", site=site)
        folders = {form: made_up.write(bench.folder / form, form, count) for form in made_up.FORMS}
        # Other options make it another import, whose rows are all compared with the first's.
        runs = {form: [folder] for form, folder in folders.items()} | {"known": [folders["csv"], "--city", "Town"]}
        measured = {form: bench.command("ingest", "--no-wait", *given, site=site) for form, given in runs.items()}
    for form, (seconds, _) in measured.items():
        yield Figure(f"ingest --no-wait, {form}", seconds, "s")
    yield Figure("ingest --no-wait, the largest of those", max(peak for _, peak in measured.values()), "MB", MEMORY_MB)


def upload(bench: Bench) -> Iterator[Figure]:
    """As many made-up reviews as the site has. They are taken back before any is read."""

    def until(state: Upload.State) -> None:
        stages.UPLOAD.step()
        if (reached := Upload.objects.latest("pk")).state != state:
            raise SystemExit(f"The upload is {reached.state}, not {state}: {reached.error}")

    folder = made_up.write(bench.folder / "upload", "csv", min(bench.reviews, MOST_MADE_UP))
    with ExitStack() as opened:
        chosen = [opened.enter_context(path.open("rb")) for path in folder.iterdir()]
        yield Figure("admin: upload", bench.post("/admin/imports/", {"chosen": chosen}), "ms")
    yield Figure("admin: upload, until checked", bench.seconds(lambda: until(Upload.State.CHECKED)), "s")
    bench.post(f"/admin/uploads/{Upload.objects.latest('pk').pk}/", {"do": "confirm"})
    yield Figure("admin: upload, until stored", bench.seconds(lambda: until(Upload.State.IMPORTED)), "s")
    bench.post(f"/admin/imports/{Upload.objects.latest('pk').imported_id}/undo/", {})
    yield Figure("admin: upload, until undone", bench.seconds(lambda: until(Upload.State.UNDONE)), "s")
    finish()


def undo(bench: Bench) -> Iterator[Figure]:
    """Of the largest import, with its opinions and ratings."""
    largest = Import.objects.annotate(rows=Sum("files__stored")).exclude(rows=None).latest("rows")
    yield from bench.timed_command("undo", "undo", largest.pk)
