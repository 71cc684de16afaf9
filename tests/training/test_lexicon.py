import pytest

from ratings.training.lexicon import WordNet, build

# Offset, lexicographer file, lemma, hypernym.
SYNSETS = [
    ("01", 13, "soup", None),
    ("02", 13, "cockaleekie", "01"),
    ("03", 13, "chicken_soup", "01"),
    ("04", 18, "burgher", None),
    ("05", 18, "hosteller", None),
    ("06", 13, "hosteller", "01"),
]
WORLDCUISINES = """Name,Alias,Coarse-grained categories,Fine-grained categories,Cuisines
Zorblatt,"[{'zorbling': 'English'}]","[""snack"", ""dumpling""]","[""unheard of""]",[]
Pizzza,[],"[""bread""]",[],[]
"""


@pytest.fixture
def built(tmp_path):
    data, senses = ["  1 licence text"], {}
    for offset, file, lemma, above in SYNSETS:
        pointers = f"001 @ {above} n 0000" if above else "000"
        data.append(f"{offset} {file} n 01 {lemma} 0 {pointers} | a gloss")
        senses.setdefault(lemma, []).append(offset)
    index = [f"{lemma} n {len(found)} 0 {len(found)} 0 {' '.join(found)}" for lemma, found in senses.items()]
    files = {"data.noun": data, "index.noun": index, "index.adj": [], "index.adv": [], "index.verb": []}
    for name, lines in (files | {"dishes.csv": WORLDCUISINES.splitlines()}).items():
        (tmp_path / name).write_text("\n".join(lines))
    return build(WordNet(tmp_path), tmp_path / "dishes.csv")


def test_only_new_words_that_are_first_of_all_foods_are_added(built):
    foods, _ = built
    assert foods == [
        ("cockaleekie", "soup", "hint"),
        ("zorblatt", "dumplings", "hint"),
        ("zorbling", "dumplings", "hint"),
    ]


def test_ordinary_words_near_a_food_are_listed(built):
    _, ordinary = built
    assert ordinary == ["burgher"]
