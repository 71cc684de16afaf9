"""Finding a restaurant, correcting it, and merging its duplicates into it."""

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.forms import SearchForm, chosen, done, submitted
from ratings.models import Restaurant
from ratings.models.restaurants import PRICE_LEVELS
from ratings.pages.parameters import page_of, parsed
from ratings.pipeline.deciding import restaurants as deciding

MOST_WORDS = 8
CANDIDATES = 20


class RestaurantForm(forms.ModelForm):  # type: ignore[type-arg]
    price_level = forms.TypedChoiceField(
        choices=[("", "Not known"), *PRICE_LEVELS.items()], coerce=int, empty_value=None, required=False
    )

    class Meta:
        model = Restaurant
        fields = ["name", "address", "city", "price_level", "closed", "menu_complete"]
        labels = {"closed": "It has closed", "menu_complete": "Its menu here is complete"}
        help_texts = {"closed": "Its page stays, and says so. It is no longer recommended."}


def named(words: str) -> QuerySet[Restaurant]:
    places = Restaurant.objects.select_related("city", "summary").order_by("name", "pk")
    for word in words.split()[:MOST_WORDS]:
        places = places.filter(name__icontains=word) | places.filter(city__name__icontains=word)
    return places


def restaurants(request: HttpRequest) -> HttpResponse:
    asked = parsed(SearchForm, request)
    context = {"q": asked["q"], "page": page_of(named(asked["q"]), asked["page"], 30)}
    return render(request, "admin/places/restaurants.html", context)


def restaurant(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(named(""), pk=pk)
    # The form writes into its instance even when it is not valid, so it gets a copy of its own.
    form = submitted(RestaurantForm, request, instance=Restaurant.objects.get(pk=pk))
    if form.is_valid():
        deciding.correct(place, {name: form.cleaned_data[name] for name in form.changed_data})
        return done(request, "Saved. No later import will change what you have set.", "admin:restaurant", pk)
    return render(request, "admin/places/restaurant.html", {"place": place, "form": form})


def duplicates(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(named(""), pk=pk)
    longest_word = max(place.name.split(), key=len, default="")
    words = parsed(SearchForm, request)["q"] or f"{longest_word} {place.city or ''}".strip()
    context = {"place": place, "q": words, "candidates": named(words).exclude(pk=pk)[:CANDIDATES]}
    return render(request, "admin/places/duplicates.html", context)


def merge(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(named(""), pk=pk)
    duplicate = chosen(request, named("").exclude(pk=pk), "duplicate")
    context: dict[str, object] = {"place": place, "duplicate": duplicate}
    if request.method == "POST":
        try:
            deciding.merge(duplicate, place)
        except ValidationError as refusal:
            context["refusal"] = refusal.message
        else:
            return done(request, f"“{duplicate.name}” is now part of “{place.name}”.", "admin:restaurant", pk)
    return render(request, "admin/places/merge.html", context)
