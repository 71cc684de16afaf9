import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.datastructures import MultiValueDict

from ratings.admin.import_forms import ReadingForm, UploadForm, in_the_forms_words
from ratings.models import Upload
from ratings.models.uploads import LARGEST_UPLOAD
from ratings.sources.options import Options


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        ("add --restaurant NAME --city CITY", "add the restaurant’s name and the city"),
        (
            "add --column text=COLUMN, or --column text= for",
            "add a column for “Review text”, or no column for “Review text” for",
        ),
        ('add --column name="Plat du jour"', 'add the column "Plat du jour" for “Dish name”'),
        ("add --dates day-first or --dates month-first", "choose the order of dates"),
        ('if not, --ignore "Cost"', 'if not, ignore "Cost"'),
        ("or add --out-of 5 to skip", "or add the top of the scale: 5 to skip"),
    ],
)
def test_advice_names_the_forms_fields_and_not_the_commands_options(message, worded):
    assert in_the_forms_words(message) == worded


def test_files_over_the_limit_are_refused():
    files = [SimpleUploadedFile(name, b"text") for name in "ab"]
    files[0].size = LARGEST_UPLOAD
    assert "200 MB" in UploadForm({}, MultiValueDict({"chosen": files})).errors["chosen"][0]


def test_the_form_gives_the_options_that_the_command_would():
    upload = Upload(report={"columns": ["Wo", "Note"], "refused": [["a.csv", "why"]]})
    said = {
        "column-restaurant": "=Wo",
        "column-date": "(none)",
        "ignored": ["Note"],
        "out_of": "10",
        "encoding": "cp1250",
        "locations": "7 = Lido",
    }
    assert (form := ReadingForm(upload, data=said)).is_valid()
    expected = Options(
        columns={"restaurant": "Wo", "date": ""},
        ignored=("Note",),
        out_of=10,
        locations={"7": "Lido"},
        encoding="cp1250",
    )
    assert form.options() == expected
