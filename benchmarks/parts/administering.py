"""An admin's decisions, through the admin's pages, and how long until the whole site reflects each."""

from collections.abc import Iterator

from bench import ADMIN_MS, Bench, finish
from django.db.models import Count
from figures import Figure

from ratings.admin.weights import WeightsForm
from ratings.models import CategoryRating, Dish, TreeEdit
from ratings.pipeline.taxonomy import edits
from ratings.taxonomy import ROOT

ASPECTS = "/admin/taxonomy/aspects"
CONFIRM = {"confirm": ""}
# The target holds for a site of up to this many reviews.
EDIT_SECONDS, EDIT_REVIEWS = 30, 150_000


def tree(bench: Bench) -> Iterator[Figure]:
    at_most = EDIT_SECONDS if bench.reviews <= EDIT_REVIEWS else None
    weights = {field.name: field.initial for field in WeightsForm(edits.current(), ROOT).pairs()}
    changes = {
        "move an aspect": (f"{ASPECTS}/speed/move/?to=under:others", CONFIRM),
        "weigh the root's branches": (f"/admin/weights/{ROOT}/", weights | {"method": "judgements", "save": ""}),
        # This one alters dishes' ratings too.
        "merge cooking into taste": (f"{ASPECTS}/cooking/merge/?into=taste", CONFIRM),
    }
    for what, (address, data) in changes.items():
        yield from bench.decided(what, address, data, at_most)
    *earlier, last = reversed(TreeEdit.objects.order_by("-pk")[: len(changes)])
    undoing = bench.post(f"/admin/taxonomy/changes/{last.pk}/undo/", CONFIRM)
    yield Figure("admin: undo an edit", undoing, "ms", ADMIN_MS)
    for edit in reversed(earlier):
        edits.undo(edit)
    finish()


def merges(bench: Bench) -> Iterator[Figure]:
    places = bench.places
    largest, typical = places[0], places[len(places) // 2]
    review = largest.reviews.visible().earliest("pk")
    yield from bench.decided("hide a review", f"/admin/reviews/{review.pk}/", {"do": "hide"})

    named = Dish.objects.filter(restaurant=largest).annotate(n=Count("mentions")).order_by("-on_menu", "-n", "pk")
    first, second, third = named[:3]
    yield from bench.decided("merge two dishes", f"/admin/dishes/{second.pk}/", {"do": "merge", "into": first.pk})
    regrouping = {"do": "group", "category_name": "Benchmark"}
    yield from bench.decided("give a dish a category", f"/admin/dishes/{third.pk}/", regrouping)

    kinds = CategoryRating.objects.filter(pooled=True).values_list("category").annotate(n=Count("pk"))
    by_spread = [kind for kind, _ in kinds.order_by("-n", "category")]
    merging = {"do": "merge", "into": by_spread[0]}
    yield from bench.decided("merge two categories", f"/admin/categories/{by_spread[len(by_spread) // 10]}/", merging)
    address = f"/admin/restaurants/{largest.pk}/merge/?duplicate={typical.pk}"
    yield from bench.decided("merge two restaurants", address, {"duplicate": typical.pk})
