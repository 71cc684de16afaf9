"""How far the weights page's preview is from what saving gives. It edits the tree, so use a copy of a site."""

import statistics

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from ratings.models import AspectRating
from ratings.pipeline import work
from ratings.pipeline.taxonomy import changes, edits
from ratings.queries import reweighing
from ratings.scoring import judging
from ratings.taxonomy import ROOT


def main() -> None:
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


if __name__ == "__main__":
    main()
