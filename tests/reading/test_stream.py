import time
from itertools import count, islice

import pytest

from ratings.reading.stream import AHEAD_PER_CORE, BATCH, cores, on_every_core


def test_results_keep_their_order_when_the_first_is_slowest():
    def work(numbers):
        time.sleep(0.02 * (0 in numbers))
        return [-number for number in numbers]

    assert list(on_every_core(work, range(100))) == [-number for number in range(100)]


def test_an_endless_input_is_taken_only_a_little_ahead():
    numbers = count()
    assert list(islice(on_every_core(list, numbers), 3)) == [0, 1, 2]
    assert next(numbers) <= BATCH * (1 + AHEAD_PER_CORE * cores())


def test_the_results_before_a_broken_input_are_not_lost():
    def broken():
        yield from range(5)
        raise OSError("cut short")

    results = on_every_core(list, broken())
    assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    with pytest.raises(OSError, match="cut short"):
        next(results)
