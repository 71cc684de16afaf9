"""When snapshots are taken."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from ratings.models import Progress, Snapshot, Typical
from ratings.pipeline import queue, snapshots, stages
from tests import known_readings as known

pytestmark = pytest.mark.django_db


@pytest.fixture
def places():
    places = [known.restaurant(name) for name in ("Lido", "Kobe")]
    known.votes(places[0], "food", [5, 5, 5])
    known.rate()
    return places


def let_pass(time):
    Snapshot.objects.update(taken=F("taken") - time)
    Progress.objects.update(rated_at=F("rated_at") - time)


def typical_food():
    return Typical.objects.get(aspect="food", city=None).mean


def test_a_site_that_is_never_wholly_rated_still_gets_snapshots(places):
    known.votes(places[0], "food", [1])
    assert stages.MATCH.step()
    assert stages.RATE.step()
    queue.touch([places[1].pk])
    let_pass(snapshots.LONGEST_WAIT - timedelta(minutes=1))
    assert not snapshots.refresh_if_due()
    let_pass(timedelta(minutes=2))
    assert snapshots.refresh_if_due()
    assert typical_food() == 4
    assert not snapshots.due()


def test_an_edit_on_a_site_that_was_long_quiet_waits_for_its_ratings(places):
    let_pass(timedelta(days=1))
    queue.rate_all_again()
    snapshots.hurry()
    assert stages.RATE.step()
    assert not snapshots.due()
    let_pass(2 * snapshots.LONGEST_WAIT)
    assert snapshots.refresh_if_due()
    assert stages.RATE.step()
    assert snapshots.refresh_if_due()
    assert not snapshots.due()


@pytest.mark.parametrize("hurried", [False, True])
def test_finishing_the_work_takes_one_snapshot(places, hurried):
    known.votes(places[0], "food", [1])
    if hurried:
        snapshots.hurry()
    with CaptureQueriesContext(connection) as queries:
        known.rate()
    assert sum(query["sql"].startswith('INSERT INTO "ratings_typical"') for query in queries) == 1
    assert typical_food() == 4
