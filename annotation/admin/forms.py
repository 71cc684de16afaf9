from datetime import timedelta
from typing import Any
from urllib.parse import unquote

from django import forms
from django.db.models import Q
from django.utils import timezone

from annotation.models import Campaign, Invitation, Rules
from ratings.admin.forms import aspect_choices
from ratings.models import Aspect, City, Restaurant
from ratings.pages.parameters import Paged, WordsField

DEALING = ["name", "active", "batch_size", "answers_per_task"]


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    city = forms.ModelChoiceField(City.objects.order_by("name"), required=False, empty_label="Every city")
    # Typed, since a site may have more restaurants than a list can hold.
    restaurant = forms.CharField(required=False, help_text="Its name, or the address of its page. Empty for all.")
    aspect = forms.ChoiceField(required=False, help_text="With all that lies under it.")

    class Meta:
        model = Campaign
        fields = [
            *("name", "city", "restaurant", "aspect", "asks_verify", "asks_mark", "asks_dish"),
            *("tasks_per_restaurant", "random_share", "batch_size", "answers_per_task", "active"),
        ]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        tree = Aspect.objects.taxonomy()
        self.fields["aspect"].choices = [("", "Every aspect"), *aspect_choices(tree)]  # type: ignore[attr-defined]
        place, aspect = self.instance.restaurant, self.instance.aspect
        self.initial |= {"restaurant": place and place.get_absolute_url(), "aspect": aspect and tree.resolve(aspect)}  # type: ignore[operator]
        if self.instance.standing:
            self.fields = {name: self.fields[name] for name in DEALING}

    def clean_restaurant(self) -> Restaurant | None:
        typed = self.cleaned_data["restaurant"]
        if not typed:
            return None
        slug = unquote(typed.partition("/restaurants/")[2].partition("/")[0]).replace("\0", "")
        city = {"city": self.cleaned_data["city"]} if self.cleaned_data.get("city") and not slug else {}
        found = list(Restaurant.objects.filter(Q(slug=slug) if slug else Q(name__iexact=typed), **city)[:2])
        if len(found) != 1:
            problem = "Several restaurants have that name." if found else "No restaurant has that name."
            raise forms.ValidationError(f"{problem} Paste the address of its page instead.")
        return found[0]


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    days = forms.IntegerField(label="Valid for how many days", initial=14, min_value=1, max_value=365)

    class Meta:
        model = Invitation
        fields = ["note", "places", "days", "reviewer"]

    def save(self, commit: bool = True) -> Any:
        self.instance.expires = timezone.now() + timedelta(days=self.cleaned_data["days"])
        return super().save(commit)


class RulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Rules
        fields = ["open_sign_up", "check_share"]


class AnnotatorsForm(Paged):
    q = WordsField()
    sort = forms.ChoiceField(required=False, choices=[(order, order) for order in ("answers", "accuracy", "pace")])
