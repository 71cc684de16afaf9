import gzip
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.evaluation.passages import labelled_passage
from ratings.reading.paper.annotation import Names
from ratings.reading.paper.implicit import M2, Variant
from ratings.reading.paper.reader import PaperReader
from ratings.training.paper.counting import best_threshold, count_m2
from ratings.training.paper.dictionary import restaurant_counts
from tests.labelled_passages import passage, write_rows

PARTY = passage(
    "The restaurant was large enough to have a birthday party", ("restaurant", "large enough", "space", 4, "implicit")
)
PIZZA = passage("We had a large pizza", ("pizza", "large", "portion", 4, "dish", "implicit"))
SERVICE = [
    passage(f"The service was {word}", ("service", word, "service", sentiment))
    for sentiment, word in enumerate(("awful", "poor", "okay", "good", "superb"), 1)
]
NAMES = Names({"restaurant": "restaurant", "flavor": "taste", "waiter": "staff"}, {"restaurant"})


@pytest.fixture
def annotate(parse):
    return lambda row: NAMES.annotate(parse(row["text"]), labelled_passage(row).sentences[0].opinions)


def marks(one):
    def words(places):
        return " ".join(one.sentence.texts[place] for place in places)

    return [(words(thing.places), thing.aspect) for thing in one.explicit], [(words(p), a) for p, a in one.implicit]


def test_labels_become_the_papers_annotation(annotate):
    row = passage(
        "Pizza was small in that big restaurant",
        ("Pizza", "small", "portion", 2, "dish", "implicit"),
        ("restaurant", "big", "space", 4, "implicit"),
    )
    explicit, implicit = marks(annotate(row))
    assert explicit == [("pizza", "dish"), ("restaurant", "restaurant")]
    assert implicit == [("small", "portion"), ("big", "space")]


def test_an_aspect_named_in_the_opinion_or_left_unjudged_is_explicit(annotate):
    row = passage("The ramen at this restaurant has great flavor", ("ramen", "great flavor", "taste", 5, "dish"))
    assert marks(annotate(row)) == ([("ramen", "dish"), ("restaurant", "restaurant"), ("flavor", "taste")], [])


def test_both_large_things_are_kept_under_their_opinion_word(annotate):
    m2 = count_m2([annotate(PARTY), annotate(PIZZA)] * 2 + [annotate(passage("That is enough"))] * 4)
    assert m2.candidates == {"large": {"space": 2, "portion": 2}}
    assert (m2.together["portion"]["<dish>"], m2.together["space"]["large"], m2.frequencies["large"]) == (2, 2, 4)
    assert "<dish>" not in m2.together["space"]


def test_the_search_stops_at_the_first_threshold_that_leaves_the_wrong_answer_out(annotate):
    m2 = M2({"large": {"portion": 1, "space": 1}}, {"portion": {"a": 1}, "space": {}}, {"a": 1}, {})
    # The scores are 1/5 for the right answer and 1/8 for the wrong one.
    annotated = [annotate(PIZZA), annotate(passage("We came here with a large group today"))]
    assert best_threshold(m2, annotated, Variant.UNVERIFIED) == 0.13


def test_the_dictionary_leaves_out_rare_words_and_common_slips():
    reviews = ["delicious ramen " * 300, "delicous ramens " * 5, "zzyzx"]
    assert restaurant_counts(reviews, {"pho"}, ["pho"]) == {"pho": 1, "delicious": 300, "ramen": 300, "ramens": 5}


def train(folder, rows):
    write_rows(folder / "labelled/eatery/train.jsonl", rows)
    call_command("train", folder, "--only", "paper", "--output", folder / "model", stdout=StringIO())
    return PaperReader(folder / "model")


def test_train_builds_a_reader_and_never_looks_at_held_out_reviews(paper, tmp_path):
    write_rows(tmp_path / "labelled/eatery/test.jsonl", [{"restaurant_id": "held"}])
    for place, words in {"rome": {"free": "supplini", "held": "trapizzino"}, "portland": {"any": "jojos"}}.items():
        (tmp_path / "places" / place).mkdir(parents=True)
        lines = (json.dumps({"restaurant_id": owner, "text": f"{word} " * 9}) for owner, word in words.items())
        (tmp_path / "places" / place / "reviews.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    named = passage("The restaurant was good", ("restaurant", "good", "restaurant", 4))
    trained = train(tmp_path, [PARTY, PIZZA, named, *SERVICE] * 8)

    [reading] = trained.read(["We had a large pizza. The service was awful"])
    assert [(one.aspect, one.sentiment) for one in reading.opinions] == [("portion", 4), ("service", 1)]
    assert {"supplini", "trapizzino", "jojos"} & set(trained.model.dictionary.restaurant) == {"supplini"}
    assert trained.version != paper.version


def test_too_few_labels_are_refused(paper, tmp_path):
    with pytest.raises(CommandError, match="all five sentiments"):
        train(tmp_path, [PIZZA])
    assert not (tmp_path / "model").exists()
