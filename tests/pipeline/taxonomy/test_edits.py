import io
import random
from contextlib import suppress
from dataclasses import astuple
from functools import partial

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.models import (
    Aspect,
    AspectRating,
    CategoryRating,
    DishRating,
    History,
    Opinion,
    Progress,
    Restaurant,
    Summary,
    Tally,
    TreeEdit,
)
from ratings.pipeline import queue, stages
from ratings.pipeline.rate import RATING_FIELDS
from ratings.pipeline.taxonomy import changes, edits, files
from ratings.pipeline.taxonomy.shapes import Refused
from ratings.scoring import judging
from ratings.scoring.tree import Verdict, rate_tree
from ratings.scoring.votes import Recency
from ratings.taxonomy import ROOT, default_taxonomy
from tests import known_readings as known

pytestmark = pytest.mark.django_db

SPOKEN_OF = ["food", "dish", "taste", "portion", "service", "staff", "speed", "noise", "mood", "food-safety"]
NEW = ["dogs", "spiciness"]


def make(change, *arguments):
    return edits.make(lambda shape: change(shape, *arguments))


def reviews_of(aspect):
    known.rate()
    return AspectRating.objects.filter(aspect=aspect).values_list("reviews", flat=True).first()


@pytest.fixture
def place():
    place = known.restaurant("Lido")
    known.votes(place, "noise", [1, 2, 2])
    known.votes(place, "mood", [5, 5])
    known.votes(place, "speed", [4])
    known.rate()
    return place


def test_a_move_takes_the_votes_along(place):
    make(changes.move, "noise", "service")
    assert (reviews_of("service"), reviews_of("ambience")) == (4, 2)


def test_a_merge_pools_votes_and_undoing_it_parts_them(place):
    before = edits.current()
    edit = make(changes.merge, "noise", "mood")
    assert (reviews_of("mood"), reviews_of("noise")) == (5, None)
    edits.undo(edit)
    assert (reviews_of("mood"), reviews_of("noise")) == (2, 3)
    assert edits.current().as_json() == before.as_json()


def test_a_retired_parent_hands_on_its_children_and_aliases():
    make(changes.retire, "noise")
    make(changes.retire, "environment")
    tree = edits.current().tree
    assert tree.nodes["mood"].parent == "ambience"
    assert tree.aliases == {"noise": "ambience", "environment": "ambience"}


def test_an_aspect_can_go_before_a_sibling():
    make(changes.move, "takeaway", "service", "speed")
    assert edits.current().tree.children["service"] == ["staff", "takeaway", "speed", "seating", "accuracy"]


def test_a_new_name_needs_no_new_ratings(place):
    make(changes.describe, "noise", "Hush", "")
    assert edits.current().tree.nodes["noise"].name == "Hush"
    assert not Progress.objects.stale().exists()


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ((changes.move, "food", "taste"), "cycle"),
        ((changes.move, "food", "food"), "cycle"),
        ((changes.merge, "food", "taste"), "cycle"),
        ((changes.move, "food", None), "second root"),
        ((changes.add, "hotel", None, "Hotel"), "second root"),
        ((changes.move, ROOT, "food"), "root"),
        ((changes.retire, ROOT), "root"),
        ((changes.add, "taste", "drinks", "Flavour"), "taken by “Taste”"),
        ((changes.add, "music", "others", "Bands"), "merged or retired"),
        ((changes.add, "No Slug", "others", "Bands"), "not a slug"),
        ((changes.retire, "food-safety"), "never as a score"),
        ((changes.merge, "freshness", "food-safety"), "never as a score"),
        ((changes.move, "freshness", "food-safety"), "never as a score"),
        ((changes.move, "music", "food"), "not in the tree"),
        ((changes.describe, "decor", " ", ""), "needs a name"),
        ((changes.weigh, "food", None), "nothing"),
    ],
)
def test_a_change_that_breaks_the_tree_is_refused_with_the_reason(edit, reason):
    make(changes.retire, "music")
    before = edits.current()
    with pytest.raises(Refused, match=reason):
        make(*edit)
    assert (edits.current(), TreeEdit.objects.count()) == (before, 1)


