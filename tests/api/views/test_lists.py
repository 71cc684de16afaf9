from ratings.models import Alias


def test_filters_narrow_the_lists_and_their_counts(api, lisbon):
    def counts(path, **parameters):
        return [(one["slug"], one["restaurants"]) for one in api.get(path, **parameters)["results"]]

    assert counts("cities/") == [("lisbon", 2), ("porto", 1)]
    assert counts("cities/", cuisine="italian") == counts("cities/", name="LIS") == [("lisbon", 2)]
    assert (counts("cuisines/"), counts("cuisines/", city="porto")) == ([("italian", 2)], [])
    assert counts("categories/", drink="false") == [("lasagna", 3), ("tiramisu", 1)]
    assert counts("categories/", drink="true") == [("lemonade", 1)]
    assert counts("categories/", city="porto") == [("lasagna", 1)]
    api.get("categories/", drink="perhaps", status=400)


def test_the_taxonomy(api):
    Alias.objects.create(slug="din", aspect_id="noise")
    aspects = {aspect["slug"]: aspect for aspect in api.get("aspects/", page_size=50)["results"]}
    assert [slug for slug, aspect in aspects.items() if not aspect["parent"]] == ["restaurant"]
    assert [slug for slug, aspect in aspects.items() if not aspect["scored"]] == ["food-safety"]
    assert aspects["noise"]["aliases"] == ["din"]
