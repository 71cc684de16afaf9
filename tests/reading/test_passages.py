from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.reading.passages import LONGEST_PASSAGE, cut_passages
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE
from ratings.reading.tokens import Vocabulary


@pytest.fixture(scope="module")
def tokenize():
    return Vocabulary(SHIPPED_MODEL / TOKENIZER_FILE).tokenize


@given(st.lists(st.tuples(st.sampled_from(["soup ", "okonomiyaki ", "a'", "!"]), st.integers(1, 250)), max_size=8))
def test_every_token_is_read_once_and_the_encoder_does_bounded_work(tokenize, sentences):
    tokens = tokenize("".join(word * count + ". " for word, count in sentences))
    passages = list(cut_passages(tokens))
    assert [n for passage in passages for n in range(passage.first, passage.end)] == list(range(len(tokens)))
    assert all(passage.end - passage.context <= LONGEST_PASSAGE for passage in passages)
    assert sum(passage.end - passage.context for passage in passages) <= 2 * len(tokens)


def test_a_passage_begins_with_whole_sentences_of_the_one_before(tokenize):
    text = "".join(f"Then course number {n} came to our table. " for n in range(60))
    tokens = tokenize(text)
    passages = list(cut_passages(tokens))
    assert len(passages) > 2
    for before, passage in pairwise(passages):
        assert before.first < passage.context < passage.first
        context = tokens.span(passage.context, passage.first).of(text)
        assert context.startswith("Then course")
        assert context.endswith("table.")


def test_an_endless_sentence_is_cut_between_words(tokenize):
    text = "okonomiyaki wasn't " * 200
    tokens = tokenize(text)
    for passage in cut_passages(tokens):
        assert set(tokens.span(passage.first, passage.end).of(text).split()) == {"okonomiyaki", "wasn't"}
