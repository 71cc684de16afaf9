from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.crowd.voting import vote, weight_of
from tests.annotation.simulated_crowd import labelled_sentences, simulate

NEWCOMER = weight_of(0, 0)


def outcome(*ballots):
    result = vote([frozenset(claims) for claims, _ in ballots], [weight for _, weight in ballots])
    return "".join(sorted(result.claims)), result.sure


def test_weight_is_the_log_odds_of_being_right_and_never_negative():
    assert weight_of(0, 0) == pytest.approx(log(7 / 3))
    assert weight_of(6.9, 7) == pytest.approx(log(9))
    assert weight_of(0, 10) == 0
    assert weight_of(1000, 1000) == 3


def test_two_newcomers_who_agree_are_enough_but_two_against_one_are_not():
    assert outcome(("a", NEWCOMER), ("a", NEWCOMER)) == ("a", True)
    assert outcome(("a", NEWCOMER), ("a", NEWCOMER), ("b", NEWCOMER)) == ("a", False)


def test_two_reliable_annotators_outvote_three_poor_ones():
    assert outcome(("a", 2), ("a", 2), ("b", 0.3), ("b", 0.3), ("b", 0.3)) == ("a", True)


def test_each_claim_is_voted_on_alone():
    assert outcome(("a", 2), ("ab", 2), ("ac", 2)) == ("a", True)


def test_three_different_answers_do_not_come_to_nothing():
    assert outcome(("a", 2), ("b", 2), ("c", 2)) == ("", False)


@given(st.lists(st.tuples(st.frozensets(st.sampled_from("abc")), st.floats(0, 3)), max_size=6))
def test_nothing_is_accepted_on_one_voice(ballots):
    claims, sure = outcome(*ballots)
    heard = [answer for answer, weight in ballots if weight > 0]
    if sure:
        assert len(heard) > 1
        assert all(sum(claim in answer for answer in heard) > 1 for claim in claims)


@pytest.mark.parametrize("quorum", [3, 5])
def test_a_crowd_that_is_one_third_bad_still_gives_right_labels(shared_data, quorum):
    result = simulate(labelled_sentences(shared_data / "labelled/eatery/test.jsonl"), quorum)
    assert result.accepted > 0.8
    assert result.accepted_right >= 0.95
    assert result.merged > result.majority + 0.1
    assert quorum < 5 or result.merged >= 0.95
