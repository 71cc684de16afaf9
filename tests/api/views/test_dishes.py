def test_dishes_are_found_despite_a_typo_best_first_and_only_at_open_places(api, lisbon):
    def places(**parameters):
        return [found["restaurant"]["slug"] for found in api.get("dishes/", **parameters)["results"]]

    assert places(q="lasgna") == ["the-quay", "café-cellar", "ribeira"]
    assert places(q="lasagna in Porto") == places(q="lasagna", city="porto") == ["ribeira"]


def test_a_dish_has_its_qualities_photos_and_sentences(api, lasagna):
    found = api.get(f"dishes/{lasagna}/")
    assert [(quality["slug"], quality["rating"]["score"]) for quality in found["qualities"]] == [("taste", 4.6)]
    assert [(photo["url"], photo["dish"]) for photo in found["photos"]] == [
        ("http://testserver/photos/lasagna.jpg", lasagna)
    ]
    behind = [api.get(f"dishes/{lasagna}/sentences/", aspect=aspect) for aspect in ("", "taste", "portion")]
    assert [(one["count"], one["rating"]["score"]) for one in behind] == [(8, 4.6), (8, 4.6), (0, None)]


def test_a_category_is_ranked_across_a_city(api, lisbon):
    ranked = api.get("categories/lasagna/", city="lisbon")["results"]
    assert [(one["restaurant"], one["rating"]["score"]) for one in ranked] == [("the-quay", 4.6), ("café-cellar", 2.8)]
    assert api.get("restaurants/café-cellar/categories/lasagna/")["rating"] == ranked[1]["rating"]
    cities = api.get("categories/lasagna/cities/")["results"]
    assert [(city["slug"], city["restaurants"]) for city in cities] == [("lisbon", 2), ("porto", 1)]
