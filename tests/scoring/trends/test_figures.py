from ratings.scoring.trends.figures import Figure, specialities


def kind(name, value, restaurants=10, reviews=100):
    return Figure(name, name, value, value - 0.1, value + 0.1, restaurants, reviews)


STAPLES = [kind("biryani", 4.3), kind("dosa", 4.2), kind("chaat", 4.1), kind("kebab", 4.0)]
RARITIES = [kind("ribs", 4.9, reviews=20), kind("soufflé", 4.8, restaurants=2)]


def test_a_citys_specialities_are_served_and_judged_all_over_town():
    assert specialities([*RARITIES, *STAPLES], restaurants=100, reviews=10_000) == STAPLES


def test_a_town_with_few_staples_shows_what_it_has():
    assert len(specialities([*RARITIES, STAPLES[0]], restaurants=100, reviews=10_000)) == 3
