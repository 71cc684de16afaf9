import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.dishes.categories import categorise
from ratings.dishes.lexicon import load_lexicon

CATEGORIES = load_lexicon().categories


def slug(*args, **kwargs):
    category = categorise(*args, **kwargs).category
    return category and category.slug


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Vegetable Burger", "burger"),
        ("Tandoori chicken pizza", "pizza"),
        ("Pizza with cheese", "pizza"),
        ("Chicken pizaa", "pizza"),
        ("Pizza Carbonara", "pizza"),
        ("Zuppa di Pesce", "soup"),
        ("Tonkotsu Ramen Noodle Soup", "ramen"),
        ("Steak and fries", "steak"),
        ("Steak fries", "fries"),
        ("Salmon with risotto", "salmon"),
        ("Pork with pickled mustard soup", "soup"),
        ("Shrimp and arugula salad", "salad"),
        ("Cookies and cream shake", "milkshake"),
        ("Mac & Cheese", "mac-and-cheese"),
        ("Egg on a roll", "eggs"),
        ("Beef in oyster sauce", "beef"),
        ("Tea smoked duck", "duck"),
        ("Swordfish steak", "fish"),
        ("Fish fry", "fish"),
        ("Duck Pond, Merlot 2014", "wine"),
        ("Old Rasputin 9.0%", "beer"),
        ("Rawon", "soup"),
        ("Fish sauce", None),
        ("Chef's special", None),
        ("", None),
    ],
)
def test_a_name_has_the_category_of_its_head(name, expected):
    assert slug(name) == expected


@pytest.mark.parametrize(
    "names", [("chips", "French fries"), ("XLB", "Soup dumplings"), ("Aubergine", "Melanzane"), ("Kabob", "Kebabs")]
)
def test_synonyms_merge(names):
    assert len({slug(name) for name in names} - {None}) == 1
    assert all(map(slug, names))


def test_the_other_foods_are_tags():
    assert categorise("Chicken pizza with cheese and prawns").tags == ("cheese", "chicken", "shrimp")
    assert categorise("Roast duck").tags == ()


def test_drinks_are_known():
    assert categorise("Mango lassi").category.drink
    assert not categorise("Coffee cake").category.drink


def test_the_section_speaks_only_where_the_name_holds_no_dish():
    assert slug("Funghi", section="Pizzas") == "pizza"
    assert slug("Buffalo Wings", section="Pizzas") == "wings"
    assert slug("Chicken", section="Soups & Starters") == "chicken"


def test_the_description_speaks_last():
    assert slug("The Godfather", description="Our burger, with provolone") == "burger"
    assert slug("The Godfather", description="tomato, basil") is None
    assert slug("Nachos", description="Better than a burger") == "nachos"


@given(st.sampled_from(sorted(CATEGORIES)))
def test_a_category_holds_its_own_name(category):
    assert slug(CATEGORIES[category].name) == category


@given(st.sampled_from(sorted(slug for slug, category in CATEGORIES.items() if category.ingredient)))
def test_no_topping_changes_a_pizza(topping):
    assert slug(f"Pizza with {CATEGORIES[topping].name}") == "pizza"


@given(st.text(), st.text(), st.text())
def test_any_text_is_a_name(name, section, description):
    grouping = categorise(name, section, description)
    assert set(grouping.tags) <= CATEGORIES.keys() - {grouping.category and grouping.category.slug}


def test_nineteen_in_twenty_real_names_are_right(shared_data):
    script = Path(__file__).parents[2] / "benchmarks" / "categories.py"
    command = [sys.executable, script, shared_data, "--names", "0"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    right = [int(line.split()[1]) for line in lines if "of 500 right" in line]
    assert len(right) == 2
    assert sum(right) >= 950
