import random

import pytest
from django.core.management.sql import emit_post_migrate_signal

from ratings.models import AspectRating, Judgement, Occasion
from ratings.pipeline.taxonomy import changes, edits
from ratings.queries import reweighing
from ratings.scoring import judging
from ratings.search.guide import Guide
from tests import known_readings as known

BRANCHES = ["drinks-choice", "drinks-price", "drinks"]


def judged(*ratios):
    names = ["drinks-choice_drinks-price", "drinks-choice_drinks", "drinks-price_drinks"]
    return {"method": "judgements", **dict(zip(names, ratios, strict=True))}


def test_weights_and_consistency_are_shown_before_anything_is_saved(desk):
    shown = desk.post("/admin/weights/drinks/", judged("2", "4", "2"), headers={"HX-Request": "true"})
    assert [round(share) for _, share in shown.context["shares"]] == [57, 29, 14]
    assert "<b>0.000</b>" in shown.text
    assert not Judgement.objects.exists()


def test_contradictions_are_not_saved_and_counts_can_be_chosen_again(desk):
    refused = desk.post("/admin/weights/drinks/", judged("3", "1/3", "3") | {"save": ""})
    assert ("Not saved" in refused.text, "Look again at" in refused.text, Judgement.objects.count()) == (True, True, 0)
    desk.post("/admin/weights/drinks/", judged("2", "4", "2") | {"save": ""})
    assert Judgement.objects.count() == 3
    desk.post("/admin/weights/drinks/", judged("2", "4", "2") | {"method": "counts", "save": ""})
    assert not Judgement.objects.exists()


def test_the_preview_foretells_the_scores_that_saving_gives(db):
    chance = random.Random(3)
    for name in ("Lido", "Tasca", "Adega"):
        place = known.restaurant(name)
        for aspect in BRANCHES:
            known.votes(place, aspect, [chance.randint(1, 5) for _ in range(chance.randint(1, 5))])
    known.rate()
    now = None
    for given in ([8, 1, 2], [1, 6, 3], None):
        pairs = given and judging.from_weights(dict(zip(BRANCHES, given, strict=True)))
        then = pairs and dict(zip(BRANCHES, judging.weigh(BRANCHES, pairs).weights, strict=True))
        foretold = {move.name: move.new_score for move in reweighing.moves("drinks", BRANCHES[:2], now, then)}
        edits.make(lambda shape, pairs=pairs: changes.weigh(shape, "drinks", pairs))
        known.rate()
        assert foretold == pytest.approx(
            dict(AspectRating.objects.filter(aspect="drinks").values_list("restaurant__name", "score"))
        )
        now = then


def test_an_occasion_is_added_and_follows_a_merge(desk):
    assert "at least one" in desk.post("/admin/occasions/new/", {"name": "Late night", "position": 9}).text
    desk.post("/admin/occasions/new/", {"name": "Late night", "position": 9, "weight-hours": 5, "weight-music": 2})
    edits.make(lambda shape: changes.merge(shape, "music", "mood"))
    assert Guide().occasions["late-night"].weights == {"hours": 5, "mood": 2}
    form = desk.get(f"/admin/occasions/{Occasion.objects.get(slug='late-night').pk}/").context["form"]
    assert form["weight-mood"].value() == 2


def test_occasions_that_are_all_deleted_stay_away_after_an_upgrade(desk):
    assert Occasion.objects.count() == 4
    for occasion in Occasion.objects.all():
        desk.post(f"/admin/occasions/{occasion.pk}/", {"do": "delete"})
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    assert not Occasion.objects.exists()
    for path in ("/", "/restaurants/?q=date+night", "/admin/occasions/"):
        assert desk.get(path).status_code == 200
