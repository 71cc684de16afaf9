"""Choosing files, and saying how they are to be read."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from ratings.models import Upload
from ratings.models.uploads import LARGEST_UPLOAD
from ratings.sources.encodings import CODE_PAGES
from ratings.sources.formats import plain
from ratings.sources.limits import NAME_LENGTH
from ratings.sources.options import Options

MOST_FILES = 50
TOO_LARGE = f"Files can come to {LARGEST_UPLOAD // 10**6} MB at a time. Zip them, or use the command “eatery ingest”."
UNREAD = "(none)"

FIELDS_OF = {"reviews": plain.REVIEWS.columns, "menus": plain.MENUS.columns, "restaurants": plain.RESTAURANTS.columns}
FIELD_NAMES = {
    "text": "Review text",
    "title": "Review title",
    "id": "Review id",
    "restaurant": "Restaurant name",
    "name": "Dish name",
    "edited": "Date of last edit",
    "seen": "Date of export",
    "site": "Review site",
    "menu_complete": "Menu is complete",
}
# The messages about a file name the command's options. Here the same things are fields of a form.
OPTION_NAMES = {
    "restaurant": "the restaurant’s name",
    "city": "the city",
    "encoding": "the encoding",
    "separator": "the separator",
    "currency": "the currency",
    "location": "names for ids",
    "out-of": "the top of the scale:",
    "ignore": "ignore",
}


def field_name(field: str) -> str:
    return FIELD_NAMES.get(field) or field.replace("_", " ").capitalize()


def in_the_forms_words(message: str) -> str:
    def column(found: re.Match[str]) -> str:
        which = "no column" if not found[2] else "a column" if found[2] == "COLUMN" else f"the column {found[2]}"
        return f"{which} for “{field_name(found[1])}”"

    message = re.sub(r'(NAME|CITY|") --', r"\1 and --", message)
    message = re.sub(r'--column (\w+)=("[^"]*"|\w*)', column, message)
    message = message.replace("add --dates day-first or --dates month-first", "choose the order of dates")
    message = message.replace("add --ignore", "--ignore")
    options = rf"--({'|'.join(OPTION_NAMES)})(?: \S*(?:NAME|CITY|CODE))?"
    return re.sub(options, lambda found: OPTION_NAMES[found[1]], message)


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        clean_one = super().clean
        files = [clean_one(file) for file in data or [None]]
        if len(files) > MOST_FILES:
            raise forms.ValidationError(f"Choose {MOST_FILES} files at most, or zip them.")
        if sum(file.size for file in files) > LARGEST_UPLOAD:
            raise forms.ValidationError(TOO_LARGE)
        return files


class UploadForm(forms.Form):
    chosen = FilesField(
        label="Restaurants, menus or reviews",
        widget=SeveralFiles({"data-most-bytes": LARGEST_UPLOAD, "data-too-large": TOO_LARGE}),
        help_text=f"CSV, Excel, JSON or a site’s export, zipped or not. Up to {LARGEST_UPLOAD // 10**6} MB.",
    )


class ReadingForm(forms.Form):
    restaurant = forms.CharField(
        label="The restaurant’s name", max_length=NAME_LENGTH, required=False, help_text="For files that name none."
    )
    city = forms.CharField(
        label="The city", max_length=NAME_LENGTH, required=False, help_text="For files that name none."
    )
    dates = forms.ChoiceField(
        label="The order of dates",
        required=False,
        choices=[
            ("", "Work it out"),
            ("day-first", "Day first: 31/01/2024"),
            ("month-first", "Month first: 01/31/2024"),
        ],
    )
    out_of = forms.TypedChoiceField(
        label="The top of the scale",
        required=False,
        coerce=int,
        choices=[("", "Work it out"), *((top, f"Stars are out of {top}") for top in (5, 10, 20, 50, 100))],
    )
    currency = forms.RegexField(
        "^[A-Z]{3}$",
        label="The currency",
        required=False,
        error_messages={"invalid": "Write three capital letters, such as EUR."},
    )
    encoding = forms.ChoiceField(
        label="The encoding",
        required=False,
        choices=[("", "Work it out"), ("utf-8", "UTF-8"), ("utf-16", "UTF-16"), *CODE_PAGES.items()],
    )
    separator = forms.ChoiceField(
        label="The separator",
        required=False,
        choices=[("", "Work it out"), (",", "Comma"), (";", "Semicolon"), ("\t", "Tab"), ("|", "Bar")],
    )
    ignored = forms.MultipleChoiceField(label="Columns to ignore", required=False, widget=forms.CheckboxSelectMultiple)
    locations = forms.CharField(
        label="Names for ids",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="For restaurants that a file knows only by id. One ID=NAME a line.",
    )

    def __init__(self, upload: Upload, **options: Any) -> None:
        super().__init__(**options)
        report, given = upload.report, Options(**upload.options)
        self.initial = upload.options | {"locations": "\n".join(map("=".join, given.locations.items()))}
        guessed = {field: column for file in report.get("files", ()) for field, column in file["columns"]}
        kinds = FIELDS_OF if report.get("refused") else report.get("kinds", ())
        # The fields that decide what a file is come first.
        fields = ["text", *(field for kind in FIELDS_OF if kind in kinds for field in FIELDS_OF[kind]), *given.columns]
        columns = dict.fromkeys([*report.get("columns", ()), *filter(None, given.columns.values()), *given.ignored])
        self.fields["ignored"].choices = [(name, name) for name in columns]  # type: ignore[attr-defined]
        for field in dict.fromkeys(fields):
            guess = (
                f"Work it out: {guessed[field]}" if field in guessed and field not in given.columns else "Work it out"
            )
            self.fields[f"column-{field}"] = forms.ChoiceField(
                label=field_name(field),
                required=False,
                choices=[("", guess), (UNREAD, "No column"), *((f"={name}", name) for name in columns)],
            )
        self.initial.update({f"column-{f}": f"={name}" if name else UNREAD for f, name in given.columns.items()})

    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column-")]

    def others(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields if name != "ignored"]

    def clean_ignored(self) -> tuple[str, ...]:
        return tuple(self.cleaned_data["ignored"])

    def clean_locations(self) -> dict[str, str]:
        pairs = [line.partition("=") for line in self.cleaned_data["locations"].splitlines() if line.strip()]
        if not all(key.strip() and 0 < len(name.strip()) <= NAME_LENGTH for key, _, name in pairs):
            raise forms.ValidationError("Write each line as ID=NAME.")
        return {key.strip(): name.strip() for key, _, name in pairs}

    def options(self) -> Options:
        said = {name: value for name in self.base_fields if (value := self.cleaned_data[name])}
        choices = {field.name.removeprefix("column-"): self.cleaned_data[field.name] for field in self.columns()}
        return Options(**said, columns={f: "" if name == UNREAD else name[1:] for f, name in choices.items() if name})
