import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection

from ratings import exports
from ratings.models import City, Import, Pending, Restaurant, Review, User
from ratings.pipeline.ingest import ingest
from ratings.pipeline.undo import undo
from ratings.sources.options import Options
from tests.written_files import write

pytestmark = pytest.mark.django_db


def places(folder, reviews=range(2500)):
    write(folder / "restaurants.csv", [{"id": n, "name": f"Place {n}", "city": "York"} for n in range(3)])
    write(folder / "menus.csv", [{"restaurant_id": n, "name": "Pie", "price": 8} for n in range(3)])
    write(folder / "reviews.jsonl", [{"restaurant_id": n % 3, "text": f"Visit {n // 30}"} for n in reviews])
    return folder


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_app_config("ratings").get_models()}


def given_data():
    return [list(exports.rows(name, exports.Selection())) for name in ("restaurants", "menus", "reviews")]


def test_running_it_again_changes_nothing(tmp_path):
    assert ingest([places(tmp_path)]).count("added") == 2506
    before = everything()
    assert ingest([tmp_path]).count("known") == 2506
    assert everything() == before


def test_interrupted_and_run_again_it_ends_the_same(tmp_path):
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    ingest([places(tmp_path)])
    whole = given_data()
    undo(Import.objects.get())
    with pytest.raises(KeyboardInterrupt):
        ingest([tmp_path], on_progress=interrupt)
    assert 0 < Review.objects.count() < 2500
    ingest([tmp_path])
    assert given_data() == whole
    assert Pending.objects.count() == 2500
    assert Import.objects.get().finished


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_duplicate_nothing(tmp_path):
    def run(folder):
        try:
            return ingest([folder]).count("added")
        finally:
            connection.close()

    folders = [places(tmp_path / "a", range(900)), places(tmp_path / "b", range(300, 1200))]
    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(run, folders)) == 1206
    assert (Restaurant.objects.count(), Review.objects.count()) == (3, 1200)


def test_bad_rows_and_files_are_reported_and_the_good_ones_kept(tmp_path):
    good = write(tmp_path / "good.csv", "author,text,stars\nAnn,Fine,4\nBo,Odd,6\n")
    vague = write(tmp_path / "vague.csv", "text,date\nA,2024-01-01\nB,01/02/2024\n")
    skipped = []
    report = ingest([good, vague], Options(restaurant="Oak", city="York"), on_skip=skipped.append)
    assert [str(row) for row in skipped] == [f'{good}, row 3: "6" is not a rating from 1 to 5']
    assert skipped[0].cells == {"text": "Odd", "stars": "6"}
    assert [name for name, _ in report.refused] == [str(vague)]
    assert Review.objects.get().text == "Fine"


def test_undoing_the_only_import_leaves_nothing(tmp_path):
    before = everything()
    ingest([places(tmp_path, range(250))])
    assert undo(Import.objects.get()) == {"reviews": 250, "menu items": 3, "restaurants": 3}
    assert everything() == before


def test_undo_keeps_what_people_made_and_what_other_imports_need(tmp_path):
    york = City.objects.create(slug="york", name="York")
    Restaurant.objects.create(slug="typed", name="PLACE 0", city=york)
    first = ingest([places(tmp_path / "a", range(3))]).import_id
    ingest([write(tmp_path / "later.csv", [{"restaurant_id": 1, "text": "Later"}])])
    diner = User.objects.create(username="ann")
    Review.objects.create(restaurant=Restaurant.objects.get(name="Place 2"), text="Mine", author=diner)
    undo(Import.objects.get(pk=first))
    assert sorted(Restaurant.objects.values_list("name", "city")) == [
        (n, york.pk) for n in ("PLACE 0", "Place 1", "Place 2")
    ]
    assert sorted(Review.objects.values_list("text", flat=True)) == ["Later", "Mine"]


def test_the_tripadvisor_sample_joins_london(shared_data, tmp_path):
    london = shared_data / "places" / "london"
    with gzip.open(london / "reviews.jsonl.gz", "rt", encoding="utf-8") as lines:
        its_reviews = write(tmp_path / "reviews.jsonl", "".join(line for line in lines if "acquolina-" in line))
    assert ingest([london / "restaurants.csv", its_reviews]).is_clean
    before = Review.objects.count()
    report = ingest(sorted((shared_data / "exports").glob("tripadvisor_*"), reverse=True))
    assert (len(report.joins), report.count("added"), report.is_clean) == (1, 0, True)
    assert Review.objects.count() == before