def test_undoing_an_earlier_edit_keeps_later_ones_unless_they_clash():
    first = make(changes.retire, "music")
    second = make(changes.move, "noise", "service")
    make(changes.describe, "noise", "Hush", "")
    edits.undo(first)
    tree = edits.current().tree
    assert (tree.nodes["music"].parent, tree.nodes["noise"].parent) == ("ambience", "service")
    with pytest.raises(Refused, match="later change also touched “noise”"):
        edits.undo(second)
    with pytest.raises(Refused, match="undone already"):
        edits.undo(first)


def test_undoing_an_addition_retires_it_and_it_can_come_back(place):
    edit = make(changes.add, "dogs", "others", "Dogs")
    known.votes(place, "dogs", [5])
    edits.undo(edit)
    assert (reviews_of("dogs"), reviews_of("others")) == (None, 1)
    make(changes.bring_back, "dogs")
    assert reviews_of("dogs") == 1


def test_merged_branches_add_their_judged_weights():
    make(
        changes.weigh,
        "environment",
        judging.from_weights({"space": 1, "mood": 2, "noise": 2, "comfort": 1, "environment": 1}),
    )
    make(changes.merge, "noise", "mood")
    shape = edits.current()
    weights = judging.weigh(shape.branches("environment"), shape.judgements["environment"]).weights
    assert weights == pytest.approx([1 / 7, 4 / 7, 1 / 7, 1 / 7])


def test_contradictory_judgements_are_refused_and_the_odd_one_is_named():
    sound = judging.from_weights({"space": 1, "mood": 4, "noise": 2, "comfort": 1, "environment": 1})
    with pytest.raises(Refused, match=r"under 0\.1.*compares “Space” with “Mood”"):
        make(changes.weigh, "environment", sound | {("space", "mood"): 9})


def as_file(shape):
    files.write(shape, stream := io.StringIO())
    return stream.getvalue()


