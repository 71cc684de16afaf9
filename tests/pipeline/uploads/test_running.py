from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from ratings.models import Import, Restaurant, Review, ReviewVersion, Upload, UploadBlock
from ratings.pipeline import queue, stages
from ratings.pipeline.uploads import blocks, orders
from ratings.sources.options import Options
from tests.written_files import as_csv

pytestmark = pytest.mark.django_db

ROWS = [{"restaurant": "Lido", "city": "Lisbon", "text": f"Visit number {n}.", "stars": 4} for n in range(4)]


def sent(content, name="reviews.csv"):
    return orders.receive(
        [SimpleUploadedFile(name, content if isinstance(content, bytes) else as_csv(content).encode())]
    )


def worked():
    while stages.UPLOAD.due():
        stages.UPLOAD.step()
    return Upload.objects.get()


def test_nothing_is_stored_until_it_is_confirmed_and_then_only_the_skipped_rows_are_kept():
    sent([*ROWS, ROWS[0] | {"text": "=SUM(A1)", "stars": "many"}])
    upload = worked()
    assert (upload.state, upload.report["usable"], upload.report["skipped"]) == ("checked", 4, 1)
    assert not Restaurant.objects.exists()
    orders.confirm(upload)
    assert (worked().imported, Review.objects.count()) == (Import.objects.get(), 4)
    assert "'=SUM(A1)" in b"".join(blocks.contents(upload, blocks.SKIPPED_ROWS)).decode()
    assert UploadBlock.objects.get().name == "skipped.csv"
    with pytest.raises(ValidationError):
        orders.confirm(upload)
    with pytest.raises(ValidationError):
        orders.discard(upload)
    orders.undo(Import.objects.get())
    assert worked().report == {"removed": {"reviews": 4, "restaurants": 1}}


def test_a_file_of_several_blocks_arrives_whole():
    sent([row | {"text": f"{n} " + "long " * 8000} for n, row in enumerate(ROWS * 8)])
    assert UploadBlock.objects.count() == 2
    assert worked().report["usable"] == 32


def test_a_refused_file_offers_its_columns_and_is_read_once_they_are_mapped():
    sent([{"Wo": "Lido", "Meinung": "Very good soup."}])
    upload = worked()
    assert (upload.report["columns"], len(upload.report["refused"])) == (["Wo", "Meinung"], 1)
    orders.check_again(upload, Options(city="Lisbon", columns={"text": "Meinung", "restaurant": "Wo"}))
    assert worked().report["usable"] == 1


@pytest.mark.parametrize("content", [b"\x00\xff\xfe junk", b"PK\x03\x04 no zip", b'[{"a\\u0000\\ud800": "\\\\u0000"}]'])
def test_a_file_that_makes_no_sense_is_refused_and_is_no_failure(content):
    sent(content, "../../odd.json")
    upload = worked()
    assert (upload.state, upload.error, len(upload.report["refused"])) == ("checked", "", 1)


def test_a_killed_workers_import_carries_on_once_its_lease_ends():
    sent(ROWS)
    orders.confirm(worked())
    kept = list(UploadBlock.objects.all())
    worked()
    # As a worker leaves things if it dies half-way: some rows stored, the files still there, and the upload claimed.
    Review.objects.filter(pk__in=ReviewVersion.objects.filter(row__gt=2).values("review")).delete()
    Import.objects.update(finished=None)
    UploadBlock.objects.bulk_create(kept)
    Upload.objects.update(state="importing", imported=None)
    queue.claim(Upload.objects.all())
    assert not stages.UPLOAD.due()
    Upload.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert worked().state == "imported"
    assert sorted(Review.objects.values_list("text", flat=True)) == [row["text"] for row in ROWS]
    assert Import.objects.get().finished
