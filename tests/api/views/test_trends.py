def test_every_row_of_every_analysis_leads_to_its_restaurants(api, lisbon):
    charts = [api.get(f"trends/{analysis['slug']}/") for analysis in api.get("trends/")["results"]]
    rows = [row for chart in charts for panel in chart["panels"] for row in panel["rows"]]
    assert len(rows) > 10
    for row in rows:
        behind = api.get(row["behind"])
        assert behind["count"] == row["restaurants"], row
        assert sum(place["reviews"] for place in behind["results"]) == row["reviews"], row


def test_two_reviews_make_no_score_behind_a_figure(api, lisbon):
    behind = api.get("trends/behind/", measure="category", subject="lasagna")["results"]
    assert {one["restaurant"]: one["mean"] for one in behind} == {"the-quay": 5, "café-cellar": 2.667, "ribeira": None}


def test_what_to_eat_here(api, lisbon):
    found = api.get("trends/cities/lisbon/")
    assert found["city"]["restaurants"] == 2
    assert found["dishes"] == api.get("trends/best-dishes/", city="lisbon")
    api.get("trends/cities/nowhere/", status=404)
    api.get("trends/nothing/", status=404)
