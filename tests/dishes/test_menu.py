import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.dishes.inputs import Item
from ratings.dishes.menu import Serving, first_sizes, fold_menu


def names(*lines):
    return [dish.name for dish in fold_menu([Item(line) for line in lines])]


def test_sizes_are_one_dish_with_several_prices():
    menu = [Item("Spring Rolls"), Item("12. Pho Ga (Small)", price=11), Item("Pho Ga - Large", "chicken", price=14)]
    _, pho = fold_menu(menu)
    assert (pho.name, pho.description, pho.item, pho.prices) == ("Pho Ga", "chicken", 1, [11, 14])
    assert pho.servings == (Serving(1, "Small", 11), Serving(2, "Large", 14))
    assert first_sizes(menu) == {0: 0, 1: 1, 2: 1}


@pytest.mark.parametrize(
    ("lines", "dish"),
    [
        (["Wings (6)", "Wings 12 pcs", "24 pc Wings"], "Wings"),
        (['Margherita 12"', '16" Margherita'], "Margherita"),
        (["Cup of Chowder", "Bowl of Chowder"], "Chowder"),
        (["Half Roast Duck", "Whole Roast Duck"], "Roast Duck"),
        (["Pad Thai Lunch", "L3. Pad Thai", "#41 pad thai"], "Pad Thai"),
        (["Mac & Cheese*", "Mac and Cheese (V)"], "Mac & Cheese"),
        (["Crème Brûlée", "creme brulee"], "Crème Brûlée"),
        (["FISH AND CHIPS ... $12.50"], "Fish and Chips"),
        (["bbq ribs"], "BBQ Ribs"),
    ],
)
def test_lines_fold_under_a_clean_name(lines, dish):
    assert names(*lines) == [dish]


@pytest.mark.parametrize(
    "lines",
    [
        ["Chicken 65", "Chicken"],
        ["3 Cheese Bread", "Cheese Bread", "7 Up", "Salad", "Soup"],
        ["Half Moon Oysters", "Whole Wheat Toast", "Ploughman's Lunch", "Full English"],
        ["Combo A", "Combo D"],
        ["#1 Combo", "#2 Combo"],
        ["Curry (Chicken)", "Curry (Lamb)"],
        ["Small", "Large", "BLT"],
    ],
)
def test_what_only_looks_like_a_size_or_number_is_kept(lines):
    assert names(*lines) == lines


def test_bare_numbers_go_where_most_of_the_menu_has_them():
    assert names("1 Samosa", "2 Pakora", "3a Dal", "Rice") == ["Samosa", "Pakora", "Dal", "Rice"]


def test_a_filling_is_a_dish_for_each_kind_that_it_is_listed_under():
    sections = [("Chicken", "Tacos"), ("Chicken", "Big Burritos"), ("Fish", "Tacos"), ("Fish", "Lunch")]
    dishes = fold_menu([Item(name, section=section) for name, section in sections])
    assert [dish.key for dish in dishes] == ["chicken taco", "chicken burrito", "fish"]


pieces = st.sampled_from(["12.", "#3", "Pho", "ga", "(Small)", "- Large", "Lunch", "6 pcs", "Half", "a", "*", "", "$5"])


@given(st.lists(st.lists(pieces, max_size=4).map(" ".join) | st.text(max_size=12), max_size=8))
def test_every_item_is_a_serving_of_exactly_one_dish(lines):
    dishes = fold_menu([Item(line) for line in lines])
    assert sorted(serving.item for dish in dishes for serving in dish.servings) == list(range(len(lines)))
    assert len({dish.key for dish in dishes}) == len(dishes)
    assert all(dish.name or not lines[dish.item].strip() for dish in dishes)
