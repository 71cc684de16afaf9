import io
import json
import re

import pytest
from django.core.management import call_command

from ratings.models import Aspect, AspectRating, NewAspect, Opinion, Proposal, Review, Suggestion, Taught
from ratings.pipeline import labels
from ratings.pipeline.learning import jobs, new_aspects, switching
from ratings.pipeline.learning.live import live_reader
from ratings.pipeline.taxonomy.shapes import Refused
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.neural import load_reader
from ratings.reading.results import Span
from tests.teaching import curry_house, finish, teach_spiciness, wonder_about_robots

pytestmark = pytest.mark.django_db


def spiciness(text):
    return [one for one in live_reader().read([text])[0].opinions if one.aspect == "spiciness"]


def test_twenty_marks_make_an_aspect_that_is_rated_and_leaves_the_others_alone():
    place = curry_house()
    model = teach_spiciness()
    assert (model.labels, new_aspects.is_ready(model)) == (20, True)
    assert not spiciness("The noodles were too spicy.")

    switching.switch_on(model)
    finish()
    assert AspectRating.objects.get(restaurant=place, aspect="spiciness").reviews == 20
    text = "😋 Lovely staff. The noodles were far too spicy."
    [found] = spiciness(text)
    assert (found.sentence.of(text), found.sentiment < 3) == ("The noodles were far too spicy.", True)
    assert not spiciness("The noodles arrived piping hot.")
    texts = [text, "", "La soupe était trop épicée pour moi, mais le service était très agréable."]
    for taught, shipped in zip(live_reader().read(texts), load_reader().read(texts), strict=True):
        assert tuple(one for one in taught.opinions if one.aspect != "spiciness") == shipped.opinions

    # An upgrade brings other vectors: the marks are learnt again, and the aspect stays on.
    Taught.objects.update(base="minilm-earlier.1")
    finish()
    assert spiciness(text)

    switching.roll_back(Taught.objects.live().get())
    finish()
    assert not Opinion.objects.filter(aspect="spiciness").exists()
    assert Proposal.objects.exclude(mark=None).count() == 20


def test_sentences_alone_are_enough_to_start_from():
    curry_house()
    new_aspects.describe("spiciness", [], ["Everything here is really spicy."])
    finish()
    assert new_aspects.latest("spiciness").report["cues"] == ["spicy"]
    assert sum("spicy" in str(one) for one in Proposal.objects.all()) >= 5


def test_words_that_no_review_uses_leave_nothing_to_switch_on():
    curry_house()
    new_aspects.describe("spiciness", ["100% (xyzzy"], [])
    finish()
    assert not Proposal.objects.exists()
    assert not new_aspects.is_ready(new_aspects.latest("spiciness"))


def test_annotators_teach_it_by_naming_it_or_passing_it_over():
    def label(words, aspect):
        for review in Review.objects.filter(text__contains=words):
            whole = Span(0, len(review.text))
            labels.accept(review, LabelledSentence(whole, (LabelledOpinion(aspect, 2, words=whole),)), "crowd")

    curry_house()
    label("not spicy", "taste")  # too early to count as a no
    new_aspects.describe("spiciness", ["spicy", "hot"], [])
    label("too spicy", "spiciness")
    label("no longer hot", "cooking")
    label("waited", "speed")  # it has no cue, so it says little
    finish()
    model = new_aspects.latest("spiciness")
    assert (model.labels, model.report["yeses"]) == (8, 4)


def test_evaluate_scores_the_live_reader_beside_the_shipped_one(tmp_path):
    curry_house()
    switching.switch_on(teach_spiciness())
    text = "The noodles were far too spicy."
    label = LabelledOpinion("spiciness", 2, words=Span(17, 30)).as_json() | {"sentence": [0, len(text)]}
    (file := tmp_path / "labels.jsonl").write_text(
        json.dumps({"text": text, "sentences": [[0, 31]], "labels": [label]})
    )
    call_command("evaluate", file, "--live", stdout=(printed := io.StringIO()))
    shipped, live = re.findall(r"(\d\.\d{3}) \(", re.search("aspect F1.*", printed.getvalue())[0])
    assert float(shipped) == 0 < float(live)


def test_suggestions_come_from_opinions_that_fit_badly_and_are_settled_once():
    wonder_about_robots()
    jobs.ask("suggest")
    finish()
    karaoke, robot = Suggestion.objects.order_by("name")
    assert (robot.name, robot.parent, robot.reviews, len(robot.examples)) == ("Robot", "others", 6, 3)
    assert (karaoke.name, karaoke.parent) == ("Karaoke", "ambience")

    with pytest.raises(Refused, match="is taken"):
        new_aspects.accept(robot, "Taste", "service")
    assert new_aspects.accept(robot, "Robot waiters", "service") == "robot-waiters"
    with pytest.raises(Refused, match="dealt with already"):
        new_aspects.accept(robot, "Robots", "service")
    new_aspects.dismiss(karaoke)
    jobs.ask("suggest")
    finish()
    assert Aspect.objects.taxonomy().nodes["robot-waiters"].parent == "service"
    assert NewAspect.objects.get().cues == ["robot"]
    assert not Suggestion.objects.filter(state="open").exists()
