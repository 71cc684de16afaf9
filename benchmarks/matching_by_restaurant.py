"""Link F1 on restaurants that the ranker was not fitted to: the figure to tune by, so that the test file stays unseen.

    python benchmarks/matching_by_restaurant.py FOLDER

FOLDER holds labelled/ and places/. The train and dev restaurants and those of our own labels are dealt into four
folds, and each fold is matched by trees fitted to the other three. Word traits, which use no links, are counted once.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from ratings.dishes.matchers import load_matcher
from ratings.dishes.matchers.paper import RULES
from ratings.dishes.matchers.ranker import Ranker
from ratings.evaluation.links import read_labelled_menus, score_links
from ratings.evaluation.tables import Table, as_text
from ratings.evaluation.tally import Tally
from ratings.training.matching.build import made_up_labels, word_traits
from ratings.training.matching.corpus import gather
from ratings.training.matching.ranker import fit_ranker

FOLDS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    corpus = gather(folder)
    train, dev = (read_labelled_menus(folder / f"labelled/menu_matches/{split}.jsonl") for split in ("train", "dev"))
    given = {place.restaurant for place in train + dev}
    places, traits, made_up = corpus.labelled + dev, word_traits(corpus), made_up_labels(corpus)
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for fold in range(FOLDS):
        held = {place.restaurant for place in places[fold::FOLDS]}
        real, invented = ([place for place in group if place.restaurant not in held] for group in (places, made_up))
        matchers = {name: load_matcher(name) for name in RULES} | {"ranker": Ranker(fit_ranker(real, traits, invented))}
        for place in places[fold::FOLDS]:
            for name, matcher in matchers.items():
                source = "train and dev" if place.restaurant in given else "our own labels"
                tallies[name][source] += score_links(matcher, [place])
    rows = {name: {source: tally.f1 for source, tally in row.items()} for name, row in tallies.items()}
    print(as_text(Table(f"Link F1 over {len(places)} restaurants", rows)))


if __name__ == "__main__":
    main()
