import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratings.models import Alias, Aspect, Occasion
from ratings.search.guide import Guide
from ratings.search.query import Query
from ratings.search.understand import understand
from tests.search.town import restaurant

pytestmark = pytest.mark.usefixtures("town")
SF = "san-francisco"


def read(text, **start):
    return understand(text, Query(**start), Guide())


MEANINGS = {
    "quiet ramen with parking in san francisco": Query(city=SF, dish="ramen", needs=("noise", "parking")),
    "qiuet ramn in san fransisco": Query(city=SF, dish="ramen", needs=("noise",)),
    "best RAMEN in SF": Query(city=SF, dish="ramen"),
    "sanfrancisco": Query(city=SF),
    "indian food in la": Query(city="los-angeles", cuisines=("indian",)),
    "san franc": Query(city=SF),
    "kid friendly vegan taco": Query(dish="tacos", needs=("families", "dietary")),
    "not too loud, no wait": Query(needs=("noise", "seating")),
    "cheap japanese": Query(cuisines=("japanese",), needs=("worthiness",), prices=(1, 2)),
    "cheap eats in los angeles": Query(city="los-angeles", needs=("worthiness",)),
    "ramen $$": Query(dish="ramen", prices=(2,)),
    "best service": Query(needs=("service",), sort="service"),
    "ramen for a date night": Query(dish="ramen", occasion="date"),
    "quick & cheap": Query(occasion="quick"),
    "aubergine": Query(dish="eggplant"),
    "tonkotsu ramen": Query(dish="tonkotsu ramen"),
    "garlik fries": Query(dish="garlic fries"),
    "sushi": Query(dish="sushi"),
    "94110": Query(where="94110"),
    "ramen on valencia st": Query(dish="ramen", where="valencia st"),
    "ramen near 94110": Query(dish="ramen", where="94110", within=2),
    "cafe dona ines": Query(name="Café Doña Inés"),
    "thundr": Query(name="thundr"),
    "hush ramen": Query(name="hush", dish="ramen"),
    "the best restaurants": Query(),
}


def test_what_diners_type_becomes_filters():
    understood = {text: read(text) for text in MEANINGS}
    assert {text: found.query for text, found in understood.items()} == MEANINGS
    assert [text for text, found in understood.items() if found.ignored or found.lost] == []


def test_words_that_mean_nothing_are_reported():
    found = read("ramen with zorblax")
    assert (found.query, found.ignored, found.lost) == (Query(dish="ramen"), ("zorblax",), False)
    assert read("zorblax").lost
    assert read("🍜").lost


@pytest.mark.parametrize("words", ["dog friendly", "two"])
def test_plain_english_is_not_bent_into_a_dish(words):
    restaurant("Stand", dishes=[("Two Tacks", None, [4]), ("Chili Dog", None, [4])])
    found = read(f"japanese {words}")
    assert (found.query, found.ignored) == (Query(cuisines=("japanese",)), (words,))


def test_a_real_word_is_no_slip():
    assert read("japanese fires").query == Query(cuisines=("japanese",)) != read("japanese friez").query


def test_a_correction_is_reported():
    assert read("ramn").corrections == (("ramn", "Ramen"),)


def test_a_refusal_is_not_taken_for_a_wish():
    found = read("japanese without ramen")
    assert (found.query, found.ignored) == (Query(cuisines=("japanese",)), ("without ramen",))


def test_a_second_dish_is_reported_and_not_dropped():
    found = read("ramen and tacos")
    assert (found.query.dish, found.ignored) == ("tacos", ("ramen",))


def test_a_typed_city_replaces_the_one_being_browsed():
    assert read("indian", city=SF).query.city == SF
    assert read("indian los angeles", city=SF).query.city == "los-angeles"


def test_a_name_is_found_outside_the_city_being_browsed():
    assert read("masala yard", city=SF).query == Query(name="Masala Yard")


def test_food_safety_is_never_a_need():
    assert read("food safety").query.needs == ()


def test_a_new_aspect_and_a_new_occasion_are_searchable_at_once():
    assert read("dogs welcome").query.needs == ()
    Aspect.objects.add_child(Aspect.objects.get(slug="others"), {"slug": "dogs", "name": "Dogs welcome"})
    Occasion.objects.create(slug="solo", name="On my own", other_names="eating alone")
    assert read("dogs welcome, eating alone").query == Query(needs=("dogs",), occasion="solo")


def test_everyday_words_follow_a_merged_aspect():
    Aspect.objects.get(slug="noise").delete()
    Alias.objects.create(slug="noise", aspect_id="comfort")
    assert read("quiet").query.needs == ("comfort",)


WORDS = "quiet ramen no or near me la in the st 94110 $$ cheap best hush tacos and garlic sf ramn anchor".split()  # noqa: SIM905


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=30).map(" ".join))
def test_any_text_gives_filters_that_exist(text):
    guide = Guide()
    query = understand(text, Query(), guide).query
    assert query.city in ("", *guide.catalogue.cities)
    assert set(query.cuisines) <= guide.catalogue.cuisines.keys()
    assert set(query.needs) <= guide.aspects.keys()
