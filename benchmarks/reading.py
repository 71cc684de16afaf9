"""How fast reviews are read: the bare encoder, `analyze`, `ingest` and SetFit-ABSA, on the same reviews and cores.

    python benchmarks/reading.py FOLDER [--reviews N] [--setfit PYTHON]

FOLDER holds reviews.jsonl.gz, restaurants.csv and perhaps menus.csv. Needs the `onnx` package, and a quiet machine.
The two commands are timed from outside, start-up included.
"""

import argparse
import csv
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnx.utils

from ratings.reading.graphs import open_session, tagger_inputs
from ratings.reading.passages import cut_passages
from ratings.reading.shipped import SHIPPED_MODEL, TAGGER_FILE, TOKENIZER_FILE
from ratings.reading.stream import cores
from ratings.reading.tokens import Vocabulary

EATERY = [sys.executable, "-c", "from eatery_site.cli import main; main()"]


def write_sample(folder: Path, count: int, sample: Path) -> list[str]:
    """Whole restaurants, drawn at random, so that matching and rating take their usual share of an ingest."""
    by_restaurant = defaultdict(list)
    with gzip.open(folder / "reviews.jsonl.gz") as file:
        for review in map(json.loads, file):
            by_restaurant[review["restaurant_id"]].append(review)
    order = random.Random(0).sample(sorted(by_restaurant), len(by_restaurant))
    reviews = [review for restaurant in order for review in by_restaurant[restaurant]][:count]
    chosen = {review["restaurant_id"] for review in reviews}

    sample.mkdir()
    (sample / "reviews.jsonl").write_text("".join(json.dumps(review) + "\n" for review in reviews))
    for name, key in (("restaurants.csv", "id"), ("menus.csv", "restaurant_id")):
        if (folder / name).exists():
            with (folder / name).open(encoding="utf-8", newline="") as given:
                heading, *rows = csv.reader(given)
            if rows := [row for row in rows if row[heading.index(key)] in chosen]:
                with (sample / name).open("w", encoding="utf-8", newline="") as kept:
                    csv.writer(kept).writerows([heading, *rows])
    return [review["text"] for review in reviews]


def time_bare_encoder(texts: list[str], scratch: Path) -> float:
    """No tokenizing, no heads, and no context carried over between passages: each token is encoded once."""
    onnx.utils.extract_model(
        SHIPPED_MODEL / TAGGER_FILE, scratch / "encoder.onnx", ["ids", "shapes"], ["states"], False
    )
    session = open_session(scratch / "encoder.onnx")
    vocabulary = Vocabulary(SHIPPED_MODEL / TOKENIZER_FILE)
    inputs = iter(
        [
            tagger_inputs(vocabulary, tokens, passage._replace(context=passage.first))
            for tokens in map(vocabulary.tokenize, texts)
            for passage in cut_passages(tokens)
        ]
    )

    def encode(_: int) -> None:
        for passage in inputs:
            session.run(None, passage)

    start = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(encode, range(cores())))
    return time.perf_counter() - start


def time_command(scratch: Path, *arguments: str | Path) -> float:
    environment = os.environ | {"EATERY_DATA_DIR": str(scratch / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
    start = time.perf_counter()
    subprocess.run([*EATERY, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def time_setfit(python: Path, texts: list[str]) -> float:
    script = Path(__file__).with_name("setfit_absa.py")
    done = subprocess.run([python, script], input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    return float(done.stdout.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reviews", type=int, default=20_000, help="how many to read (default: %(default)s)")
    parser.add_argument(
        "--setfit", type=Path, metavar="PYTHON", help="an interpreter with setfit[absa] and en_core_web_sm"
    )
    parser.add_argument(
        "--setfit-reviews", type=int, default=300, help="it gets this many of them (default: %(default)s)"
    )
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch, sample = Path(name), Path(name, "sample")
        texts = write_sample(options.folder, options.reviews, sample)
        rates = {
            "bare encoder": len(texts) / time_bare_encoder(texts, scratch),
            "analyze": len(texts) / time_command(scratch, "analyze", "--format", "jsonl", sample / "reviews.jsonl"),
            "ingest": len(texts) / time_command(scratch, "ingest", sample),
        }
    if options.setfit:
        few = random.Random(0).sample(texts, min(options.setfit_reviews, len(texts)))
        rates["SetFit-ABSA"] = len(few) / time_setfit(options.setfit, few)

    print(f"{len(texts):,} reviews of {sum(map(len, texts)) // len(texts)} characters on average, {cores()} cores")
    for method, rate in rates.items():
        against_setfit = f"{rate / rates['SetFit-ABSA']:7.1f} times SetFit-ABSA" if options.setfit else ""
        print(f"{method:13}{rate:7.1f} reviews/s{rate / rates['bare encoder']:6.0%} of the encoder{against_setfit}")


if __name__ == "__main__":
    main()
