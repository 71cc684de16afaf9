"""The query strings of a restaurant's pages and of the dish pages."""

from collections.abc import Sequence
from typing import Any

from django import forms

from ratings.models import Category, City, Dish, Restaurant
from ratings.pages.parameters import LARGEST_ID, Paged, WordsField
from ratings.queries.marks import Tone
from ratings.queries.reviews import Wanted
from ratings.scoring.dishes import QUALITIES
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy

SIGNS: dict[Tone, str] = {"good": "Praise", "mixed": "Mixed", "bad": "Complaints"}
MENU_ORDERS = {"menu": "Menu order", "best": "Best first", "mentioned": "Most mentioned"}


def one_of(choices: Sequence[str]) -> forms.ChoiceField:
    """An optional choice whose error lists the choices."""
    message = f"“%(value)s” is not one of: {', '.join(choices)}."
    return forms.ChoiceField(
        required=False, choices=[(choice, choice) for choice in choices], error_messages={"invalid_choice": message}
    )


def scored_aspect(tree: Taxonomy, slug: Slug) -> Slug:
    """An old slug means the aspect that it was merged into."""
    if slug not in tree.nodes and slug not in tree.aliases:
        raise forms.ValidationError(f"Nothing that we rate is called “{slug}”.")
    if tree.resolve(slug) == FOOD_SAFETY:
        raise forms.ValidationError("Food safety has no score. Its reports are quoted on each restaurant’s page.")
    return tree.resolve(slug)


class SentencesForm(Paged):
    sign = one_of(list(SIGNS))


class DishSentencesForm(SentencesForm):
    aspect = one_of(QUALITIES)


class CategorySentencesForm(SentencesForm):
    only = one_of(["any"])


class MenuForm(Paged):
    q = WordsField()
    sort = one_of(list(MENU_ORDERS))


class CityForm(Paged):
    city = forms.ModelChoiceField(
        City.objects.all(),
        to_field_name="slug",
        required=False,
        error_messages={"invalid_choice": "We have no restaurants in a city called “%(value)s”."},
    )


class DishSearchForm(CityForm):
    q = WordsField()


class ReviewsForm(SentencesForm):
    q = WordsField()
    aspect = forms.CharField(required=False, max_length=50)
    dish = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    category = forms.ModelChoiceField(
        Category.objects.all(), required=False, error_messages={"invalid_choice": "There is no such kind of dish."}
    )

    def __init__(self, data: Any, place: Restaurant, tree: Taxonomy) -> None:
        super().__init__(data)
        self.place, self.tree = place, tree

    def clean_aspect(self) -> str:
        slug: Slug = self.cleaned_data["aspect"]
        return slug and scored_aspect(self.tree, slug)

    def clean_dish(self) -> Dish | None:
        if not (pk := self.cleaned_data["dish"]):
            return None
        if dish := Dish.objects.filter(restaurant=self.place, pk=pk).first():
            return dish
        raise forms.ValidationError("This restaurant has no such dish.")


def wanted_from(asked: dict[str, Any]) -> Wanted:
    """From a `ReviewsForm`'s cleaned values."""
    return Wanted(
        aspect=asked["aspect"] or None,
        dish=asked["dish"].pk if asked["dish"] else None,
        category=asked["category"].pk if asked["category"] else None,
        sign=asked["sign"] or None,
        words=asked["q"],
    )
