"""A small site that has things to learn: reviews and labels that no shipped reader could have been trained on."""

from itertools import product

from ratings.models import Job, Proposal, Review
from ratings.pipeline import labels, queue, work
from ratings.pipeline.learning import jobs, new_aspects
from ratings.pipeline.taxonomy import changes, edits
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span
from tests.known_readings import Says, restaurant, review

TANKS = ["aquarium", "fish tank", "turtle pond", "big aquarium", "koi pond", "reef tank"]
VERDICTS = {"beautiful": 5, "amazing": 5, "nice": 4, "wonderful": 5, "disappointing": 2, "ugly": 2, "awful": 1}
OPENINGS = ["The {} was {}.", "I thought the {} was really {}.", "Their {} is {}."]

DISHES = ["curry", "soup", "biryani", "stew"]
SPICY = ["The {} was far too spicy for me.", "The {} was nice and spicy.", "Sadly the {} was not spicy at all."]
SPICY += ["The {} was so spicy that I cried.", "I loved how spicy the {} was."]
WARM = [
    "The {} arrived piping hot.",
    "It was a hot day, so we skipped the {}.",
    "The {} was no longer hot when it came.",
]
WARM += ["The room was too hot to enjoy the {}."]
PLAIN = ["The {} was good.", "We waited an hour for the {}.", "The waiter who brought the {} was rude."]


def finish():
    """Do all that is waiting, as a worker would."""
    while jobs.due():
        jobs.learn_next()
    assert not list(Job.objects.values_list("error", flat=True))
    assert not work.finish()


def add_reviews(place, texts):
    reviews = Review.objects.bulk_create(Review(restaurant=place, text=text) for text in texts)
    queue.enqueue([(one.pk, place.pk) for one in reviews])
    return reviews


def label_aquariums(aspect="families", sentiment=lambda right: right):
    """At this restaurant the fish are there for the children."""
    place = restaurant("The Deep End")
    parts = list(product(OPENINGS, TANKS, VERDICTS))
    reviews = add_reviews(place, [opening.format(tank, word) for opening, tank, word in parts])
    for one, (_, tank, word) in zip(reviews, parts, strict=True):
        target, words = (Span(one.text.index(part), one.text.index(part) + len(part)) for part in (tank, word))
        opinion = LabelledOpinion(aspect, sentiment(VERDICTS[word]), target, words)
        labels.accept(one, LabelledSentence(Span(0, len(one.text)), (opinion,)), "file", urgent=False)
    return place


def curry_house():
    place = restaurant("Chilli Lane")
    add_reviews(place, [sentence.format(dish) for sentence in SPICY + WARM + PLAIN for dish in DISHES])
    edits.make(lambda shape: changes.add(shape, "spiciness", "taste", "Spiciness"))
    finish()
    return place


def right_mark(text):
    if "spicy" not in text:
        return Proposal.Mark.NO
    return Proposal.Mark.PRAISE if "nice" in text or "loved" in text else Proposal.Mark.COMPLAINT


def teach_spiciness():
    new_aspects.describe("spiciness", ["spicy", "hot"], [])
    finish()
    for _ in range(2):
        new_aspects.mark("spiciness", {one.pk: right_mark(str(one)) for one in Proposal.objects.filter(mark=None)})
        finish()
    return new_aspects.latest("spiciness")


def wonder_about_robots():
    """Stored opinions that fit no aspect, among many that fit well."""
    place = restaurant("Tin Man")
    for number in range(6):
        text = f"The robot that brought table {number} its plates was hilarious."
        review(place, text, Says("others", 5, "robot"))
        review(place, f"Their karaoke was a riot on night {number}.", Says("music", 5, "karaoke", confidence=0.3))
        for _ in range(3):
            review(place, "The waiter was marvellous.", Says("staff", 5, "marvellous"))
    review(place, "The jukebox was odd.", Says("others", 2, "jukebox"))
    return place
