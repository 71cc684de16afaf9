from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ratings.models import Aspect, Opinion, Review
from ratings.pages.diners.forms import FlagForm, SentenceForm
from ratings.pages.parameters import parsed
from ratings.pages.throttles import Flagging, throttled
from ratings.pipeline import diners
from ratings.queries.quotes import load
from ratings.queries.reviews import note


@throttled(Flagging)
def flag(request: HttpRequest, pk: int) -> HttpResponse:
    """With `?at=`, the sentence at that offset is misread. Without, the review is abusive. Anyone may say so."""
    review = get_object_or_404(Review.objects.visible().select_related("restaurant"), pk=pk)
    at = parsed(SentenceForm, request)["at"]
    try:
        start, end = (0, len(review.text)) if at is None else diners.sentence_at(review, at)
    except ValidationError as error:
        raise Http404(error.message) from error

    form = FlagForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        reporter = request.user if request.user.is_authenticated else None
        if at is None:
            diners.flag_review(review, form.cleaned_data["note"], reporter)
        else:
            diners.flag_sentence(review, at, form.cleaned_data["note"], reporter)
        messages.success(request, "Thank you. A person will look at it.")
        return redirect("review", review.restaurant.slug, pk)

    context = {"place": review.restaurant, "form": form, "text": review.text[start:end], "misread": at is not None}
    if at is not None:
        tree = Aspect.objects.taxonomy()
        said = load(Opinion.objects.filter(review=pk, sentence_start=start))
        context["readings"] = list(dict.fromkeys(note(opinion, tree) for opinion in said))
    return render(request, "diners/flag.html", context)
