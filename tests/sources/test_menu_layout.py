import pytest

from ratings.sources.records import MenuLine
from tests.written_files import entries_of, write


def dishes(path):
    return [entry for entry in entries_of(path) if isinstance(entry, MenuLine)]


@pytest.mark.parametrize(
    "content",
    [
        "Item,Price\nStarters,\nSoup,6\nSelection of salads,\n,\nFrom the grill:,\nLamb,18\n",
        "Section,Item,Price\nStarters,,\n,Soup,6\n,Selection of salads,\nFrom the grill,,\n,Lamb,18\n",
    ],
)
def test_a_sections_heading_is_not_a_dish(tmp_path, content):
    assert [(line.section, line.name) for line in dishes(write(tmp_path / "a.csv", content))] == [
        ("Starters", "Soup"),
        ("Starters", "Selection of salads"),
        ("From the grill", "Lamb"),
    ]


@pytest.mark.parametrize(
    ("content", "sections"),
    [
        ("Section,Item\nSoups,Leek\n,Pea\nPies,Eel\n,Ham\n", ["Soups", "Soups", "Pies", "Pies"]),
        ("Section,Item\nSoups,Leek\nSoups,Pea\n,Eel\n,Ham\n", ["Soups", "Soups", "", ""]),
        ("Item,Price\nGRILL,\nLamb,18\nCod,17\n", ["GRILL", "GRILL"]),
        ("Item,Price\nOYSTERS,\nLAMB,18\n", ["", ""]),
        ("Item\nSalads\nLamb\n", ["", ""]),
    ],
)
def test_a_section_carries_down_only_where_the_layout_shows_it(tmp_path, content, sections):
    assert [line.section for line in dishes(write(tmp_path / "a.csv", content))] == sections


def test_sizes_as_columns_give_an_item_for_each_price(tmp_path):
    content = "Name,Price 175ml (£),Bottle (£),Lunch\nRioja,8,30,x\nCava,,28,\nPort,,,\n"
    assert [(line.name, line.price, line.currency) for line in dishes(write(tmp_path / "a.csv", content))] == [
        ("Rioja (175ml)", 8, "GBP"),
        ("Rioja (Bottle)", 30, "GBP"),
        ("Cava (Bottle)", 28, "GBP"),
        ("Port", None, ""),
    ]


SOUP = [{"name": "Soup", "price": 6}]


@pytest.mark.parametrize(
    "document",
    [
        {"Starters": SOUP},
        {"menu": {"Starters": SOUP}},
        {"menu": [{"name": "Starters", "items": SOUP}, {"name": "Sides", "items": []}]},
        [{"category": "Starters", "dishes": SOUP}],
    ],
)
def test_a_section_in_json_is_not_taken_for_the_restaurant(tmp_path, document):
    (line,) = entries_of(write(tmp_path / "a.json", document))
    assert (line.place.name, line.section, line.name) == ("", "Starters", "Soup")
