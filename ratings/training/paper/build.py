"""Trains the paper's reader, from end to end."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ratings.evaluation.passages import read_labelled_passages
from ratings.reading.labels import LabelledOpinion
from ratings.reading.paper.annotation import with_labels
from ratings.reading.paper.model import Model
from ratings.reading.paper.parsing import Parser
from ratings.reading.paper.sentence import Sentence
from ratings.reading.paper.spelling import Dictionary, Speller
from ratings.training.paper.classifiers import fit_m1, fit_sentiment
from ratings.training.paper.counting import count_judging, count_m2, count_names
from ratings.training.paper.dictionary import build_dictionary


def build_paper(labelled: Path, places: Sequence[Path], output: Path, report: Callable[[str], None]) -> None:
    passages = read_labelled_passages(labelled / "eatery" / "train.jsonl")
    report("Counting words for the speller")
    dictionary = build_dictionary(places, labelled)
    report(f"Parsing {len(passages):,} passages")
    parser = Parser(Speller(dictionary.together()))
    sentences = [
        pair
        for passage in passages
        for pair in with_labels(parser.parse(passage.text, passage.spans), passage.sentences)
    ]
    report("Fitting M1, M2 and sentiment")
    fit_model(dictionary, sentences).save(output)


def fit_model(dictionary: Dictionary, sentences: Sequence[tuple[Sentence, Sequence[LabelledOpinion]]]) -> Model:
    names = count_names(sentences)
    annotated = [names.annotate(sentence, labels) for sentence, labels in sentences]
    sentiment = fit_sentiment(annotated)
    return Model(dictionary, names, fit_m1(annotated), count_m2(annotated), count_judging(annotated), sentiment)
