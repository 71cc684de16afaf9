from datetime import date, timedelta
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.tree import Verdict, rate_tree
from ratings.scoring.votes import Recency
from ratings.taxonomy import Taxonomy, default_taxonomy

TREE = default_taxonomy()
UNDATED = Recency()

reviews = st.integers(0, 30)
verdicts = st.lists(st.builds(Verdict, reviews, st.sampled_from(list(TREE.nodes)), st.floats(1, 5)), max_size=80)
dates = st.dictionaries(reviews, st.none() | st.dates(date(1990, 1, 1), date(2026, 1, 1)), min_size=20)


def one_each(**scores):
    """Each score is a review of its own."""
    ids = count()
    return [Verdict(next(ids), aspect, score) for aspect, some in scores.items() for score in some]


def test_counts_in_the_proportions_of_the_papers_table_6_give_its_weights():
    table = {"food": 5734, "service": 2534, "ambience": 308, "offers": 48, "worthiness": 135, "others": 296}
    said = one_each(restaurant=[5] * 943, **{aspect: [3] * n for aspect, n in table.items()})
    rated = rate_tree(TREE, said, UNDATED)
    assert [rated[aspect].weight for aspect in table] == pytest.approx([n / 10_000 for n in table.values()], abs=2e-4)
    assert rated["restaurant"].rating.mean == pytest.approx(3 + 2 * 0.0943, abs=2e-4)
    assert rated["restaurant"].consistency == 0


def test_a_parent_is_the_weighted_mean_of_its_own_votes_and_its_children():
    rated = rate_tree(TREE, one_each(service=[5], speed=[1, 2, 3], staff=[4, 4]), UNDATED)
    assert rated["service"].rating.mean == pytest.approx(5 / 6 + 2 * 3 / 6 + 4 * 2 / 6)
    assert rated["speed"].weight == pytest.approx(1 / 2)


def test_a_long_rant_votes_once_per_aspect():
    said = [Verdict(0, "speed", 1)] * 20 + [Verdict(1, "speed", 4), Verdict(2, "speed", 4)]
    assert rate_tree(TREE, said, UNDATED)["speed"].rating.mean == pytest.approx(3)


def test_a_rant_on_many_aspects_is_one_witness():
    rant = [Verdict(0, aspect, 1) for aspect in TREE.children["service"][1:]]
    rating = rate_tree(TREE, [*rant, Verdict(1, "staff", 5)], UNDATED)["service"].rating
    assert (rating.mean, rating.reviews) == pytest.approx((3, 2))


def test_votes_too_few_for_a_score_still_feed_the_parent_without_the_imaginary_reviews():
    rated = rate_tree(TREE, one_each(taste=[5, 5], portion=[5]), UNDATED)
    assert rated["taste"].rating.score is None
    assert [rated[slug].rating.score for slug in ("dish", "food", "restaurant")] == pytest.approx([21 / 5] * 3)


def test_food_safety_feeds_its_parent_and_has_no_score():
    rated = rate_tree(TREE, one_each(**{"food-safety": [1] * 5, "food": [5] * 5}), UNDATED)
    assert rated["food-safety"].rating.score is None
    assert rated["food"].rating.mean == pytest.approx(3)


def test_an_admins_weights_apply_but_one_vote_cannot_carry_a_branch():
    judgements = {"drinks": {("drinks-price", "drinks"): 4, ("drinks-price", "drinks-choice"): 4}}
    rated = rate_tree(TREE, one_each(**{"drinks-price": [1], "drinks-choice": [5] * 30}), UNDATED, judgements)
    price, choice = 4 * 1 / 11, 1 * 30 / 40
    assert rated["drinks-price"].weight == pytest.approx(price / (price + choice))
    assert rated["drinks"].rating.mean == pytest.approx((price + 5 * choice) / (price + choice))


def test_opinions_on_a_merged_aspect_count_where_it_went():
    merged = Taxonomy({s: n for s, n in TREE.nodes.items() if s != "music"}, aliases={"music": "noise"})
    assert rate_tree(merged, one_each(music=[1], noise=[4, 4]), UNDATED)["noise"].rating.mean == pytest.approx(3)


@given(verdicts, dates, st.randoms())
def test_order_changes_nothing_to_the_last_bit(said, dates, random):
    shuffled = random.sample(said, len(said))
    assert rate_tree(TREE, shuffled, Recency(dates)) == rate_tree(TREE, said, Recency(dates))


@given(verdicts, dates, st.integers(1, 20_000))
def test_the_passing_of_time_changes_nothing(said, dates, days):
    later = {review: day and day + timedelta(days) for review, day in dates.items()}
    assert rate_tree(TREE, said, Recency(later)) == rate_tree(TREE, said, Recency(dates))


@given(verdicts, dates)
def test_exactly_the_aspects_spoken_of_are_rated_within_their_votes(said, dates):
    rated = rate_tree(TREE, said, Recency(dates))
    assert set(rated) == {slug for verdict in said for slug in TREE.lineage(verdict.aspect)}
    for slug in rated.keys() - {"food-safety"}:
        rating = rated[slug].rating
        under = [verdict for verdict in said if slug in TREE.lineage(verdict.aspect)]
        assert rating.reviews == len({verdict.review for verdict in under})
        assert min(v.score for v in under) - 1e-9 <= rating.mean <= max(v.score for v in under) + 1e-9
        assert rating.score is None if rating.reviews < 3 else 1 <= rating.low < rating.score < rating.high <= 5
        assert sum(rated[child].weight for child in TREE.children[slug] if child in rated) <= 1 + 1e-9


@given(verdicts.filter(bool), dates)
def test_a_kinder_opinion_never_lowers_a_mean(said, dates):
    before = rate_tree(TREE, said, Recency(dates))
    after = rate_tree(TREE, [said[0]._replace(score=5), *said[1:]], Recency(dates))
    assert all(after[s].rating.mean >= before[s].rating.mean - 1e-9 for s in before.keys() - {"food-safety"})
