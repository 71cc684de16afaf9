"""Times the admin's pages on the data in EATERY_DATA_DIR, and with --edit a move and a merge, until all is rated.

It signs in as an account of its own, which it deletes. Each edit is undone, but stays in the log: use a copy.
"""

import argparse
import os
import secrets
import statistics
import time
from collections.abc import Callable

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
django.setup()

from django.db.models import Count  # noqa: E402
from django.test import Client  # noqa: E402

from ratings.models import AspectRating, Dish, DishRating, Import, Review, Summary, User  # noqa: E402
from ratings.pipeline import processes, stages, work  # noqa: E402
from ratings.pipeline.taxonomy import changes, edits  # noqa: E402
from ratings.queries import reweighing  # noqa: E402
from ratings.scoring import judging  # noqa: E402
from ratings.taxonomy import ROOT  # noqa: E402

EVERY_SITE = (
    *("", "taxonomy/", "taxonomy/changes/", "taxonomy/export/", "taxonomy/aspects/restaurant/"),
    *("taxonomy/aspects/taste/", "taxonomy/aspects/food/move/?to=under:others"),
    *("taxonomy/aspects/noise/merge/?into=mood", "weights/", "weights/restaurant/", "occasions/", "occasions/new/"),
    *("imports/", "restaurants/", "restaurants/?q=the+pizza", "categories/", "flags/", "operations/", "people/"),
)
EDITS: dict[str, changes.Change] = {
    "move": lambda shape: changes.move(shape, "speed", "others"),
    "merge": lambda shape: changes.merge(shape, "noise", "mood"),
}


def addresses() -> list[str]:
    """The largest restaurant, menu, dish and category are the slowest."""
    busiest = Summary.objects.latest("reviews").pk
    menu, _ = Dish.objects.values_list("restaurant").annotate(n=Count("pk")).latest("n")
    category, _ = Dish.objects.exclude(category=None).values_list("category").annotate(n=Count("pk")).latest("n")
    return [
        *EVERY_SITE,
        *(f"restaurants/{busiest}/{part}" for part in ("", "duplicates/", "reviews/", "reviews/?q=waiter")),
        *(f"restaurants/{menu}/{part}" for part in ("menu/", "dishes/")),
        f"dishes/{DishRating.objects.latest('popularity').dish_id}/",
        f"dishes/{Dish.objects.filter(restaurant=menu).earliest('pk').pk}/",
        f"categories/{category}/",
        f"reviews/{Review.objects.latest('pk').pk}/",
        *(f"imports/{pk}/undo/" for pk in Import.objects.values_list("pk", flat=True)[:1]),
    ]


def time_pages(clock: Callable[[], float], repeats: int) -> None:
    client = Client(SERVER_NAME="localhost")
    admin = User.objects.create_superuser(f"benchmark-{secrets.token_hex(4)}")
    try:
        client.force_login(admin)
        client.get("/admin/")
        print("first ms  median ms")
        for address in addresses():
            times = []
            for _ in range(repeats):
                began = clock()
                assert client.get(f"/admin/{address}").status_code == 200, address
                times.append(1000 * (clock() - began))
            print(f"{times[0]:8.0f}  {statistics.median(times):9.0f}  /admin/{address}")
    finally:
        client.logout()
        admin.delete()


def until_rated(workers: int) -> tuple[float, float]:
    """Seconds until the ratings are fresh, and until the trends are too."""
    began = time.perf_counter()
    with processes.workers(workers - 1):
        work.follow(stages.step, lambda left: None)
    rated = time.perf_counter()
    work.finish()
    return rated - began, time.perf_counter() - began


def time_edits(workers: int) -> None:
    work.finish()
    for name, change in EDITS.items():
        began, used = time.perf_counter(), time.process_time()
        edit = edits.make(change)
        request = time.perf_counter() - began
        rated, everywhere = until_rated(workers)
        print(
            f"{name}: made in {1000 * request:.0f} ms, rated after {rated:.1f} s, trends after {everywhere:.1f} s",
            end="",
        )
        print(f" ({time.process_time() - used:.1f} s of this process's CPU)")
        edits.undo(edit)
    work.finish()


def check_preview() -> None:
    """How far the weights page's estimate is from what saving gives."""
    shape = edits.current()
    branches = shape.branches(ROOT)
    pairs = judging.from_weights({slug: 5 if slug == "service" else 1 for slug in branches})
    weights = dict(zip(branches, judging.weigh(branches, pairs).weights, strict=True))
    foretold = reweighing.moves(ROOT, branches[:-1], None, weights)
    edit = edits.make(lambda shape: changes.weigh(shape, ROOT, pairs))
    work.finish()
    scores = dict(AspectRating.objects.filter(aspect=ROOT).values_list("restaurant__slug", "score"))
    errors = [abs(move.new_score - scores[move.slug]) for move in foretold]
    moved = statistics.fmean(abs(move.score - scores[move.slug]) for move in foretold)
    print(
        f"scores moved by {moved:.3f}; the preview was off by {statistics.fmean(errors):.3f}, at most {max(errors):.3f}"
    )
    edits.undo(edit)
    work.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="time pages by this process's CPU time, for a busy machine")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--edit", action="store_true", help="time a move and a merge")
    parser.add_argument("--workers", type=int, default=1, help="processes that rate; `eatery serve` has one")
    parser.add_argument("--preview", action="store_true", help="compare the weights' preview with the real outcome")
    options = parser.parse_args()
    print(f"{Summary.objects.count():,} restaurants, {Review.objects.count():,} reviews")
    time_pages(time.process_time if options.cpu else time.perf_counter, options.repeats)
    if options.edit:
        time_edits(options.workers)
    if options.preview:
        check_preview()


if __name__ == "__main__":
    main()
