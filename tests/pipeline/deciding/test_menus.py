from decimal import Decimal

from ratings.models import Import, MenuItem
from ratings.pipeline.deciding import menus
from ratings.pipeline.undo import undo


def menu(bring, **prices):
    rows = [{"restaurant": "Lido", "city": "Lisbon", "item": name, "price": price} for name, price in prices.items()]
    return Import.objects.get(pk=bring({"menu.csv": rows}).import_id)


def lines():
    return list(MenuItem.objects.order_by("position").values_list("name", "price"))


def test_an_edit_holds_while_later_files_update_the_other_fields(bring):
    menu(bring, Piza=9, Soup=4)
    menus.change_item(MenuItem.objects.get(name="Piza"), {"name": "Pizza"})
    menus.change_item(MenuItem.objects.get(name="Soup"), {"price": None})
    later = menu(bring, Piza=10, Soup=5)
    assert lines() == [("Pizza", 10), ("Soup", None)]
    undo(later)
    assert lines() == [("Pizza", 9), ("Soup", None)]


def test_a_removed_line_stays_off_until_it_is_put_back(bring):
    menu(bring, Pizza=9, Bag=1)
    menus.remove_item(bag := MenuItem.objects.get(name="Bag"))
    menu(bring, Pizza=9, Bag=2)
    assert lines() == [("Pizza", 9)]
    menus.remove_item(bag, removed=False)
    assert lines() == [("Pizza", 9), ("Bag", 2)]


def test_an_admins_own_line_is_not_doubled_by_a_file_nor_removed_with_it(bring):
    menu(bring, Pizza=9)
    menus.add_item(MenuItem.objects.get().restaurant, {"name": "Flan", "price": Decimal(3), "section": ""})
    undo(menu(bring, Flan=4))
    assert lines() == [("Pizza", 9), ("Flan", 3)]
