import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import NAMES, load_matcher
from ratings.dishes.menu import first_sizes

texts = st.lists(
    st.sampled_from(["pho", "Pho Ga", "the", "with", ",", "(Small)", "salad", "é", "小", "\n"]) | st.text(max_size=5),
    max_size=5,
).map(" ".join)


@st.composite
def reviews(draw):
    text = draw(texts)
    edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
    return Mentions(text, list(zip(edges[::2], edges[1::2], strict=False)))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=40)
@given(st.lists(st.builds(Item, texts, texts), max_size=5), st.lists(reviews(), max_size=3))
def test_each_mention_gets_a_first_size_or_none(name, menu, batch):
    links = load_matcher(name).match(menu, batch)
    assert [len(review) for review in links] == [len(review.spans) for review in batch]
    assert {item for review in links for item in review} <= {None, *first_sizes(menu).values()}


@pytest.mark.parametrize("name", NAMES)
def test_the_first_of_several_sizes_is_the_answer(name):
    menu = [Item("Lemonade"), Item("3. Chicken Soup (Cup)"), Item("Chicken Soup - Bowl")]
    assert load_matcher(name).match(menu, [Mentions("I had the chicken soup.", [(10, 22)])]) == [[1]]


@pytest.mark.parametrize("name", NAMES)
def test_a_huge_line_does_not_spoil_the_menu(name):
    menu = [Item("stew " * 20_000, "leek, " * 20_000), Item("Chicken Soup")]
    text = "very " * 20_000 + "hot. I had the chicken soup"
    assert load_matcher(name).match(menu, [Mentions(text, [(0, 100_000), (len(text) - 12, len(text))])])[0][1] == 1


def test_an_unknown_matcher_is_refused_with_the_choices():
    with pytest.raises(ValueError, match='"best" is not a matcher; choose from exact, substring'):
        load_matcher("best")


def test_matching_loads_no_heavy_library():
    script = "import sys; from ratings.dishes.matchers import load_matcher; load_matcher(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"django", "nltk", "scipy", "sklearn", "spacy", "torch"}.isdisjoint(loaded)
