import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.reading.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Great food. ", "Slow service!!! ", "Why? ", "no idea"],
        ["Food: 5/5\n", "Service: 1/5\r\n\r\n", "Fine"],
        ["Mr. Lee seated us at 7 p.m. and it cost $12.50 vs. $9 next door."],
        ['He said "enjoy." ', "We did (mostly!) ", "Then we left."],
        ["It was... fine... ", "Then came dessert."],
        ["Loved the soup.", "The bread was stale."],
        ["1. Order the duck\n", "2. Skip the rice"],
        ["See example.com for the menu."],
    ],
)
def test_sentences_end_where_a_person_would_end_them(sentences):
    text = "".join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == [sentence.strip() for sentence in sentences]


@given(st.text("aB1.!?…\"') \n\t", max_size=40))
def test_sentences_hold_all_of_the_text_in_order(text):
    pieces = [span.of(text) for span in split_sentences(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)
