import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.models import Aspect, TreeEdit
from ratings.pipeline.taxonomy import changes, edits
from tests import known_readings as known

PUBLIC = [
    *("/", "/restaurants/?sort=taste&q=cheap+tasty", "/restaurants/?occasion=quick", "/dishes/?q=ramen", "/trends/"),
    *("/restaurants/lido/", "/restaurants/lido/aspects/taste/", "/restaurants/lido/reviews/?aspect=speed"),
    *("/restaurants/lido/over-time/speed/", "/compare/?r=lido&r=tasca", "/trends/cities/lisbon/", "/method/"),
    *("/api/v1/restaurants/lido/", "/api/v1/restaurants/lido/aspects/", "/api/v1/restaurants/lido/aspects/taste/"),
]


def test_a_change_is_shown_with_what_it_touches_and_made_only_when_confirmed(desk, lido):
    address = "/admin/taxonomy/aspects/speed/move/?to=under:ambience"
    shown = desk.post(address).context
    assert [(node.slug, count.reviews, count.restaurants) for node, count in shown["displaced"]] == [("speed", 6, 2)]
    assert [node.slug for node, _ in shown["rescored"]] == ["restaurant", "service", "ambience"]
    assert "speed was worth" in shown["samples"][0].text
    assert not TreeEdit.objects.exists()
    desk.post(address, {"confirm": ""})
    assert TreeEdit.objects.values_list("summary", "editor__username").get() == (
        "Move “Speed” under “Ambience”",
        "admin",
    )


@pytest.mark.parametrize(
    "retired", [["taste", "speed"], ["dish", "food", "service", "worthiness", "dietary", "others", "taste"]]
)
def test_public_pages_and_old_links_work_both_before_and_after_the_new_ratings(client, lido, retired):
    dish = lido.dishes.get(name="Tiramisu").get_absolute_url()
    before = {address: client.get(address).status_code for address in [*PUBLIC, dish, f"{dish}?aspect=taste"]}
    for slug in retired:
        edits.make(lambda shape, slug=slug: changes.retire(shape, slug))
    for _ in range(2):
        assert {address: client.get(address, follow=True).status_code for address in before} == before
        known.rate()


def test_the_exported_file_is_edited_and_comes_back(desk):
    text = desk.get("/admin/taxonomy/export/").content + "dogs,others,Dogs’ welcome\r\n".encode()
    shown = desk.post("/admin/taxonomy/import/", {"file": SimpleUploadedFile("tree.csv", text)}).context
    assert shown["differences"] == ["“Dogs’ welcome” is new, under “Other things”."]
    desk.post("/admin/taxonomy/import/", dict(shown["carried"]) | {"confirm": ""})
    assert Aspect.objects.taxonomy().nodes["dogs"].parent == "others"


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"\xff\xfe", "not UTF-8"), (b"a;b\n", "needs the columns"), (b"x" * 500_001, "500 KB at most")],
    ids=["bytes", "columns", "size"],
)
def test_a_file_that_is_no_tree_is_refused(desk, content, reason):
    assert reason in desk.post("/admin/taxonomy/import/", {"file": SimpleUploadedFile("tree.csv", content)}).text
