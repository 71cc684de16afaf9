"""Times a move and a merge in the tree, until all is rated. benchmarks/pages.py times the admin's pages.

Each edit is undone, but stays in the log: use a copy of a site.
"""

import argparse
import os
import statistics
import time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
django.setup()

from ratings.models import AspectRating, Review, Summary  # noqa: E402
from ratings.pipeline import processes, stages, work  # noqa: E402
from ratings.pipeline.taxonomy import changes, edits  # noqa: E402
from ratings.queries import reweighing  # noqa: E402
from ratings.scoring import judging  # noqa: E402
from ratings.taxonomy import ROOT  # noqa: E402

EDITS: dict[str, changes.Change] = {
    "move": lambda shape: changes.move(shape, "speed", "others"),
    "merge": lambda shape: changes.merge(shape, "noise", "mood"),
}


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
    parser.add_argument("--workers", type=int, default=1, help="processes that rate; `eatery serve` has one")
    parser.add_argument("--preview", action="store_true", help="compare the weights' preview with the real outcome")
    options = parser.parse_args()
    print(f"{Summary.objects.count():,} restaurants, {Review.objects.count():,} reviews")
    time_edits(options.workers)
    if options.preview:
        check_preview()


if __name__ == "__main__":
    main()
