from ratings.models import Review


def test_reviews_are_filtered_and_marked(api, lasagna):
    def found(**parameters):
        return api.get("restaurants/the-quay/reviews/", **parameters)

    assert [found(**one)["count"] for one in ({}, {"dish": lasagna}, {"q": "RUDE"})] == [38, 8, 10]
    review = found(aspect="service", sign="bad")["results"][0]
    assert (review["text"], review["stars"], review["language"]) == ("The staff were rude.", 1, "en")
    assert [(mark["start"], mark["end"], mark["kind"]) for mark in review["marks"]] == [(15, 19, "bad")]


def test_a_review_shows_how_it_was_read_unless_it_is_hidden(api, lasagna):
    first = Review.objects.earliest("pk")
    assert first.text == "We thought that the lasagna was worth 5 out of 5."
    assert api.get(f"reviews/{first.pk}/")["opinions"] == [
        {
            "aspect": "taste",
            "sentiment": 5,
            "checked": False,
            "sentence": {"start": 0, "end": 49},
            "target": {"start": 20, "end": 27},
            "words": {"start": 32, "end": 48},
            "dish": lasagna,
            "category": "lasagna",
        }
    ]
    api.get(f"reviews/{Review.objects.get(hidden=True).pk}/", status=404)