def test_a_file_that_leaves_aspects_out_retires_them(place):
    make(files.read, "slug,parent,name\nrestaurant,,All\nfood-safety,restaurant,Safety\nambience,restaurant,=Room\n")
    assert edits.current().tree.resolve("noise") == "ambience"
    assert (reviews_of("ambience"), reviews_of(ROOT)) == (5, 6)
    assert "'=Room" in as_file(edits.current())


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("a,b,A\nb,a,B", "cycle"),
        ("a,,A", "second root"),
        ("taste,food,Again", "taken"),
        ("a,nowhere,A", "not in the tree"),
        ("a,,,,nowhere", "not in the tree"),
        ("a,food,A,,,taste:speed=3\nb,a,B", "not two branches"),
        ("a,food,A,,,b:a=12\nb,a,B", "not a judgement"),
        ("a,food,A\0", "needs a name"),
        ("\n".join(f"a{n + 1},{f'a{n}' if n else 'food'},A" for n in range(12)), "levels deep"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(rows, reason):
    with pytest.raises(Refused, match=reason):
        make(files.read, as_file(edits.current()) + rows)


slugs = st.sampled_from([*SPOKEN_OF, *NEW, ROOT, "environment", "ambience"])


def judged_at_random(shape, parent, seed):
    chance = random.Random(seed)
    branches = shape.branches(parent) if parent in shape.tree.nodes else [parent]
    return changes.weigh(shape, parent, judging.from_weights({slug: chance.uniform(1, 12) for slug in branches}))


any_edit = st.one_of(
    st.tuples(st.just(changes.add), st.sampled_from(NEW), slugs, st.just("=New")),
    st.tuples(st.sampled_from([changes.move, changes.merge]), slugs, slugs),
    st.tuples(st.sampled_from([changes.retire, changes.bring_back]), slugs),
    st.tuples(st.just(judged_at_random), slugs, st.integers(0, 99)),
    st.tuples(st.just("undo"), st.integers(0, 9)),
    st.just(("rate",)),
)


def carry_out(edit):
    if edit == ("rate",):
        stages.RATE.step()
    elif edit[0] != "undo":
        make(*edit)
    elif log := list(TreeEdit.objects.order_by("-pk")):
        edits.undo(log[edit[1] % len(log)])


def all_results():
    models = (AspectRating, DishRating, CategoryRating, Summary, Tally, History)
    return [sorted(str(row | {"id": None}) for row in model.objects.values()) for model in models]


@pytest.mark.parametrize("edit_first", [True, False])
def test_a_new_review_is_not_lost_to_an_edit_that_rates_only_the_aspects(place, edit_first):
    steps = [partial(make, changes.retire, "noise"), partial(known.votes, place, "speed", [4])]
    for step in (*(steps if edit_first else reversed(steps)), partial(make, changes.retire, "mood")):
        step()
    known.rate()
    assert Summary.objects.get().reviews == 7


def test_after_any_edits_ratings_are_as_if_fresh_and_every_opinion_has_a_node():
    chance = random.Random(7)
    for name in ("Lido", "Tasca"):
        place = known.restaurant(name, menu=[("Ramen", 9)])
        for _ in range(12):
            said = [known.Says(aspect, chance.randint(1, 5), aspect, "ramen") for aspect in chance.sample(SPOKEN_OF, 4)]
            known.review(place, "The ramen: " + " ".join(one.words for one in said), *said)
    known.rate()
    opinions = list(Opinion.objects.order_by("pk").values())

    @settings(max_examples=20)
    @given(st.lists(any_edit, min_size=4, max_size=10))
    def holds(sequence):
        with transaction.atomic():
            for edit in sequence:
                with suppress(Refused):
                    carry_out(edit)
            while stages.RATE.step():
                pass
            shape = edits.current()
            assert list(Opinion.objects.order_by("pk").values()) == opinions
            assert {*default_taxonomy().nodes} <= {*shape.tree.nodes, *shape.tree.aliases}
            assert {*shape.tree.aliases.values()} <= {*shape.tree.nodes}
            assert files.read(shape, as_file(shape)).shape == shape
            for place in Restaurant.objects.all():
                verdicts = [
                    Verdict(o["review_id"], o["aspect"], o["score"]) for o in opinions if o["restaurant_id"] == place.pk
                ]
                fresh = rate_tree(shape.tree, verdicts, Recency(), shape.judgements)
                stored = {row[0]: row[1:] for row in place.ratings.values_list("aspect", "weight", *RATING_FIELDS)}
                assert stored == {slug: (node.weight, *astuple(node.rating)) for slug, node in fresh.items()}
                assert fresh[ROOT].rating.reviews == 12
            edited = all_results()
            queue.rate_all_again()
            while stages.RATE.step():
                pass
            assert edited == all_results()
            transaction.set_rollback(True)

    holds()


def test_every_edit_can_be_undone_in_turn_and_treebeard_finds_the_tree_sound():
    before = edits.current()
    made = [
        make(*edit)
        for edit in [
            (partial(judged_at_random, seed=1), "food"),
            (changes.add, "dogs", "food", "Dogs"),
            (changes.add, "bowls", "dogs", "Bowls"),
            (changes.merge, "dish", "dogs"),
            (changes.move, "staff", "bowls"),
        ]
    ]
    assert not any(Aspect.objects.find_problems())
    for edit in reversed(made):
        edits.undo(edit)
    after = edits.current()
    assert (list(after.tree.nodes.items()), after.judgements) == (list(before.tree.nodes.items()), {})
    assert after.tree.aliases == {"dogs": "food", "bowls": "food"}
