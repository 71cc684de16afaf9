"""Teaches a site of Hyderabad's reviews "Spiciness" from twenty marks, and scores it against a search for its words.

    python benchmarks/new_aspect.py DATA

DATA holds places/ and labelled/. spiciness_labels.csv is model-labelled: a sentence counts if it says how hot with
chilli or spice the food is or should be; names of dishes, temperature and seasoning do not. The `test` sentences were
labelled before the finder was written, and come from a third of the restaurants, which the site never sees. There are
two strata: 220 of the 794 sentences that hold any word to do with heat or spice, and 150 of the other 14,375.
`stands_for` undoes that.

The `mark` rows answer what the site proposed. Another reader proposes other sentences: the script prints those that
have no answer, and stops. Add a row for each, with 0 for no or else the sentiment (2, 3 or 4).
"""

import argparse
import csv
import gzip
import json
import sys
import time
import zlib
from pathlib import Path

import temporary_site  # noqa: F401

# isort: split

from django.core.management import call_command

from ratings.learning.cues import Cues
from ratings.learning.estimates import Estimate
from ratings.models import Proposal, Restaurant, Review
from ratings.pipeline.learning import jobs, new_aspects, switching
from ratings.pipeline.learning.live import live_reader
from ratings.pipeline.taxonomy import changes, edits

SLUG = "spiciness"
WORDS = ["spicy", "spice", "hot", "chilli", "mild", "fiery"]
EXAMPLES = ["The curry was far too spicy for me.", "Just the right amount of heat."]
LABELS = list(csv.DictReader(Path(__file__).with_name("spiciness_labels.csv").read_text().splitlines()))


def learn():
    began = time.process_time()
    jobs.learn_next()
    print(f"learnt from {new_aspects.latest(SLUG).labels} marks in {time.process_time() - began:.1f} s of CPU")


def teach(rows):
    place = Restaurant.objects.create(name="Hyderabad", slug="hyderabad")
    taught = [row for row in rows if zlib.crc32(row["restaurant_id"].encode()) % 3]
    reviews = Review.objects.bulk_create(Review(restaurant=place, text=row["text"] or "") for row in taught)
    id_of = {review.pk: row["id"] for review, row in zip(reviews, taught, strict=True)}
    answers = {(row["review_id"], int(row["start"])): int(row[SLUG]) for row in LABELS if row["use"] == "mark"}
    edits.make(lambda shape: changes.add(shape, SLUG, "taste", "Spiciness"))
    new_aspects.describe(SLUG, WORDS, EXAMPLES)
    for _ in range(2):
        learn()
        proposed = {(id_of[one.review_id], one.start): one for one in Proposal.objects.filter(mark=None)}
        if new := [(*key, one) for key, one in proposed.items() if key not in answers]:
            sys.exit("\n".join(f"hyderabad,mark,{review},{start},{one.end},0, {one}" for review, start, one in new))
        new_aspects.mark(SLUG, {one.pk: answers[key] for key, one in proposed.items()})
    learn()
    switching.switch_on(model := new_aspects.latest(SLUG))
    estimate = Estimate(*model.report["estimate"])
    print(f"estimated precision {estimate.precision:.2f} ({estimate.right} of {estimate.found})")


def score(name, found, tests):
    for weighing, weight in (("as labelled", lambda row: 1), ("weighted", lambda row: float(row["stands_for"]))):
        picked = [row for row, is_found in zip(tests, found, strict=True) if is_found]
        right, expected = (sum(weight(row) for row in rows if row[SLUG] == "1") for rows in (picked, tests))
        total = sum(map(weight, picked))
        figures = (
            f"precision {right / total:.3f}, recall {right / expected:.3f}, F1 {2 * right / (total + expected):.3f}"
        )
        print(f"{name}, {weighing}: {figures}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with gzip.open(data / "places" / "hyderabad" / "reviews.jsonl.gz") as file:
        rows = [json.loads(line) for line in file]
    teach(rows)

    texts, tests = {row["id"]: row["text"] for row in rows}, [row for row in LABELS if row["use"] == "test"]
    readings = live_reader().read([texts[row["review_id"]] for row in tests])
    found = [
        any(one.aspect == SLUG and one.sentence.start == int(row["start"]) for one in reading.opinions)
        for row, reading in zip(tests, readings, strict=True)
    ]
    print(live_reader().version)
    score("taught", found, tests)
    sentences = [texts[row["review_id"]][int(row["start"]) : int(row["end"])] for row in tests]
    for words in (WORDS, WORDS[:1]):
        cues = Cues(words)
        score(f"search for {', '.join(words)}", [any(cues.find(sentence)) for sentence in sentences], tests)
    call_command("evaluate", data / "labelled" / "eatery" / "test.jsonl", "--live")


if __name__ == "__main__":
    main()
