"""What SQLite stores and PostgreSQL refuses: NUL, half a surrogate pair, and text longer than its column."""

import io
import json
import os
import zipfile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import CharField
from django.db.models.functions import Length

from ratings.models import Import, Review, Upload
from ratings.pipeline import stages, work
from ratings.pipeline.ingest import ingest
from ratings.pipeline.uploads import orders

pytestmark = pytest.mark.django_db

# The last two grow when they are normalised or put in lower case.
ODD = ["a\0b", "a\ud83db", "a\udc80b", "x" * 200, "x" * 600, "\ufdfa" * 200, "\u0130" * 200, "9" * 30]
ROWS = {
    "restaurants": {"id": "lido", "name": "Lido", "city": "Lisbon"},
    "menus": {"restaurant": "Lido", "city": "Lisbon", "name": "Soup", "price": "4"},
    "reviews": {"restaurant": "Lido", "city": "Lisbon", "text": "The soup was great.", "stars": 4},
}
MORE = {
    "restaurants": ["address", "postcode", "cuisines", "source", "price_level"],
    "menus": ["section", "description", "currency"],
    "reviews": ["id", "restaurant_id", "author", "title", "date", "source"],
}


def odd_file(kind):
    rows = [ROWS[kind] | {column: odd} for column in [*ROWS[kind], *MORE[kind]] for odd in ODD]
    return "\n".join(json.dumps(row) for row in [ROWS[kind] | dict.fromkeys(MORE[kind], ""), *rows]).encode()


def assert_that_postgresql_would_hold_it():
    for model in apps.get_app_config("ratings").get_models():
        for field in (field for field in model._meta.concrete_fields if isinstance(field, CharField)):
            lengths = model._base_manager.annotate(length=Length(field.name))
            assert not lengths.filter(length__gt=field.max_length).exists(), field
    for report in Upload.objects.values_list("report", "options", "label"):
        assert not any(escape in json.dumps(report) for escape in (r"\u0000", r"\ud83d", r"\udc80"))


def worked(upload):
    assert stages.UPLOAD.step()
    upload.refresh_from_db()
    assert upload.error == ""
    assert_that_postgresql_would_hold_it()
    return upload


def test_odd_text_in_any_column_costs_its_row_at_most():
    upload = orders.receive([SimpleUploadedFile(f"{kind}.jsonl", odd_file(kind)) for kind in ROWS])
    orders.confirm(worked(upload))
    assert worked(upload).state == "imported"
    assert not work.finish()
    assert Review.objects.count() > 10
    assert_that_postgresql_would_hold_it()


@pytest.mark.parametrize("odd", ODD[:2])
def test_odd_text_in_a_heading_or_a_cause_can_be_reported(odd):
    rows = [ROWS["reviews"] | {odd: odd}, ROWS["reviews"] | {"stars": odd}]
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("reviews.jsonl", "\n".join(map(json.dumps, rows)))
    upload = worked(orders.receive([SimpleUploadedFile("reviews.zip", archive.getvalue())]))
    assert (upload.report["usable"], upload.report["skipped"]) == (1, 1)


def test_a_file_name_or_an_option_need_not_be_utf8(tmp_path):
    name = os.fsdecode(b"caf\xe9")
    (tmp_path / f"{name}.jsonl").write_text(json.dumps(ROWS["reviews"]))
    ingest([tmp_path / f"{name}.jsonl"])
    assert (Review.objects.count(), Import.objects.get().files.get().name) == (1, "caf\ufffd.jsonl")
