"""Retraining on 500 labels, as the site's worker does it, and what the gate makes of good and bad labels.

    python benchmarks/retraining.py DATA

DATA holds labelled/. Each trial has a new, empty site. "Unseen" is 1,000 other labels from the same place, which
neither the fitting nor the gate has seen. No test file is used.
"""

import argparse
import json
import random
import time
from dataclasses import replace
from pathlib import Path

import temporary_site  # noqa: F401

# isort: split

from django.db import transaction
from hotel_labels import hotel_rows

from ratings.dishes.matchers import load_matcher
from ratings.evaluation.links import read_labelled_menus
from ratings.learning import gate
from ratings.learning.examples import LabelledReview, verdicts
from ratings.learning.matcher_trial import try_matcher
from ratings.learning.reader_trial import read_all, tallies
from ratings.models import Restaurant, Review, Taught
from ratings.pipeline import labels
from ratings.pipeline.learning import jobs
from ratings.pipeline.learning.live import live_reader
from ratings.reading.neural import load_reader
from ratings.taxonomy import default_taxonomy

LABELS = 500
TREE = default_taxonomy()


def first(reviews, wanted):
    taken = []
    for review in reviews:
        if wanted > 0 and (count := len(verdicts(review.sentences))):
            taken.append(review)
            wanted -= count
    return taken


def changed(reviews, change):
    """`change` gives each label anew, or None to leave its sentence out."""

    def sentences(review):
        for sentence in review.sentences:
            if None not in (opinions := tuple(one if one.bare else change(one) for one in sentence.opinions)):
                yield replace(sentence, opinions=opinions)

    return [replace(review, sentences=list(sentences(review))) for review in reviews]


def spoilt(reviews):
    chance, aspects = random.Random(0), list(TREE.nodes)
    shuffled = dict(zip(aspects, chance.sample(aspects, len(aspects)), strict=True))
    ways = {
        "at random": lambda one: replace(one, aspect=chance.choice(aspects), sentiment=chance.randint(1, 5)),
        "signs swapped": lambda one: replace(one, sentiment=6 - one.sentiment),
        "aspects swapped": lambda one: replace(one, aspect=shuffled[one.aspect]),
        "all made praise": lambda one: replace(one, sentiment=5),
        "all one higher": lambda one: replace(one, sentiment=min(5, one.sentiment + 1)),
        "only the praise": lambda one: one if one.sentiment > 3 else None,
    }
    return {name: changed(reviews, change) for name, change in ways.items()}


@transaction.atomic
def trial(name, reviews):
    place = Restaurant.objects.create(name="Trial", slug="trial")
    taught = first(reviews, LABELS)
    for labelled in taught:
        review = Review.objects.create(restaurant=place, text=labelled.text)
        for sentence in labelled.sentences:
            labels.accept(review, sentence, "file", urgent=False)
    began, began_cpu = time.monotonic(), time.process_time()
    jobs.ask("reader")
    jobs.learn_next()
    took = f"{time.monotonic() - began:.1f} s, {time.process_time() - began_cpu:.1f} s of CPU"
    model = Taught.objects.get()
    print(f"{name}: {model.labels} labels, {model.state} ({took})")
    show(model.report["objections"], [gate.Figure(**figure) for figure in model.report["figures"]])
    if model.state == Taught.State.LIVE:
        unseen = read_all(load_reader(), first(reviews[: reviews.index(taught[-1]) : -1], 2 * LABELS))
        before, after = (gate.total(tallies(unseen, model, TREE)) for model in (None, live_reader().correction))
        show([], gate.compare("Unseen", "Aspect and sign", before, after))
    transaction.set_rollback(True)


def show(objections, figures):
    for figure in figures:
        print(f"    {figure.on}, {figure.name}: {figure.before:.4g} > {figure.after:.4g}")
    for objection in objections:
        print(f"    {objection}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    labelled = parser.parse_args().data / "labelled"
    print(load_reader().version)
    trial("hotels", [LabelledReview.from_row(row) for row in hotel_rows(labelled / "fsqp" / "all.txt")])
    rows = (labelled / "eatery" / "dev.jsonl").read_bytes().splitlines()
    restaurants = [LabelledReview.from_row(json.loads(row)) for row in rows]
    trial("restaurants", restaurants)
    for name, reviews in spoilt(restaurants).items():
        trial(f"restaurants, {name}", reviews)
    links = try_matcher(read_labelled_menus(labelled / "menu_matches" / "dev.jsonl"), load_matcher())
    print(f"menu links: {links.labels} labels, {'turned down' if links.objections else 'live'}")
    show(links.objections, links.figures)


if __name__ == "__main__":
    main()
