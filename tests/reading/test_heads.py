import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from ratings.reading.heads import Heads, LinearHead, SentenceAspect, TaughtReader


def fit(vectors, labels):
    model = LogisticRegression(C=10).fit(vectors, labels)
    return LinearHead(model.classes_.tolist(), model.coef_, model.intercept_)


def first_vectors(reader, texts, kind):
    return [getattr(read, kind)[0] for read in reader.read_with_vectors(texts)]


@pytest.mark.parametrize("classes", [2, 4])
def test_a_head_answers_as_scikit_learn_does(classes):
    vectors = np.random.default_rng(0).normal(size=(40, 6)).astype(np.float32)
    model = LogisticRegression().fit(vectors, np.arange(40) % classes)
    head = LinearHead(model.classes_.tolist(), model.coef_, model.intercept_)
    assert head.chances(vectors) == pytest.approx(model.predict_proba(vectors), abs=1e-5)


def test_no_heads_change_nothing(reader):
    texts = ["The soup was cold. Lovely staff, though!", "", "Muy buena comida"]
    assert TaughtReader(reader, Heads(), "taught").read(texts) == reader.read(texts)


def test_retrained_heads_replace_the_aspect_and_the_sentiment(reader):
    texts = ["The soup was cold.", "The fries were soggy.", "The waiter was rude.", "The host was unfriendly."]
    vectors = first_vectors(reader, texts, "opinion_vectors")
    heads = Heads(fit(vectors, ["kitchen", "kitchen", "manners", "manners"]), fit(vectors, [3, 3, 1, 1]))
    steak, barman, blank = TaughtReader(reader, heads, "taught").read(
        ["The steak was dry.", "The barman was rude.", ""]
    )
    assert [(opinion.aspect, opinion.sentiment) for opinion in steak.opinions] == [("kitchen", 3)]
    assert [(opinion.aspect, opinion.sentiment) for opinion in barman.opinions] == [("manners", 1)]
    assert 1 <= barman.opinions[0].score < 2
    assert blank.opinions == ()


def test_a_new_aspect_is_found_in_sentences(reader):
    dogs = ["They brought our dog a bowl.", "Dogs are welcome here.", "Our puppy got a treat.", "No dogs are allowed."]
    others = ["We had the soup.", "They brought us the bill.", "We came on a Friday.", "The steak was dry."]
    vectors = first_vectors(reader, dogs + others, "sentence_vectors")
    aspect = SentenceAspect(fit(vectors, [True] * 4 + [False] * 4), fit(vectors[:4], [4, 4, 4, 2]))
    text = "We came on a Monday. They gave our dog a treat."
    [reading] = TaughtReader(reader, Heads(new_aspects={"dogs": aspect}), "taught").read([text])
    found = [(o.sentence.of(text), o.sentiment) for o in reading.opinions if o.aspect == "dogs"]
    assert found == [("They gave our dog a treat.", 4)]
