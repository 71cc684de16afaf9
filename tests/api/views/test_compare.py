def test_restaurants_are_compared_in_the_order_given(api, lisbon):
    found = api.get("compare/", r=["café-cellar", "unreviewed", "the-quay"])
    [noise] = (row for row in found["aspects"] if row["aspect"] == "noise")
    assert [rating["score"] for rating in noise["ratings"]] == [4.2, None, 2]
    assert "nowhere" in api.get("compare/", r=["the-quay", "nowhere"], status=404)["detail"]


def test_what_changed_since(api, lisbon):
    found = api.get("compare/changes/", r="the-quay")
    [news] = found["restaurants"]
    assert (found["since"], news["reviews"]) == ("2025-07-01", 28)
    assert ("staff-behaviour", "up") in [(move["aspect"], move["direction"]) for move in news["moves"]["moved"]]
    assert {quote["tone"] for quote in news["complaints"]} == {"bad"}
    assert api.get("compare/changes/", r="the-quay", since="2026-06-02")["restaurants"][0]["reviews"] == 0
