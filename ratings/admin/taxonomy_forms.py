"""One form for each change to an aspect."""

from functools import partial
from typing import Any

from django import forms
from django.utils.text import slugify

from ratings.admin.forms import aspect_choices
from ratings.pipeline.taxonomy import changes
from ratings.pipeline.taxonomy.changes import Change
from ratings.pipeline.taxonomy.files import LARGEST_FILE
from ratings.pipeline.taxonomy.shapes import LONGEST_DESCRIPTION, LONGEST_NAME, LONGEST_SLUG
from ratings.taxonomy import ROOT, Slug, Taxonomy


class AspectForm(forms.Form):
    heading: str

    def __init__(self, tree: Taxonomy, slug: Slug, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{slugify(self.heading)}-%s")
        self.tree, self.slug = tree, slug
        self.prepare()

    def prepare(self) -> None:
        """Fill in what depends on the tree."""

    def change(self) -> Change:
        raise NotImplementedError


class DescribeForm(AspectForm):
    heading = "Rename or describe"
    name = forms.CharField(max_length=LONGEST_NAME)
    description = forms.CharField(
        max_length=LONGEST_DESCRIPTION, required=False, help_text="One line, for diners and annotators."
    )

    def prepare(self) -> None:
        if node := self.tree.nodes.get(self.slug):
            self.initial = {"name": node.name, "description": node.description}

    def change(self) -> Change:
        return partial(changes.describe, slug=self.slug, **self.cleaned_data)


class AddForm(DescribeForm):
    heading = "Add an aspect under it"
    new_slug = forms.CharField(
        label="Slug",
        max_length=LONGEST_SLUG,
        required=False,
        help_text="For links and the API. It never changes. Leave it empty to have one made from the name.",
    )

    def prepare(self) -> None:
        pass

    def change(self) -> Change:
        name, description, slug = self.cleaned_data.values()
        slug = slug or slugify(name.replace("_", " "))[:LONGEST_SLUG].strip("-")
        return partial(changes.add, slug=slug, parent=self.slug, name=name, description=description)


class MoveForm(AspectForm):
    heading = "Move"

    def prepare(self) -> None:
        choices = aspect_choices(self.tree)
        self.fields["to"] = forms.ChoiceField(
            label="Where to",
            help_text="Everything under it moves too.",
            choices=[
                ("", "Choose a place"),
                ("Under", [(f"under:{slug}", f"Under {name}") for slug, name in choices]),
                ("Just before", [(f"before:{slug}", f"Before {name}") for slug, name in choices if slug != self.slug]),
            ],
        )

    def change(self) -> Change:
        relation, _, other = self.cleaned_data["to"].partition(":")
        if relation == "under":
            return partial(changes.move, slug=self.slug, parent=other)
        return partial(changes.move, slug=self.slug, parent=self.tree.nodes[other].parent, before=other)


class MergeForm(AspectForm):
    heading = "Merge"

    def prepare(self) -> None:
        self.fields["into"] = forms.ChoiceField(
            label="Merge it into",
            help_text="Its opinions count there, and the aspects under it move there.",
            choices=[("", "Choose an aspect"), *(c for c in aspect_choices(self.tree) if c[0] != self.slug)],
        )

    def change(self) -> Change:
        return partial(changes.merge, slug=self.slug, into=self.cleaned_data["into"])


class RetireForm(AspectForm):
    heading = "Retire"
    about = "It gets no score of its own any more. What diners say of it still counts, one level up."

    def change(self) -> Change:
        return partial(changes.retire, slug=self.slug)


class BringBackForm(AspectForm):
    heading = "Bring back"

    def change(self) -> Change:
        return partial(changes.bring_back, slug=self.slug)


ACTIONS: dict[str, type[AspectForm]] = {
    "describe": DescribeForm,
    "add": AddForm,
    "move": MoveForm,
    "merge": MergeForm,
    "retire": RetireForm,
    "bring-back": BringBackForm,
}


def forms_for(tree: Taxonomy, slug: Slug) -> dict[str, AspectForm]:
    actions = ["describe", "add"] if slug == ROOT else ["describe", "add", "move", "merge", "retire"]
    return {action: ACTIONS[action](tree, slug) for action in actions}


class TreeFileForm(forms.Form):
    file = forms.FileField(
        label="A CSV file of the tree",
        help_text="An aspect that the file leaves out is retired. You will see every change before it is made.",
    )

    def clean_file(self) -> str:
        if (file := self.cleaned_data["file"]).size > LARGEST_FILE:
            raise forms.ValidationError(f"A tree’s file can be {LARGEST_FILE // 1000} KB at most.")
        try:
            return str(file.read().decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise forms.ValidationError("This is not UTF-8 text. Save it as “CSV UTF-8”.") from error
