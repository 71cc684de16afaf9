import json
from random import Random

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers.ranker import Ranker, shipped_arrays
from ratings.dishes.matchers.svm import SvmMatcher
from ratings.dishes.matchers.traits import Lore
from ratings.dishes.matchers.trees import Trees
from ratings.evaluation.links import LabelledMenu
from ratings.training.matching.corpus import Target, gather
from ratings.training.matching.ranker import fit_ranker, tree_arrays
from ratings.training.matching.svm import fit_svm
from ratings.training.matching.synthetic import make_up_mentions
from ratings.training.matching.traits import count_traits


def said(phrase):
    return Mentions(phrase, [(0, len(phrase))])


def test_the_arrays_give_scikit_learns_probabilities():
    random = np.random.default_rng(0)
    rows = random.normal(size=(400, 6))
    right = rows[:, 0] * rows[:, 1] + random.normal(size=400) > 0
    for leaves in (3, 9):
        model = GradientBoostingClassifier(init="zero", n_estimators=20, max_depth=None, max_leaf_nodes=leaves)
        arrays = tree_arrays(model.fit(rows, right))
        on_thresholds = np.repeat(arrays["thresholds"].reshape(-1, 1), 6, axis=1)
        for probes in (rows, on_thresholds):
            assert Trees(arrays).probabilities(probes) == pytest.approx(model.predict_proba(probes)[:, 1], abs=1e-5)


@pytest.mark.parametrize("link", [0, None])
def test_the_ranker_learns_what_the_labels_say(link):
    menu = [Item("Garlic Bread"), Item("Pea Soup"), Item("Leek Soup")]
    place = LabelledMenu("inn", menu, [said("bread"), said("pea soup"), said("soup")], [[link], [1], [None]])
    ranker = Ranker(fit_ranker([place] * 60, shipped_arrays()))
    assert ranker.match(menu, place.reviews) == place.links


def test_labels_of_one_kind_are_refused():
    place = LabelledMenu("inn", [Item("Pho")], [said("pho")], [[0]])
    with pytest.raises(ValueError, match="both right and wrong"):
        fit_ranker([place], shipped_arrays())


def test_the_svm_learns_both_stages():
    menu = [Item("Terrace Salad"), Item("Pea Soup")]
    targets = [Target("inn", word, (0, len(word)), word != "terrace") for word in ("terrace", "soup", "salad")] * 20
    place = LabelledMenu("inn", menu, [said("soup"), said("salad")], [[1], [0]])
    matcher = SvmMatcher(fit_svm(targets, [place] * 20))
    assert matcher.match(menu, [said("terrace"), said("soup"), said("salad")]) == [[None], [1], [0]]


def test_traits_tell_menu_words_from_diners_words():
    menus = {place: ["Organic Beet Salad", "Organic Pea Soup"] for place in "abcd"}
    lore = Lore(count_traits(menus, {place: ["beet salad", "soup", "pea soup"] for place in "abcd"}))
    assert lore.traits("organic").printed > lore.traits("beet").printed
    assert lore.traits("salad").head > lore.traits("beet").head
    assert lore.traits("soup").alone > lore.traits("salad").alone


def test_made_up_mentions_hold_links_and_lookalikes():
    menu = [Item(f"{main} {kind}") for main in ("Beef", "Duck", "Tofu", "Crab") for kind in ("Curry", "Soup", "Taco")]
    place = make_up_mentions("inn", menu, Random(1))
    links = [link for [link] in place.links]
    assert len(place.menu) < len(menu)
    assert None in links
    assert set(links) - {None}
    assert set(links) <= {None, *range(len(place.menu))}
    assert place == make_up_mentions("inn", menu, Random(1))


def test_no_held_out_restaurant_is_learned_from(shared_data):
    corpus = gather(shared_data)
    files = [*shared_data.glob("labelled/[em]*/dev.jsonl"), *shared_data.glob("labelled/[em]*/test.jsonl")]
    held_out = {json.loads(line)["restaurant_id"] for file in files for line in file.read_bytes().splitlines()}
    used = {*corpus.menus, *(p.restaurant for p in corpus.labelled), *(t.restaurant for t in corpus.targets)}
    assert held_out
    assert held_out.isdisjoint(used)
    assert sum(len(review.spans) for place in corpus.labelled for review in place.reviews) == 1104 + 2584
