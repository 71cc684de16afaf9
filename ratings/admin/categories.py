"""The kinds of dish that restaurants share, such as ramen."""

from collections import Counter
from functools import partial
from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.forms import SearchForm, carried_out, chosen, done, pressed, submitted
from ratings.models import Category, CategoryPin, Dish
from ratings.pages.parameters import page_of, parsed
from ratings.pipeline.deciding import categories as deciding

LONGEST_NAME = 100
MOST_DISHES = 5000
MOST_NAMES = 60
FOLLOWS = "Dishes are being grouped again in the background."


class CategoryField(forms.CharField):
    """Its page lists `category_names()` in a datalist."""

    def __init__(self, label: str = "Category") -> None:
        super().__init__(
            label=label,
            max_length=LONGEST_NAME,
            required=False,
            widget=forms.TextInput({"list": "category-names"}),
            help_text="One that exists, or a new one. Leave it empty for none. It holds at every restaurant.",
        )


def category_names() -> list[str]:
    return list(Category.objects.order_by("name").values_list("name", flat=True))


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)


class MergeForm(forms.Form):
    def __init__(self, category: Category, **options: Any) -> None:
        super().__init__(**options)
        others = Category.objects.exclude(pk=category.pk).order_by("name")
        self.fields["into"] = forms.ModelChoiceField(others, label="Merge it into", empty_label="Choose a category")


class SplitForm(forms.Form):
    def __init__(self, names: list[tuple[str, int]], **options: Any) -> None:
        super().__init__(**options)
        self.fields["names"] = forms.MultipleChoiceField(
            label="Which of these belong elsewhere?",
            widget=forms.CheckboxSelectMultiple,
            choices=[(name, f"{name} ({dishes:,})") for name, dishes in names],
        )
        self.fields["category_name"] = CategoryField("Their category")


def categories(request: HttpRequest) -> HttpResponse:
    if pressed(request, "unmerge"):
        deciding.unmerge(category := chosen(request, Category.with_merged.exclude(merged_into=None), "category"))
        return done(request, f"“{category.name}” is a category again. {FOLLOWS}", "admin:categories")
    if pressed(request, "unpin"):
        deciding.unpin(pin := chosen(request, CategoryPin.objects.all(), "pin"))
        return done(request, f"“{pin.name}” is left to Eatery again. {FOLLOWS}", "admin:categories")
    asked = parsed(SearchForm, request)
    page = page_of(Category.objects.filter(name__icontains=asked["q"]).order_by("name"), asked["page"], 40)
    sizes = dict(Dish.objects.filter(category__in=list(page)).values_list("category").annotate(Count("pk")))
    merged = Category.with_merged.exclude(merged_into=None).filter(name__icontains=asked["q"])
    context = {
        "q": asked["q"],
        "page": page,
        "rows": [(category, sizes.get(category.pk)) for category in page],
        "merged": merged.select_related("merged_into").order_by("name")[:MOST_NAMES],
        "pins": CategoryPin.objects.filter(name__icontains=asked["q"])
        .select_related("category")
        .order_by("-pk")[:MOST_NAMES],
    }
    return render(request, "admin/places/categories.html", context)


def category(request: HttpRequest, slug: str) -> HttpResponse:
    category, words = get_object_or_404(Category, pk=slug), parsed(SearchForm, request)["q"]
    names = category.dishes.filter(name__icontains=words).values_list("name", flat=True)[:MOST_DISHES]
    commonest = Counter(name.lower() for name in names).most_common(MOST_NAMES)
    renaming = submitted(NameForm, request, "rename", initial={"name": category.name})
    merging = submitted(MergeForm, request, "merge", category=category)
    splitting = submitted(SplitForm, request, "split", names=commonest)
    if carried_out(renaming, partial(deciding.rename, category)):
        return done(request, "It is renamed. Its links stay the same.", "admin:category", slug)
    if carried_out(merging, partial(deciding.merge, category)):
        return done(request, f"“{category.name}” is merged. {FOLLOWS}", "admin:categories")
    if carried_out(splitting, deciding.regroup):
        return done(request, f"It is split. {FOLLOWS}", "admin:categories")
    context = {
        "category": category,
        "q": words,
        "names": commonest,
        "forms": {"rename": renaming, "merge": merging, "split": splitting},
        "category_names": category_names(),
    }
    return render(request, "admin/places/category.html", context)
