from ratings.models import Import, MenuItem
from ratings.pipeline.undo import undo

OAK = {"restaurant": "Oak", "city": "York"}


def menu():
    return list(MenuItem.objects.order_by("position").values_list("name", "description", "price"))


def test_a_new_menu_updates_prices_adds_items_and_can_be_undone(bring):
    bring({"m.csv": "name,description,price\nPie,Beef,8\nPie,Beef,12\nSoup,Leek,4\nSoup,Leek,4\n"}, **OAK)
    before = menu()
    assert before == [("Pie", "Beef", 8), ("Pie", "Beef", 12), ("Soup", "Leek", 4)]
    report = bring({"m.csv": "name,price\nTart,5\nPie,9\nPie,13\nSoup,4\n"}, **OAK)
    assert +report.files[0].counts == {"added": 1, "updated": 2, "known": 1}
    assert menu() == [("Pie", "Beef", 9), ("Pie", "Beef", 13), ("Soup", "Leek", 4), ("Tart", "", 5)]
    undo(Import.objects.get(pk=report.import_id))
    assert menu() == before


def test_namesakes_are_told_apart_by_their_section(bring):
    bring({"m.csv": "section,name,price\nLunch,Pie,8\nDinner,Pie,12\n"}, **OAK)
    bring({"m.csv": "section,name,price\nDinner,Pie,14\n"}, **OAK)
    assert [price for _, _, price in menu()] == [8, 14]
