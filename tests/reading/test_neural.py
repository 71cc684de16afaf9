import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.reading.results import Reading
from ratings.reading.shipped import shipped_version
from ratings.taxonomy import default_taxonomy

FILLER = "We walked over from the station at about seven and hung our coats by the door. "
REVIEWS = [
    "The gnocchi were wonderful but the music was far too loud.",
    "Rude host, dirty tables. Never again!",
    FILLER * 20 + "The cheesecake was delicious.",
    "",
]
PIECES = [
    "the",
    "soup",
    "was",
    "cold",
    "wasn't",
    "great",
    "service",
    "Café",
    "İ",
    "ß",
    "e\u0301",
    "😍",
    "👩‍🍳",
    "麺",
    "5/5",
]
GAPS = [" ", " ", " ", "", ". ", "\n", "! ", ", ", "\0", "\ud83d", "\u200b", "\x1b", "\u2028", "\x85", "[SEP]", "'"]
messy_texts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join), max_size=40).map("".join)


def quoted(text, reading):
    return {(o.target and o.target.of(text), o.aspect, o.sentiment > 3) for o in reading.opinions}


def test_an_opinion_has_its_words_target_aspect_and_sentiment(read):
    text = "We came for lunch. The noodles were too salty."
    reading = read(text)
    [opinion] = reading.opinions
    assert (opinion.target.of(text), opinion.words.of(text)) == ("noodles", "too salty")
    assert (opinion.aspect, opinion.sentiment, opinion.implicit) == ("taste", 2, True)
    assert opinion.sentence.of(text) == "The noodles were too salty."
    assert opinion.score < 2.5
    assert opinion.confidence > 0.7
    assert [mention.span for mention in reading.mentions] == [opinion.target]


def test_a_named_aspect_is_explicit(read):
    [opinion] = read("The portions were generous.").opinions
    assert (opinion.aspect, opinion.implicit) == ("portion", False)


@pytest.mark.parametrize("prefix", ["😍😍👩‍🍳 ", "İİİ ﬁne e\u0301e\u0301. ", "\0\0\ud83d ", "\r\n\r\n\t"])
def test_offsets_count_characters_of_the_text_as_given(read, prefix):
    text = prefix + "The tiramisu was delicious."
    assert ("tiramisu", "taste", True) in quoted(text, read(text))


def test_an_emoji_does_not_hide_the_word_before_it(read):
    text = "The tiramisu😍 was delicious😍"
    assert ("tiramisu", "taste", True) in quoted(text, read(text))


@pytest.mark.parametrize("filler", [FILLER, FILLER.replace(".", "").lower(), "x" * 500 + " "])
def test_the_end_of_a_long_review_is_read(read, filler):
    text = filler * 40 + "the cheesecake was delicious"
    assert ("cheesecake", "taste", True) in quoted(text, read(text))


@pytest.mark.parametrize("padding", range(0, 20, 2))
def test_a_verdict_finds_its_dish_across_the_cut_between_passages(read, padding):
    text = FILLER * 10 + "Well. " * (padding // 2) + "I ordered the lamb curry. It was very bland."
    reading = read(text)
    assert ("lamb curry", "taste", False) in quoted(text, reading)
    assert [mention.span.of(text) for mention in reading.mentions] == ["lamb curry"]


def test_a_reading_does_not_depend_on_its_neighbours(reader, read):
    alone = [read(text) for text in REVIEWS]
    assert reader.read(REVIEWS) == alone
    assert reader.read(REVIEWS[::-1]) == alone[::-1]


def test_threads_can_share_the_reader(reader, read):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, REVIEWS * 5)) == reader.read(REVIEWS) * 5


def test_other_languages_are_named_and_not_read(read):
    assert read("Le service était lent et la soupe était froide, nous ne reviendrons pas.") == Reading("fr")


@pytest.mark.parametrize("text", ["", " \n "])
def test_a_blank_text_has_no_language(read, text):
    assert read(text) == Reading("")


@given(messy_texts | st.text(max_size=60))
def test_any_text_gives_a_well_formed_reading(read, text):
    reading = read(text)
    for opinion in reading.opinions:
        assert (
            0 <= opinion.sentence.start <= opinion.words.start < opinion.words.end <= opinion.sentence.end <= len(text)
        )
        assert opinion.target is None or 0 <= opinion.target.start < opinion.target.end <= len(text)
        assert opinion.aspect in default_taxonomy().nodes
        assert opinion.sentiment in range(1, 6)
        assert 1 <= opinion.score <= 5
        assert 0 <= opinion.confidence <= 1
    verdicts = [(opinion.sentence, opinion.target, opinion.aspect) for opinion in reading.opinions]
    assert len(set(verdicts)) == len(verdicts)
    edges = [edge for mention in reading.mentions for edge in mention.span]
    assert edges == sorted(edges)
    assert all(m.sentence.start <= m.span.start < m.span.end <= m.sentence.end for m in reading.mentions)


def test_vectors_come_with_the_same_reading(reader):
    for read, reading in zip(reader.read_with_vectors(REVIEWS), reader.read(REVIEWS), strict=True):
        assert read.reading == reading
        assert read.opinion_vectors.shape == (len(reading.opinions), 384)
        assert read.sentence_vectors.shape == (len(read.sentences), 384)
        assert np.linalg.norm(read.sentence_vectors, axis=1).all()


def test_the_reader_knows_every_default_aspect(reader):
    assert set(reader.aspects) == set(default_taxonomy().nodes)


def test_the_version_is_known_without_loading_the_model(reader):
    script = "import sys, ratings.reading.shipped as s; print(s.shipped_version(), 'onnxruntime' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == [reader.version, "False"]
    assert shipped_version() == reader.version
