"""A diner's own review of a restaurant."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Review
from ratings.pages.diners.accounts import signed_in
from ratings.pages.diners.forms import ReviewForm
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.pages.throttles import AddingPhotos, Reviewing, throttled
from ratings.pipeline import diners
from ratings.queries.own_reviews import status_of
from ratings.queries.photos import pictures
from ratings.queries.reviews import Wanted, marked


def own_or_404(request: HttpRequest, slug: str) -> Review:
    own = Review.objects.filter(author=signed_in(request)).select_related("restaurant")
    return get_object_or_404(own, restaurant__slug=slug)


@login_required
@throttled(Reviewing, AddingPhotos)
def write(request: HttpRequest, slug: str) -> HttpResponse:
    place, author = restaurant_or_404(slug), signed_in(request)
    review = Review.objects.filter(author=author, restaurant=place).first()
    form = ReviewForm(request.POST if request.method == "POST" else None, request.FILES or None, review)
    if form.is_valid():
        given = form.cleaned_data
        unwanted = [photo.pk for photo in given["remove"]]
        try:
            diners.save_review(author, place, given["text"], given["stars"], form.new_photos(), unwanted)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return redirect("own-review", slug)
    photos = pictures(place.pk, review=review.pk) if review else []
    return render(request, "diners/write.html", {"place": place, "form": form, "editing": review, "photos": photos})


@require_safe
@login_required
def own(request: HttpRequest, slug: str) -> HttpResponse:
    """Where its author watches the review being read."""
    review = own_or_404(request, slug)
    context = {
        "place": review.restaurant,
        "status": status_of(review),
        "review": marked(Review.objects.filter(pk=review.pk), Aspect.objects.taxonomy(), Wanted())[0],
        "photos": pictures(review.restaurant_id, review=review.pk),
    }
    return render(request, "diners/own.html", context)


@login_required
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    review = own_or_404(request, slug)
    if request.method != "POST":
        return render(request, "diners/delete_review.html", {"place": review.restaurant})
    diners.delete_review(review)
    messages.success(request, "Your review is deleted.")
    return redirect(review.restaurant)
