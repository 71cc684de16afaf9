from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Opinion, Review
from ratings.pages.parameters import page_of, parsed, sliced
from ratings.pages.places.forms import SIGNS, ReviewsForm, wanted_from
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.queries import aspects, dishes
from ratings.queries.photos import pictures
from ratings.queries.quotes import load, one_each
from ratings.queries.reviews import Wanted, filtered, marked, note

PAGE = 10
LONGEST = 700
DISH_CHOICES = 60
MOST_OPINIONS = 60


@require_safe
def reviews(request: HttpRequest, slug: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    tree = Aspect.objects.taxonomy()
    asked = parsed(ReviewsForm, request, place=place, tree=tree)
    wanted = wanted_from(asked)
    fitting = filtered(place, tree, wanted)
    page = page_of(fitting, asked["page"], PAGE)

    # What was asked for is always among the choices, so that the form shows the filter that is in force.
    root = aspects.rated_tree(place, tree)
    spoken_of = {wanted.aspect, *(aspect.slug for group in (root.children if root else ()) for aspect in group.walk())}
    dish_names = {dish.id: dish.name for dish in dishes.named(place)[:DISH_CHOICES] if dish.id}
    if dish := asked["dish"]:
        dish_names[dish.pk] = dish.name
    context = {
        "place": place,
        "page": page,
        "reviews": marked(sliced(fitting, page), tree, wanted, LONGEST),
        "wanted": wanted,
        "filtered": wanted != Wanted(),
        "category": asked["category"],
        "aspects": [
            (node.slug, "\u2003" * (len(tree.lineage(node.slug)) - 2) + node.name)
            for node in tree.nodes.values()
            if node.slug in spoken_of
        ],
        "dishes": sorted(dish_names.items(), key=lambda choice: choice[1].casefold()),
        "signs": SIGNS.items(),
    }
    return render(request, "places/reviews.html", context)


@require_safe
def review(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    place = restaurant_or_404(slug)
    tree = Aspect.objects.taxonomy()
    found = marked(Review.objects.visible().filter(restaurant=place, pk=pk), tree, Wanted())
    if not found:
        raise Http404("There is no such review.")
    said = load(Opinion.objects.filter(review=pk), MOST_OPINIONS)
    notes = {opinion.pk: note(opinion, tree) for opinion in said}
    readings = [(notes[quote.opinion], quote) for quote in one_each(said)]
    context = {"place": place, "review": found[0], "readings": readings, "photos": pictures(place.pk, review=pk)}
    return render(request, "places/review.html", context)
