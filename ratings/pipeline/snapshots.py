"""Figures that compare restaurants, worked out from their stored ratings. No rating depends on them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Avg, Count, Q, Sum

from ratings.models import AspectCount, AspectRating, Progress, Snapshot, Typical
from ratings.pipeline import clock, queue
from ratings.pipeline.trends.snapshot import refresh_trends

AT_MOST_EVERY = timedelta(minutes=3)
# On a busy site some restaurant is always stale.
LONGEST_WAIT = timedelta(minutes=15)


def due() -> bool:
    """Whether one is wanted, and either no more ratings are about to change or a changed one has waited too long."""
    last, now = Snapshot.objects.get_or_create(pk=1)[0], clock.now()
    left_out = Progress.objects.filter(rated_at__gt=last.taken) if last.taken else Progress.objects.all()
    if last.taken and not last.urgent and (now - last.taken < AT_MOST_EVERY or not left_out.exists()):
        return False
    if not Snapshot.objects.claimable().exists():
        return False
    return not _more_to_rate() or left_out.filter(rated_at__lt=now - LONGEST_WAIT).exists()


def _more_to_rate() -> bool:
    return Progress.objects.stale().waiting().exists()


def hurry() -> None:
    """After an import or an edit to the tree: take the next snapshot as soon as everything is rated."""
    Snapshot.objects.update(urgent=True, attempts=0, **queue.UNLEASED)


def catch_up(since: datetime) -> None:
    """Take one now, unless one that was taken since then holds every rating."""
    taken = Snapshot.objects.filter(urgent=False, taken__gte=since).values_list("taken", flat=True).first()
    if not taken or Progress.objects.filter(rated_at__gt=taken).exists():
        hurry()
        refresh_if_due()


def refresh_if_due() -> bool:
    claim = queue.claim(Snapshot.objects.all()) if due() else None
    if not claim:
        return False
    with claim.attempt():
        began, partial = clock.now(), _more_to_rate()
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
                # One that was hurried is still wanted as soon as the rest is rated.
                claim.rows.update(
                    taken=began, urgent=Q(urgent=True) if partial else False, attempts=0, error="", **queue.UNLEASED
                )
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
