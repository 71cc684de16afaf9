"""What matching adds to reading, in CPU time, with each restaurant's own menu and with one of 1,000 items.

    python benchmarks/matching.py FOLDER [--reviews N] [--matcher NAME]

FOLDER holds reviews.jsonl.gz and menus.csv. The long menu is the restaurant's own, filled up from the others.
Preparing each menu is counted. An ingest does more than read, so matching's share of one is smaller than this.
"""

import argparse
import csv
import gzip
import json
import random
import time
from collections import defaultdict
from pathlib import Path

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import NAMES, load_matcher
from ratings.reading.neural import load_reader

LONG_MENU = 1000


def load_menus(folder: Path) -> dict[str, list[Item]]:
    menus = defaultdict(list)
    with (folder / "menus.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            menus[row["restaurant_id"]].append(Item(row["name"], row["description"]))
    return dict(menus)


def sample_texts(folder: Path, restaurants: list[str], count: int) -> dict[str, list[str]]:
    """Whole restaurants, drawn at random, so that phrases repeat as often as they do in an ingest."""
    texts = defaultdict(list)
    with gzip.open(folder / "reviews.jsonl.gz") as file:
        for review in map(json.loads, file):
            texts[review["restaurant_id"]].append(review["text"])
    sample = {}
    for restaurant in random.Random(0).sample(restaurants, len(restaurants)):
        if count > 0 and texts[restaurant]:
            sample[restaurant] = texts[restaurant][:count]
            count -= len(sample[restaurant])
    return sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reviews", type=int, default=5000, help="how many to read (default: %(default)s)")
    parser.add_argument("--matcher", choices=NAMES, default="ranker")
    options = parser.parse_args()

    menus = load_menus(options.folder)
    texts = sample_texts(options.folder, sorted(menus), options.reviews)
    reader, matcher = load_reader(), load_matcher(options.matcher)
    start = time.process_time()
    reviews = {
        restaurant: [
            Mentions(text, [mention.span for mention in reading.mentions])
            for text, reading in zip(its_texts, reader.read(its_texts), strict=True)
        ]
        for restaurant, its_texts in texts.items()
    }
    reading = time.process_time() - start
    count = sum(map(len, texts.values()))
    mentions = sum(len(review.spans) for its_reviews in reviews.values() for review in its_reviews)
    print(f"{count:,} reviews of {len(texts)} restaurants, {mentions:,} mentions")
    print(f"{'reading':18}{1000 * reading / count:7.3f} ms a review")

    every_item = [item for menu in menus.values() for item in menu]
    fillers = random.Random(0).sample(every_item, min(LONG_MENU, len(every_item)))
    long_menus = {restaurant: (menus[restaurant] + fillers)[:LONG_MENU] for restaurant in texts}
    for label, its_menus in (("own menus", menus), (f"{len(fillers):,}-item menus", long_menus)):
        start = time.process_time()
        for restaurant, its_reviews in reviews.items():
            matcher.match(its_menus[restaurant], its_reviews)
        spent = time.process_time() - start
        print(f"{label:18}{1000 * spent / count:7.3f} ms a review{spent / reading:7.1%} of reading")


if __name__ == "__main__":
    main()
