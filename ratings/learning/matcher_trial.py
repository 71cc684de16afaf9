"""Adds trees to the shipped ranker from corrected links, and puts the result through the gate."""

import csv
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from random import Random

from ratings.dishes.inputs import Item, Matcher, Mentions
from ratings.dishes.matchers import load_matcher
from ratings.dishes.matchers.ranker import Ranker, shipped_arrays
from ratings.evaluation.links import LabelledMenu, score_links
from ratings.evaluation.tally import Tally
from ratings.learning import gate
from ratings.learning.examples import is_held_out
from ratings.training.matching.ranker import correct_ranker
from ratings.training.matching.synthetic import make_up_mentions

FIXED_LINKS = Path(__file__).with_name("fixed_links.toml")
DEMO_MENUS = Path(__file__).parents[1] / "demo" / "menus.csv"


def try_matcher(labelled: Sequence[LabelledMenu], live: Matcher) -> gate.Trial:
    labels = sum(len(links) for place in labelled for links in place.links)
    if labels < gate.FEWEST_LABELS:
        return gate.too_few(labels)
    arrays = correct_ranker([_part(place, held_out=False) for place in labelled], shipped_arrays(), _rehearsed())
    new, fixed = Ranker(arrays), fixed_links()
    held_out = [_part(place, held_out=True) for place in labelled]
    before, after = (list(_by_review(matcher, held_out)) for matcher in (live, new))
    shipped, was, now = (score_links(matcher, fixed) for matcher in (load_matcher(), live, new))
    figures = [
        *gate.compare(gate.HELD_OUT, "Link", gate.total(before), gate.total(after)),
        *gate.compare(gate.FIXED_SET, "Link", was, now),
    ]
    return gate.Trial(labels, [*gate.no_better(before, after), *gate.worse(shipped, was, now)], figures, arrays)


def fixed_links() -> list[LabelledMenu]:
    places = []
    for name, place in tomllib.loads(FIXED_LINKS.read_text(encoding="utf-8")).items():
        names = list(place["menu"])
        links = {phrase: names.index(dish) for dish, phrases in place["called"].items() for phrase in phrases}
        phrases = [*links, *place["absent"]]
        reviews = [Mentions(phrase, [(0, len(phrase))]) for phrase in phrases]
        menu = [Item(*line) for line in place["menu"].items()]
        places.append(LabelledMenu(name, menu, reviews, [[links.get(phrase)] for phrase in phrases]))
    return places


def _rehearsed() -> list[LabelledMenu]:
    menus = defaultdict(list)
    for line in csv.DictReader(DEMO_MENUS.read_text(encoding="utf-8").splitlines()):
        menus[line["restaurant_id"]].append(Item(line["name"], line["description"]))
    return [make_up_mentions(place, menu, Random(seed)) for place, menu in menus.items() for seed in range(3)]


def _part(place: LabelledMenu, *, held_out: bool) -> LabelledMenu:
    wanted = [is_held_out(review.text) == held_out for review in place.reviews]
    return replace(place, reviews=list(compress(place.reviews, wanted)), links=list(compress(place.links, wanted)))


def _by_review(matcher: Matcher, labelled: Sequence[LabelledMenu]) -> Iterator[Tally]:
    for place in labelled:
        for review, links in zip(place.reviews, place.links, strict=True):
            yield score_links(matcher, [replace(place, reviews=[review], links=[links])])
