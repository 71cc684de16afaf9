from functools import cache
from random import Random

from tokenizers import Tokenizer, models, pre_tokenizers, processors

from ratings.reading.results import Span
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE
from ratings.reading.tokens import Vocabulary
from ratings.training.batches import make_batches
from ratings.training.examples import Example, Label
from ratings.training.pieces import TeacherVocabulary

SOUP = Example(
    "The pea soup was too cold.",
    (Label(Span(4, 12), Span(17, 25), frozenset({"cooking"}), frozenset({2}), dish=True, implicit=True),),
)


@cache
def vocabulary():
    return Vocabulary(SHIPPED_MODEL / TOKENIZER_FILE)


def letters(folder):
    """A teacher's vocabulary of RoBERTa's kind, with a piece for each byte."""
    pieces = ["<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({piece: number for number, piece in enumerate(pieces)}, []))
    tokenizer.add_special_tokens(pieces[:2])
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0), add_prefix_space=False)
    tokenizer.save(str(folder / "letters.json"))
    return TeacherVocabulary(folder / "letters.json")


def arrays_of(*examples, teacher=None):
    [arrays] = make_batches(examples, vocabulary(), teacher, 1, Random(0))
    return arrays
