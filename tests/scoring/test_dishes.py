import pytest

from ratings.scoring.dishes import Named, rate_categories, rate_dishes
from ratings.scoring.tree import Verdict
from ratings.scoring.votes import Recency
from ratings.taxonomy import default_taxonomy

SHOYU, MISO = 1, 2


def ramen(review, dish, /, **scores):
    return Named(review, dish, "ramen", [Verdict(review, aspect, score) for aspect, score in scores.items()])


def test_a_dishs_vote_covers_all_that_the_review_says_of_it():
    mentions = [ramen(1, SHOYU, taste=5, portion=2), ramen(1, SHOYU, dish=5), ramen(2, SHOYU, taste=2)]
    rated = rate_dishes(default_taxonomy(), mentions, Recency())
    assert {aspect: r.rating.mean for (_, aspect), r in rated.items()} == {"": 3, "taste": 3.5, "portion": 2}


def test_a_bare_mention_is_popularity_and_no_vote():
    rated = rate_dishes(default_taxonomy(), [ramen(1, SHOYU), ramen(1, SHOYU), ramen(2, SHOYU, dish=5)], Recency())
    assert (rated[SHOYU, ""].popularity, rated[SHOYU, ""].rating.reviews, rated[SHOYU, ""].rating.mean) == (2, 1, 5)


def test_a_category_pools_its_dishes_and_bare_names_with_one_vote_for_each_review():
    mentions = [ramen(1, SHOYU, dish=5), ramen(1, MISO, dish=3), ramen(2, None, dish=1), ramen(3, MISO, dish=4)]
    rated = rate_categories(mentions, Recency())
    assert (rated["ramen", True].rating.mean, rated["ramen", True].popularity) == pytest.approx((3, 3))
    assert (rated["ramen", False].rating.mean, rated["ramen", False].popularity) == (1, 1)
