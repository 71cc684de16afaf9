from random import Random

from annotation.crowd.priority import pick


def test_the_random_share_is_fair_and_holds_at_the_head_of_the_queue():
    picks = pick(range(10_000), {n: n / 10_000 for n in range(5_000, 10_000)}, 2_000, 0.2, Random(1))
    drawn = [one.subject for one in picks if one.at_random]
    assert len({one.subject for one in picks}) == 2_000
    assert len(drawn) == 400
    assert 170 < sum(subject < 5_000 for subject in drawn) < 230
    assert 70 < sum(one.at_random for one in sorted(picks, key=lambda one: -one.worth)[:500]) < 130
