from functools import cache
from random import Random

from ratings.reading.results import Span
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE
from ratings.reading.tokens import Vocabulary
from ratings.training.batches import make_batches
from ratings.training.examples import Example, Label

SOUP = Example(
    "The pea soup was too cold.",
    (Label(Span(4, 12), Span(17, 25), frozenset({"cooking"}), frozenset({2}), dish=True, implicit=True),),
)


@cache
def vocabulary():
    return Vocabulary(SHIPPED_MODEL / TOKENIZER_FILE)


def arrays_of(*examples):
    [arrays] = make_batches(examples, vocabulary(), 1, Random(0))
    return arrays
