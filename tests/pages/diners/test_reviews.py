import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from ratings.models import Pending, Photo, PhotoFile, Review, User
from ratings.pipeline import work

OWN = "/restaurants/the-quay/my-review/"
WRITE, DELETE = f"{OWN}write/", f"{OWN}delete/"
GPS = 0x8825


def picture():
    exif = Image.Exif()
    exif[GPS] = {1: "N", 2: (38.0, 42.0, 0.0)}
    Image.new("RGB", (40, 30), "orange").save(file := io.BytesIO(), "JPEG", exif=exif)
    return SimpleUploadedFile("lunch.jpg", file.getvalue())


def aspects(place):
    work.finish()
    return set(place.ratings.values_list("aspect", flat=True))


def test_a_review_is_read_by_a_worker_and_not_in_the_request(client, place, diner):
    response = client.post(WRITE, {"text": "Parking was a nightmare.", "stars": 2}, follow=True)
    assert "We are reading it now" in response.text
    assert Pending.objects.get().urgent
    assert "parking" in aspects(place)
    assert '<mark class="bad"' in client.get(OWN).text


def test_a_second_review_replaces_the_first(client, place, diner):
    client.post(WRITE, {"text": "Parking was a nightmare."})
    work.finish()
    client.post(WRITE, {"text": "The staff were\r\nfriendly."})
    assert Review.objects.get().text == "The staff were\nfriendly."
    assert "parking" not in aspects(place)


def test_a_deleted_review_stops_counting_and_its_photos_files_go(client, place, diner):
    client.post(WRITE, {"text": "The staff were friendly.", "photo0": picture()})
    assert aspects(place)
    assert PhotoFile.objects.get().name == Photo.objects.get().image.name
    client.post(DELETE)
    assert (aspects(place), PhotoFile.objects.exists()) == (set(), False)


def test_a_photo_loses_its_position_and_finds_its_dish(client, place, diner):
    client.post(WRITE, {"text": "Lovely.", "photo1": picture(), "caption1": "My lasagna"})
    work.finish()
    photo = Photo.objects.get()
    assert photo.dish.name == "Lasagna"
    assert GPS not in Image.open(io.BytesIO(client.get(photo.image.url).getvalue())).getexif()


def test_a_hidden_review_hides_its_photos_and_stays_hidden_when_edited(client, place, diner):
    client.post(WRITE, {"text": "Rude words.", "photo0": picture()})
    Review.objects.update(hidden=True)
    assert "A moderator has hidden" in client.post(WRITE, {"text": "Other rude words."}, follow=True).text
    assert client.get(Photo.objects.get().image.url).status_code == 404


def test_a_seventh_photo_is_refused_until_one_is_removed(client, place, diner):
    for _ in range(2):
        client.post(WRITE, {"text": "Lovely.", **{f"photo{n}": picture() for n in range(3)}})
    assert "can have 6 photos" in client.post(WRITE, {"text": "Lovelier.", "photo0": picture()}).text
    client.post(WRITE, {"text": "Lovelier.", "photo0": picture(), "remove": Photo.objects.first().pk})
    assert (Review.objects.get().text, Photo.objects.count()) == ("Lovelier.", 6)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"photo0": SimpleUploadedFile("a.jpg", b"<script>")}, "not a whole JPEG"),
        ({"stars": 6}, "not one of the available choices"),
        ({"text": "My long story" + "!" * 10_000}, "at most 10000 characters"),
    ],
)
def test_a_refused_review_says_why_and_keeps_what_was_typed(client, place, diner, wrong, cause):
    page = client.post(WRITE, {"text": "My long story"} | wrong).text
    assert cause in page
    assert "My long story" in page
    assert not Review.objects.exists()


def test_only_its_author_can_change_a_review(client, place, diner):
    client.post(WRITE, {"text": "Mine.", "photo0": picture()})
    client.force_login(User.objects.create_user("other"))
    assert client.post(DELETE).status_code == 404
    client.post(WRITE, {"text": "Theirs.", "remove": Photo.objects.get().pk})
    client.logout()
    assert client.post(WRITE, {"text": "Nobody's."}).url.startswith("/account/sign-in/")
    assert (Review.objects.get().text, Photo.objects.count()) == ("Mine.", 1)
