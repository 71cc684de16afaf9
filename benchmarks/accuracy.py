"""The default reader, the paper's method, VADER and SetFit-ABSA on the same test passages: accuracy and speed.

    python benchmarks/accuracy.py DATA [--setfit ANSWERS.json]

DATA holds labelled/eatery/test.jsonl. setfit_answers.py writes SetFit-ABSA's answers. Speed is in processor time, with
the models already loaded, so other work on the machine matters little.
"""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path

import nltk
from nltk.sentiment.vader import SentimentIntensityAnalyzer

from ratings.evaluation.comparison import compare_all
from ratings.evaluation.measures import measure
from ratings.evaluation.passages import LabelledPassage, read_labelled_passages
from ratings.evaluation.tables import Cell, Table, as_text
from ratings.reading.methods import METHODS, load_method
from ratings.reading.results import ENGLISH, Opinion, Reading, Span
from ratings.reading.sentences import split_sentences
from ratings.taxonomy import ROOT

# Each can be asked of fewer tools than the one before: VADER finds no targets, and SetFit-ABSA no aspects.
MEASURES = ("sentence sign accuracy", "target+sign F1", "aspect+sign F1")
VADER_NEUTRAL = 0.05  # its authors' cut

Answers = tuple[list[Reading], float]


def plain_opinion(sentiment: int, sentence: Span, target: Span | None = None) -> Opinion:
    return Opinion(ROOT, sentiment, sentiment, 1.0, False, sentence, target, None)


def load_vader() -> Callable[[Sequence[str]], list[Reading]]:
    """NLTK's code, with the lexicon from its authors' package, so that nothing is downloaded."""
    nltk.data.path.append(str(files("vaderSentiment")))
    analyzer = SentimentIntensityAnalyzer("vader_lexicon.txt")

    def opinion(text: str, sentence: Span) -> Opinion:
        compound = analyzer.polarity_scores(sentence.of(text))["compound"]
        return plain_opinion(3 + (compound >= VADER_NEUTRAL) - (compound <= -VADER_NEUTRAL), sentence)

    return lambda texts: [Reading(ENGLISH, tuple(opinion(text, s) for s in split_sentences(text))) for text in texts]


def timed(read: Callable[[Sequence[str]], list[Reading]], texts: Sequence[str]) -> Answers:
    read(["The first review also pays for whatever is loaded late."])
    start = time.process_time()
    readings = read(texts)
    return readings, time.process_time() - start


def setfit_answers(path: Path) -> Answers:
    saved = json.loads(path.read_bytes())
    print(f"SetFit-ABSA was trained on {saved['training']}\n")
    opinions = (
        tuple(plain_opinion(one["sentiment"], Span(*one["sentence"]), Span(*one["target"])) for one in passage)
        for passage in saved["answers"]
    )
    return [Reading(ENGLISH, found) for found in opinions], saved["seconds"]


def row(passages: Sequence[LabelledPassage], answers: Answers, measures: Sequence[str]) -> dict[str, Cell]:
    readings, seconds = answers
    comparisons = compare_all(passages, readings)
    figures: dict[str, Cell] = {name: measure(name, comparisons) if name in measures else None for name in MEASURES}
    return figures | {"passages a second": round(len(passages) / seconds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--setfit", type=Path, metavar="ANSWERS.json")
    options = parser.parse_args()

    passages = read_labelled_passages(options.data / "labelled" / "eatery" / "test.jsonl")
    texts = [passage.text for passage in passages]
    rows = {method: row(passages, timed(load_method(method).read, texts), MEASURES) for method in METHODS}
    rows["VADER"] = row(passages, timed(load_vader(), texts), MEASURES[:1])
    if options.setfit:
        rows["SetFit-ABSA"] = row(passages, setfit_answers(options.setfit), MEASURES[:2])
    title = f"{len(texts):,} passages of {sum(map(len, texts)) // len(texts)} characters on average, on one core"
    print(as_text(Table(title, "method", rows)))


if __name__ == "__main__":
    main()
