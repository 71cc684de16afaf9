"""From a folder of labelled data to the two files of weights that ship with the matchers."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np

from ratings.dishes.matchers import ranker, svm
from ratings.dishes.matchers.trees import Arrays
from ratings.evaluation.links import LabelledMenu
from ratings.training.matching.corpus import Corpus, gather
from ratings.training.matching.ranker import fit_ranker
from ratings.training.matching.svm import fit_svm
from ratings.training.matching.synthetic import make_up_mentions
from ratings.training.matching.traits import count_traits


def build_matchers(folder: Path, output: Path = ranker.SHIPPED.parent) -> list[Path]:
    """Train on `folder`, which holds `labelled/` and `places/`, and return the files written to `output`."""
    corpus = gather(folder)
    arrays = fit_ranker(corpus.labelled, word_traits(corpus), made_up_labels(corpus))
    weights = fit_svm(corpus.targets, corpus.labelled)
    output.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(output / ranker.SHIPPED.name, allow_pickle=False, **arrays)
    (output / svm.SHIPPED.name).write_text(json.dumps(asdict(weights), separators=(",", ":")) + "\n", "utf-8")
    return [output / ranker.SHIPPED.name, output / svm.SHIPPED.name]


def word_traits(corpus: Corpus) -> Arrays:
    mentions = defaultdict(list)
    for target in corpus.targets:
        if target.dish:
            mentions[target.restaurant].append(target.text[slice(*target.span)])
    return count_traits({place: [item.name for item in menu] for place, menu in corpus.menus.items()}, mentions)


def made_up_labels(corpus: Corpus) -> list[LabelledMenu]:
    return [make_up_mentions(place, menu, Random(place)) for place, menu in corpus.menus.items()]
