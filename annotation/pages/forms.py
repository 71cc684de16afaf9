import json
from dataclasses import replace
from typing import Any

from django import forms

from annotation.crowd.answers import DishChoice, Said
from annotation.crowd.implicit import is_implicit
from annotation.crowd.parsing import MOST_OPINIONS, parse_opinion
from annotation.measures import SAMPLES
from annotation.models import Campaign
from annotation.pages.sheets import ONLY_NAMED, SENTIMENTS, Sheet
from ratings.models import MentionLabel
from ratings.pages.parameters import Paged
from ratings.queries.marks import tone_of
from ratings.reading.labels import LabelledOpinion

Match = MentionLabel.Match
NO_ITEM = {
    Match.NOT_ON_MENU: "A dish or drink, but not one of those listed.",
    Match.AMBIGUOUS: "It could be more than one of them.",
    Match.NOT_A_DISH: "Nothing that one could order.",
}
NAMED = "named"


class AnswerForm(forms.Form):
    def __init__(self, sheet: Sheet, data: Any = None, draft: Said | None = None) -> None:
        super().__init__(data)
        self.sheet, self.draft = sheet, draft

    def said(self) -> Said:
        raise NotImplementedError

    def scale(self) -> list[tuple[str, str, str]]:
        """Each sentiment's value, name and tone."""
        return [*((str(n), name, tone_of(n)) for n, name in SENTIMENTS.items()), (NAMED, ONLY_NAMED, "none")]


class OpinionsForm(AnswerForm):
    do = forms.ChoiceField(choices=[(action, action) for action in ("yes", "none", "send")])
    opinions = forms.CharField(required=False, max_length=200 * MOST_OPINIONS)

    def clean(self) -> None:
        action = self.cleaned_data.get("do")
        if action == "yes" and self.sheet.prompt.kind != "verify":
            raise forms.ValidationError("There is no reading to confirm.")
        self.marked = self.sheet.prompt.shown if action == "yes" else ()
        if action == "send" and not self.errors:
            try:
                self.marked = tuple(dict.fromkeys(map(self.opinion, self.rows())))
            except (ValueError, RecursionError) as error:
                raise forms.ValidationError(f"That answer cannot be used: {error}.") from error

    def rows(self) -> list[Any]:
        rows = json.loads(self.cleaned_data["opinions"] or "[]")
        if not isinstance(rows, list) or not 1 <= len(rows) <= MOST_OPINIONS:
            raise ValueError(f"mark from 1 to {MOST_OPINIONS} opinions, or choose “No opinion here”")
        return rows

    def opinion(self, row: Any) -> LabelledOpinion:
        prompt = self.sheet.prompt
        opinion = parse_opinion(row, self.sheet.window, prompt.sentence, self.sheet.tree)
        if not (opinion.words or opinion.target):
            raise ValueError("each opinion needs its words")
        return replace(opinion, aspect=self.sheet.tree.resolve(opinion.aspect))

    def said(self) -> Said:
        sentence = self.sheet.prompt.sentence.of(self.sheet.prompt.text)
        nodes = self.sheet.tree.nodes
        return tuple(replace(one, implicit=is_implicit(one, sentence, nodes[one.aspect])) for one in self.marked)

    def for_editor(self) -> dict[str, Any]:
        return self.sheet.for_editor(self.draft)


class DishForm(AnswerForm):
    dish = forms.ChoiceField(
        error_messages={"required": "Choose a dish, or one of the three answers below the dishes."}
    )
    sentiment = forms.ChoiceField(required=False, choices=[(value, value) for value in (*SENTIMENTS, NAMED)])

    def __init__(self, sheet: Sheet, data: Any = None, draft: Said | None = None) -> None:
        super().__init__(sheet, data, draft)
        values = (*(option.dish for option in sheet.prompt.menu), *NO_ITEM)
        self.fields["dish"].choices = [(value, value) for value in values]  # type: ignore[attr-defined]
        if isinstance(draft, DishChoice):
            self.initial = {"dish": str(draft.dish or draft.match), "sentiment": str(draft.sentiment or NAMED)}

    def clean(self) -> None:
        if self.cleaned_data.get("dish") not in (None, Match.NOT_A_DISH) and not self.cleaned_data.get("sentiment"):
            raise forms.ValidationError("Say what the writer thought of it.")

    def said(self) -> Said:
        dish, sentiment = self.cleaned_data["dish"], self.cleaned_data["sentiment"]
        verdict = None if sentiment == NAMED or dish == Match.NOT_A_DISH else int(sentiment)
        return DishChoice(dish, None, verdict) if dish in NO_ITEM else DishChoice(Match.ITEM.value, int(dish), verdict)

    def no_item(self) -> list[tuple[str, str, str]]:
        return [(match.value, str(match.label).capitalize(), hint) for match, hint in NO_ITEM.items()]


def answer_form(sheet: Sheet, data: Any = None, draft: Said | None = None) -> AnswerForm:
    return (DishForm if sheet.prompt.mention else OpinionsForm)(sheet, data, draft)


class CampaignChoice(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.order_by("name"), required=False, empty_label="All campaigns")


class AgreementForm(CampaignChoice):
    latest = forms.TypedChoiceField(
        choices=[(tasks, f"Latest {tasks:,} tasks") for tasks in SAMPLES], coerce=int, required=False
    )


class QueueForm(Paged):
    settled = forms.BooleanField(required=False)
