"""A restaurant's dishes: what diners call them, and which of them are one."""

from collections import Counter
from functools import partial
from typing import Any

from django import forms
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Substr
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.categories import CategoryField, category_names
from ratings.admin.forms import SearchForm, carried_out, chosen, done, pressed, submitted
from ratings.models import Dish, DishRating, Restaurant
from ratings.pages.parameters import page_of, parsed
from ratings.pipeline import pins, queue, work
from ratings.pipeline.deciding import categories
from ratings.pipeline.deciding import dishes as deciding
from ratings.pipeline.dishes import LONGEST
from ratings.scoring.dishes import WHOLE

MOST_MENTIONS = 2000
MOST_SPELLINGS = 25
FOLLOWS = "Its mentions and ratings follow in a moment."


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST)


class CategoryForm(forms.Form):
    category_name = CategoryField()


class MergeForm(forms.Form):
    def __init__(self, dish: Dish, **options: Any) -> None:
        super().__init__(**options)
        others = dish.restaurant.dishes.exclude(pk=dish.pk).order_by("name")
        self.fields["into"] = forms.ModelChoiceField(
            others, label="It is the same dish as", empty_label="Choose a dish"
        )


class SplitForm(forms.Form):
    def __init__(self, said: list[tuple[str, int]], **options: Any) -> None:
        super().__init__(**options)
        self.fields["spellings"] = forms.MultipleChoiceField(
            label="Which of these mean another dish?",
            widget=forms.CheckboxSelectMultiple,
            choices=[(spelling, f"{spelling} ({times:,})") for spelling, times in said],
        )
        self.fields["name"] = forms.CharField(
            label="The other dish’s name", max_length=LONGEST, help_text="A new dish, or one that is here already."
        )


def spellings(dish: Dish) -> list[tuple[str, int]]:
    """What diners have called it, commonest first."""
    words = Substr("review__text", F("start") + 1, F("end") - F("start"))
    said = dish.mentions.order_by("-pk").values_list(words, flat=True)[:MOST_MENTIONS]
    return Counter(" ".join(text.lower().split())[:LONGEST] for text in said).most_common(MOST_SPELLINGS)


def by_popularity(dishes: QuerySet[Dish]) -> QuerySet[Dish]:
    popularity = DishRating.objects.filter(dish=OuterRef("pk"), aspect=WHOLE).values("popularity")
    return dishes.annotate(popularity=Subquery(popularity)).order_by(F("popularity").desc(nulls_last=True), "name")


def dishes(request: HttpRequest, pk: int) -> HttpResponse:
    place, asked = get_object_or_404(Restaurant, pk=pk), parsed(SearchForm, request)
    found = by_popularity(place.dishes.filter(name__icontains=asked["q"]).select_related("category"))
    context = {"place": place, "q": asked["q"], "page": page_of(found, asked["page"], 50)}
    return render(request, "admin/places/dishes.html", context)


def dish(request: HttpRequest, pk: int) -> HttpResponse:
    dish = get_object_or_404(Dish.objects.select_related("restaurant", "category"), pk=pk)
    here = "admin:dish", pk
    if pressed(request, "forget"):
        deciding.forget_name(pin := chosen(request, dish.pins.all(), "pin"))
        return done(request, f"“{pin.spelling}” is no longer tied to this dish.", "admin:dishes", dish.restaurant_id)
    if pressed(request, "withdraw") or pressed(request, "reinstate"):
        pins.withdraw(dish, withdrawn=pressed(request, "withdraw"))
        work.wake()
        return done(request, "It is retired." if pressed(request, "withdraw") else "It is served again.", *here)

    def form(kind: type[forms.Form], button: str, **options: Any) -> forms.Form:
        return submitted(kind, request, button, auto_id=f"{button}-%s", **options)

    said = spellings(dish)
    actions: dict[str, tuple[forms.Form, Any, str]] = {
        "promote": (form(forms.Form, "promote"), deciding.promote, "It is on the menu."),
        "rename": (form(NameForm, "rename", initial={"name": dish.name}), deciding.rename, "It is renamed."),
        "alias": (form(NameForm, "alias"), deciding.add_name, f"That name means this dish now. {FOLLOWS}"),
        "split": (form(SplitForm, "split", said=said), deciding.split, f"It is split. {FOLLOWS}"),
        "group": (form(CategoryForm, "group", initial={"category_name": dish.category}), regroup, f"Saved. {FOLLOWS}"),
    }
    for its_form, action, message in actions.values():
        if carried_out(its_form, partial(action, dish)):
            return done(request, message, *here)
    merging = form(MergeForm, "merge", dish=dish)
    if carried_out(merging, partial(deciding.merge, dish)):
        return done(
            request, f"“{dish.name}” is merged into this dish. {FOLLOWS}", "admin:dish", merging.cleaned_data["into"].pk
        )
    context = {
        "place": dish.restaurant,
        "dish": dish,
        "said": said,
        "pins": dish.pins.exclude(spelling=dish.name).order_by("spelling"),
        "forms": {name: action[0] for name, action in actions.items()} | {"merge": merging},
        "category_names": category_names(),
    }
    return render(request, "admin/places/dish.html", context)


def regroup(dish: Dish, category_name: str) -> None:
    categories.regroup([dish.name], category_name)
    # Every restaurant is matched again, and the admin is looking at this one.
    queue.touch([dish.restaurant_id], urgent=True)
