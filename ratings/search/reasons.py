"""Why each place on a page ranks where it does, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber

from ratings.models import AspectRating, CategoryRating, DishRating
from ratings.queries.aspects import FIGURES, RatedAspect, standing, tree_of
from ratings.scoring.dishes import WHOLE
from ratings.scoring.votes import POSITIVE, Rating, edge
from ratings.search.places import Place
from ratings.search.ranking import WEIGHED, Ranking
from ratings.search.results import About, Match, Reason
from ratings.taxonomy import ROOT, Slug

MOST_FAVOURITES = 3
MOST_WEIGHED = 4

Rated = dict[Slug, tuple[Rating, float, float]]


def explain(
    places: Sequence[Place], ranking: Ranking, ranks: Mapping[int, int], gaps: Mapping[int, Sequence[str]]
) -> Iterator[Match]:
    ids = [place.id for place in places]
    aspects, dishes, loved = aspect_ratings(ids), dish_reasons(ids, ranking), favourites(ids)
    centre = ranking.centre
    for place in places:
        card = Card(place, aspects[place.id], ranking)
        overall, dish = card.reason(ROOT), dishes.get(place.id)
        lead = card.reason(ranking.sorted_by) if ranking.sorted_by else dish or overall
        asked = [reason for reason in (dish, *card.asked()) if reason and reason != lead]
        strengths, weaknesses = card.marked()
        missing = gaps.get(place.id, [])
        yield Match(
            place=place,
            rank=ranks.get(place.id),
            lead=lead,
            overall=overall,
            asked=tuple(reason for reason in asked if reason.rating.score is not None),
            strengths=strengths,
            weaknesses=weaknesses,
            favourites=tuple(loved[place.id]),
            unknown=tuple(dict.fromkeys([*card.unknown(), *(gap for gap in missing if gap != WEIGHED)])),
            unsure=bool(missing),
            silent=ranking.catalogue.is_silent(place),
            km=centre.km_to(place.point) if centre and place.point else None,
        )


class Card:
    """One place's aspects, seen from one query."""

    def __init__(self, place: Place, rated: Rated, ranking: Ranking) -> None:
        self.place, self.rated, self.ranking = place, rated, ranking
        self.wanted = list(dict.fromkeys([*ranking.query.needs, *ranking.weights]))

    def reason(self, aspect: Slug) -> Reason:
        ranking = self.ranking
        rating = self.rated[aspect][0] if aspect in self.rated else Rating()
        typical = ranking.typical.get(aspect) if aspect in ranking.weights else None
        above = None if typical is None else edge(rating.score, rating.mean, rating.effective, typical)
        name = ranking.guide.aspects[aspect].name
        return Reason(About.ASPECT, aspect, name, rating, above, ranking.weights.get(aspect, 0))

    def asked(self) -> list[Reason]:
        """Every need, and the weighed aspects that move the place most, up or down."""
        needs = self.ranking.query.needs
        weighed = [self.reason(aspect) for aspect in self.wanted if aspect not in needs]
        weighed.sort(key=lambda reason: (reason.rating.score is None, -abs(pull(reason))))
        return [*map(self.reason, needs), *sorted(weighed[:MOST_WEIGHED], key=lambda reason: -pull(reason))]

    def unknown(self) -> list[str]:
        return [reason.name for reason in map(self.reason, self.wanted) if reason.rating.score is None]

    def marked(self) -> tuple[tuple[Reason, ...], tuple[Reason, ...]]:
        """Its strengths and weaknesses as its own page has them, less those that the query already shows."""
        typicals, city = self.ranking.catalogue.typicals, self.place.city
        levels = {
            (aspect, bool(scope)): (typical.mean, typical.restaurants)
            for scope in {"", city.slug if city else ""}
            for aspect, typical in typicals.get(scope, {}).items()
        }
        found = standing(tree_of(self.rated, levels, self.place.closed, self.ranking.guide.tree))
        shown = {*self.wanted, self.ranking.sorted_by}

        def reasons(aspects: list[RatedAspect]) -> tuple[Reason, ...]:
            return tuple(Reason(About.ASPECT, a.slug, a.name, a.rating, a.edge) for a in aspects if a.slug not in shown)

        return reasons(found.strengths)[:2], reasons(found.weaknesses)[:1]


def pull(reason: Reason) -> float:
    return reason.weight * (reason.edge or 0.0)


def aspect_ratings(ids: list[int]) -> dict[int, Rated]:
    rated: dict[int, Rated] = defaultdict(dict)
    rows = AspectRating.objects.filter(restaurant__in=ids)
    for place, slug, weight, consistency, *figures in rows.values_list(
        "restaurant", "aspect", "weight", "consistency", *FIGURES
    ):
        rated[place][slug] = Rating(*figures), weight, consistency
    return rated


def dish_reasons(ids: list[int], ranking: Ranking) -> dict[int, Reason]:
    """How the dish that was asked for does at each place, where a review names it."""
    dish = ranking.query.dish
    if not dish:
        return {}
    if dish in ranking.catalogue.dishes.categories:
        pooled = CategoryRating.objects.filter(restaurant__in=ids, category=dish, pooled=True)
        ratings = {place: Rating(*figures) for place, *figures in pooled.values_list("restaurant", *FIGURES)}
        return {place: Reason(About.CATEGORY, dish, ranking.dish_name, rating) for place, rating in ratings.items()}
    served = ranking.served.dish[ranking.catalogue.columns.among(ids)].tolist()
    return dict(dish_rows(DishRating.objects.filter(dish__in=served, aspect=WHOLE)))


def favourites(ids: list[int]) -> dict[int, list[Reason]]:
    liked = DishRating.objects.filter(restaurant__in=ids, aspect=WHOLE, score__gte=POSITIVE, dish__retired=False)
    position = Window(RowNumber(), partition_by="restaurant", order_by=[F("low").desc(), "pk"])
    found = defaultdict(list)
    for place, reason in dish_rows(liked.alias(position=position).filter(position__lte=MOST_FAVOURITES)):
        found[place].append(reason)
    for reasons in found.values():
        reasons.sort(key=lambda reason: -(reason.rating.low or 0))
    return found


def dish_rows(ratings: QuerySet[DishRating]) -> Iterator[tuple[int, Reason]]:
    for place, dish, name, *figures in ratings.values_list("restaurant", "dish", "dish__name", *FIGURES):
        yield place, Reason(About.DISH, str(dish), name, Rating(*figures))
