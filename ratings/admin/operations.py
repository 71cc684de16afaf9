"""One page on the background work."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.admin.forms import done, pressed
from ratings.models import Job, Pending, Progress, Snapshot, Upload
from ratings.pipeline import queue, work
from ratings.pipeline.learning.live import live_version
from ratings.queries import operations as state

FAILURES_SHOWN = 20


def operations(request: HttpRequest) -> HttpResponse:
    if pressed(request, "retry"):
        queue.retry_failures()
        work.wake()
        return done(request, "What failed is being tried again.", "admin:operations")
    reading, rating = state.reading(), state.rating()
    unread = Pending.objects.set_aside().select_related("restaurant")[: FAILURES_SHOWN if reading.failed else 0]
    context = {
        "lines": [("Reviews to read", "Being read", reading), ("Restaurants to rate", "Being rated", rating)],
        "busy": reading.left or rating.left,
        "failed": reading.failed + rating.failed,
        "unread": unread,
        "unrated": Progress.objects.stale().set_aside().select_related("restaurant")[:FAILURES_SHOWN],
        "snapshot": Snapshot.objects.first(),
        "snapshot_failed": Snapshot.objects.set_aside().exists(),
        "uploads": Upload.objects.filter(state__in=Upload.FOR_A_WORKER).defer("report")[:FAILURES_SHOWN],
        "learning": Job.objects.waiting().count(),
        "learning_failed": Job.objects.set_aside().count(),
        "workers": state.living_workers(),
        "celery": bool(settings.REDIS_URL),
        "model": live_version(),
    }
    return render(request, "admin/running/operations.html", context)
