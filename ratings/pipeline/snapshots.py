"""Figures that compare restaurants, worked out from their stored ratings. No rating depends on them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Avg, Count, Sum

from ratings.models import AspectCount, AspectRating, Progress, Snapshot, Typical
from ratings.pipeline import clock, queue
from ratings.pipeline.trends.snapshot import refresh_trends

AT_MOST_EVERY = timedelta(minutes=3)


def due() -> bool:
    """Whether a rating has changed since the last snapshot, that one is old enough, and no more are about to."""
    taken = Snapshot.objects.get_or_create(pk=1)[0].taken
    if taken and (clock.now() - taken < AT_MOST_EVERY or not Progress.objects.filter(rated_at__gt=taken).exists()):
        return False
    return Snapshot.objects.claimable().exists() and not Progress.objects.stale().waiting().exists()


def hurry() -> None:
    """After an import or an edit to the tree: take the next snapshot as soon as everything is rated."""
    Snapshot.objects.update(taken=None, attempts=0, **queue.UNLEASED)


def refresh_if_due() -> bool:
    claim = queue.claim(Snapshot.objects.all()) if due() else None
    if not claim:
        return False
    with claim.attempt():
        began = clock.now()
        refresh_trends()
        typicals = typical_means()
        counts = list(AspectRating.objects.values_list("aspect").annotate(Sum("reviews"), Count("pk")))
        with transaction.atomic():
            if claim.lock():
                Typical.objects.all().delete()
                Typical.objects.bulk_create(typicals)
                AspectCount.objects.all().delete()
                AspectCount.objects.bulk_create(
                    AspectCount(aspect=slug, reviews=n, restaurants=places) for slug, n, places in counts
                )
                claim.rows.update(taken=began, attempts=0, error="", **queue.UNLEASED)
    return True


def typical_means() -> list[Typical]:
    scored = AspectRating.objects.scored().filter(restaurant__closed=False)
    figures = Avg("mean"), Count("pk")
    anywhere = scored.values_list("aspect").annotate(*figures)
    by_city = scored.filter(restaurant__city__isnull=False).values_list("restaurant__city", "aspect").annotate(*figures)
    return [
        Typical(city_id=city, aspect=aspect, mean=mean, restaurants=restaurants)
        for city, aspect, mean, restaurants in (*((None, *row) for row in anywhere), *by_city)
    ]
