import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test.client import MULTIPART_CONTENT
from PIL import Image
from rest_framework.throttling import SimpleRateThrottle

from ratings.models import Flag, Pending, Photo, Review, User
from ratings.models.queue import MOST_ATTEMPTS
from ratings.pipeline import work
from tests import known_readings

OWN = "restaurants/the-quay/my-review/"
GPS = 0x8825


@pytest.fixture
def place(db):
    return known_readings.restaurant("The Quay", menu=["Lasagna"])


def picture():
    exif = Image.Exif()
    exif[GPS] = {1: "N", 2: (38.0, 42.0, 0.0)}
    Image.new("RGB", (40, 30), "orange").save(file := io.BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


def upload(diner, content, status, **fields):
    body = {"photo": SimpleUploadedFile("lunch.jpg", content), **fields}
    return diner.send("post", f"{OWN}photos/", body, status, MULTIPART_CONTENT)


def test_a_review_is_written_read_replaced_and_deleted(api, ines, place):
    api.send("put", OWN, {"text": "Fine."}, status=401)
    written = ines.send("put", OWN, {"text": "Parking was a nightmare.", "stars": 2}, status=201)
    assert (written["status"], written["review"]["author"], written["opinions"]) == ("waiting", "ines", [])
    work.finish()
    read = ines.get(OWN)
    assert (read["status"], read["opinions"][0]["aspect"]) == ("read", "parking")
    assert api.get("restaurants/the-quay/aspects/parking/")["count"] == 1

    edited = ines.send("put", OWN, {"text": " The staff were\r\nfriendly. "})["review"]
    assert (edited["id"], edited["text"], edited["stars"]) == (read["review"]["id"], "The staff were\nfriendly.", None)
    assert [one["restaurant"] for one in ines.get("my-reviews/")["results"]] == ["the-quay"]
    ines.send("delete", OWN, "", status=204)
    ines.get(OWN, status=404)
    assert not Review.objects.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [("text", " "), ("text", "x" * 10_001), ("stars", 0), ("stars", 6), ("stars", 4.5), ("stars", True)],
    ids=lambda value: str(value)[:5],
)
def test_a_review_has_the_pages_limits(ines, place, field, value):
    assert list(ines.send("put", OWN, {"text": "Fine.", field: value}, status=400)["problems"]) == [field]


def test_its_author_is_told_when_it_failed_or_is_hidden_and_editing_does_not_show_it(api, ines, place):
    ines.send("put", OWN, {"text": "Fine."}, status=201)
    Pending.objects.update(attempts=MOST_ATTEMPTS)
    assert ines.get(OWN)["status"] == "failed"
    Review.objects.update(hidden=True)
    assert ines.send("put", OWN, {"text": "Again."})["status"] == "hidden"
    assert api.get("restaurants/the-quay/reviews/")["count"] == 0


def test_photos_are_cleaned_limited_and_removed(ines, place):
    upload(ines, picture(), 404)
    ines.send("put", OWN, {"text": "Fine.", "stars": 4}, status=201)
    assert "JPEG, PNG or WebP" in upload(ines, b"<svg/>", 400)["detail"]
    assert list(upload(ines, picture(), 400, caption="x" * 201)["problems"]) == ["caption"]
    first, *others = [upload(ines, picture(), 201, caption="The lasagna") for _ in range(6)]
    assert "6 photos" in upload(ines, picture(), 400)["detail"]
    assert GPS not in Image.open(io.BytesIO(b"".join(ines.client.get(first["url"]).streaming_content))).getexif()
    ines.send("delete", f"{OWN}photos/{first['id']}/", "", status=204)
    own = ines.get(OWN)
    assert (own["photos"], own["review"]["text"], own["review"]["stars"]) == (others, "Fine.", 4)


def test_nobody_touches_anothers_review_or_photo(api_as, ines, place):
    ines.send("put", OWN, {"text": "Mine."}, status=201)
    photo = upload(ines, picture(), 201)
    rui = api_as("rui")
    rui.send("delete", OWN, "", status=404)
    assert rui.get("my-reviews/")["count"] == 0
    rui.send("put", OWN, {"text": "His."}, status=201)
    for pk in (photo["id"], 10**30):
        rui.send("delete", f"{OWN}photos/{pk}/", "", status=404)
    assert (Photo.objects.count(), ines.get(OWN)["review"]["text"]) == (1, "Mine.")


def test_the_page_and_the_api_share_a_count_of_reviews_that_watching_does_not_use(client, ines, place, monkeypatch):
    monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, "review", "1/hour")
    client.force_login(User.objects.get())
    client.post(f"/{OWN}write/", {"text": "Fine."})
    ines.get(OWN)
    ines.send("put", OWN, {"text": "Again."}, status=429)


def test_anyone_flags_a_sentence_or_a_review(api, ines, place):
    review = known_readings.review(place, "We came at noon. The soup was wicked.")
    flags = f"reviews/{review.pk}/flags/"
    assert api.send("post", flags, {"kind": "misread", "at": 20}, status=201)["quoted"] == "The soup was wicked."
    ines.send("post", flags, {"kind": "abusive", "note": "Spam"}, status=201)
    for wrong in ({"kind": "misread"}, {"kind": "misread", "at": 10**30}, {"kind": "abusive", "at": 0}):
        assert list(api.send("post", flags, wrong, status=400)["problems"]) == ["at"]
    stored = Flag.objects.order_by("pk").values_list("kind", "note", "reporter__username")
    assert list(stored) == [("misread", "", None), ("abusive", "Spam", "ines")]
    Review.objects.update(hidden=True)
    api.send("post", flags, {"kind": "abusive"}, status=404)


def test_a_text_is_read_exactly_as_by_the_command(api, tmp_path):
    menu = [{"name": "Soup", "description": None}, {"name": "Margherita Pizza", "price": 11.5}]
    body = {"text": "  😀\r\nThe margherita pizza was delicious.", "menu": menu}
    (file := tmp_path / "one.jsonl").write_text(json.dumps(body))
    call_command("analyze", str(file), format="jsonl", stdout=(printed := io.StringIO()))
    read = api.send("post", "analyze/", body)
    assert read == json.loads(printed.getvalue())
    assert [(body["text"][d["start"] : d["end"]], d["item"]) for d in read["dishes"]] == [("margherita pizza", 1)]


def test_texts_and_flags_are_bounded_in_size_and_rate(api, monkeypatch):
    too_long = {"text": "x" * 10_001, "menu": [{"name": "Soup"}] * 1001}
    for scope, path, status in [("try", "analyze/", 400), ("flag", "reviews/1/flags/", 404)]:
        monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, scope, "1/minute")
        refusal = api.send("post", path, too_long, status=status)
        assert list(refusal["problems"]) == (["text", "menu"] if scope == "try" else [])
        api.send("post", path, too_long, status=429)
