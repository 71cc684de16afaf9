"""A restaurant's menu, line by line."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.forms import SearchForm, done, pressed, submitted
from ratings.models import MenuItem, Restaurant
from ratings.pages.parameters import page_of, parsed
from ratings.pipeline.deciding import menus

LONGEST_DESCRIPTION = 2000


class ItemForm(forms.Form):
    name = forms.CharField(max_length=250)
    section = forms.CharField(max_length=250, required=False, help_text="Such as Starters.")
    description = forms.CharField(max_length=LONGEST_DESCRIPTION, required=False, widget=forms.Textarea({"rows": 3}))
    price = forms.DecimalField(min_value=0, max_digits=12, decimal_places=2, required=False)
    currency = forms.RegexField(
        "^[A-Za-z]{3}$", required=False, error_messages={"invalid": "Write a three-letter code, such as EUR."}
    )

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"].upper())


def menu(request: HttpRequest, pk: int) -> HttpResponse:
    place, asked = get_object_or_404(Restaurant, pk=pk), parsed(SearchForm, request)
    lines = MenuItem.with_removed.filter(restaurant=place, name__icontains=asked["q"]).select_related("edit")
    context = {"place": place, "q": asked["q"], "page": page_of(lines.order_by("position", "pk"), asked["page"], 50)}
    return render(request, "admin/places/menu.html", context)


def add_item(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(Restaurant, pk=pk)
    form = submitted(
        ItemForm, request, initial=place.menu_items.order_by("position").values("section", "currency").last()
    )
    if form.is_valid():
        item = menus.add_item(place, form.cleaned_data)
        return done(request, f"“{item.name}” is on the menu.", "admin:menu", pk)
    return render(request, "admin/places/item.html", {"place": place, "form": form})


def item(request: HttpRequest, pk: int) -> HttpResponse:
    line = get_object_or_404(MenuItem.with_removed.select_related("restaurant", "edit"), pk=pk)
    back = "admin:menu", line.restaurant_id
    if pressed(request, "remove"):
        menus.remove_item(line)
        return done(request, f"“{line.name}” is off the menu, whatever later files say.", *back)
    if pressed(request, "restore"):
        menus.remove_item(line, removed=False)
        return done(request, f"“{line.name}” is back on the menu.", *back)
    form = submitted(ItemForm, request, initial={name: getattr(line, name) for name in ItemForm.base_fields})
    if form.is_valid():
        menus.change_item(line, {name: form.cleaned_data[name] for name in form.changed_data})
        return done(request, "Saved. No later import will change what you have set.", *back)
    return render(request, "admin/places/item.html", {"place": line.restaurant, "item": line, "form": form})
