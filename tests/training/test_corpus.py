import gzip
import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from ratings.reading.results import Span
from ratings.training.corpus import ASPECTS, PRICE, SEMEVAL_TOPICS, cebab_example, load_memd, memd_example
from ratings.training.examples import NEGATIVE, POSITIVE, Example, Label
from ratings.training.noise import join_some, roughen
from ratings.training.unlabelled import HELD_OUT, cut_anew, load_reviews


def memd_row(text):
    target, words = {"from": 1, "to": 3}, {"from": 4, "to": 5}
    quadruple = {"aspect": target, "opinion": words, "category": "Food#Prices", "sentiment": "NEG"}
    return {"raw_words": text, "quadruples": [quadruple]}


def test_semevals_topics_share_out_all_of_our_aspects():
    assert sorted(aspect for topic in SEMEVAL_TOPICS for aspect in topic) == ASPECTS


def test_a_coarse_label_allows_several_of_ours():
    example = memd_example(memd_row("The fish pie is dear ."))
    [label] = example.labels
    assert (label.target.of(example.text), label.words.of(example.text)) == ("fish pie", "dear")
    assert (label.aspects, label.sentiments) == (PRICE, {1, 2})
    assert {topic.aspects: topic.verdicts for topic in example.topics if topic.verdicts} == {PRICE: (NEGATIVE,)}


def test_unknown_means_silence_and_no_majority_means_no_label():
    majorities = {"food": "Positive", "noise": "unknown", "service": "no majority", "ambiance": ""}
    row = {"description": "Fine soup."} | {f"{name}_aspect_majority": value for name, value in majorities.items()}
    food, noise = cebab_example(row).topics
    assert ("taste" in food.aspects, food.verdicts) == (True, (POSITIVE,))
    assert (noise.aspects, noise.verdicts) == ({"noise"}, ())


def test_a_text_that_is_also_in_a_test_set_is_not_trained_on(tmp_path):
    (tmp_path / "memd").mkdir()
    splits = {
        "Train": ["The fish pie is dear .", "The pea soup is dear ."],
        "Dev": [],
        "Test": ["the fish pie is dear!"],
    }
    for split, texts in splits.items():
        (tmp_path / "memd" / f"{split}.json").write_text(json.dumps([memd_row(text) for text in texts]))
    assert [example.text for example in load_memd(tmp_path)] == ["The pea soup is dear ."]


def test_no_review_of_a_scored_restaurant_goes_to_the_teacher(tmp_path):
    for number, name in enumerate(HELD_OUT):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps({"restaurant_id": f"r{number}"}))
    rows = [{"restaurant_id": f"r{number}", "text": f"Review {number}", "stars": None} for number in range(5)]
    (tmp_path / "reviews.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    assert [review["text"] for review in load_reviews([tmp_path], tmp_path)] == ["Review 4"]


@given(
    st.lists(st.sampled_from(["The soup was cold.", "Why?", "We waited " + "and waited " * 30 + "on."])), st.integers()
)
def test_cutting_a_review_anew_keeps_every_sentence_whole_and_once(sentences, seed):
    passages = [passage.text for passage in cut_anew(" ".join(sentences), Random(seed))]
    assert " ".join(passages) == " ".join(sentences)
    assert all(passage[0].isupper() and passage[-1] in ".?" for passage in passages)


@given(st.integers())
def test_labels_stay_on_their_words_through_joining_and_noise(seed):
    label = Label(Span(4, 7), Span(28, 32), frozenset({"cooking"}), frozenset({2}))
    random = Random(seed)
    joined = list(join_some([Example("The pie, honestly speaking, cold, wasn't it?", (label,))] * 8, random))
    examples = [roughen(example, random) for example in joined]
    quotes = [(x.target.of(e.text).lower(), x.words.of(e.text).lower()) for e in examples for x in e.labels]
    assert quotes == [("pie", "cold")] * 8
