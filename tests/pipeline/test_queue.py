from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from ratings.models import Pending, Progress, Restaurant, Review
from ratings.pipeline import bulk, queue
from tests.servers import until

pytestmark = pytest.mark.django_db


@pytest.fixture
def place():
    return Restaurant.objects.create(slug="the-quay", name="The Quay")


def wait(place, count, **options):
    reviews = Review.objects.bulk_create(Review(restaurant=place, text="Good.") for _ in range(count))
    queue.enqueue([(review.pk, place.pk) for review in reviews], **options)
    return [review.pk for review in reviews]


def claim(most=10):
    return queue.claim(Pending.objects.all(), most)


def let_leases_run_out():
    Pending.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def test_a_diners_review_goes_first_and_waits_for_no_others(place):
    imported, own = wait(place, 3), wait(place, 1, urgent=True)
    assert [claim().ids, claim().ids, claim()] == [own, imported, None]


def test_a_lease_that_runs_out_is_offered_again_singly_and_voids_the_old_claim(place):
    ids = wait(place, 2)
    crashed = claim()
    let_leases_run_out()
    assert [claim().ids, claim().ids] == [ids[:1], ids[1:]]
    assert crashed.lock() == set()


def test_an_edit_voids_the_claim_on_that_review_alone(place):
    edited, other = wait(place, 2)
    claimed = claim()
    queue.enqueue([(edited, place.pk)])
    assert claimed.lock() == {other}


def test_a_diners_review_keeps_its_place_when_everything_is_read_again(place):
    wait(place, 3)
    own = wait(place, 1, urgent=True)
    queue.read_again(Review.objects.all())
    assert claim().ids == own


def test_a_machine_whose_clock_is_wrong_neither_takes_nor_loses_a_lease(place, monkeypatch):
    wait(place, 1)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now - timedelta(hours=1))
    assert claim()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(hours=1))
    assert not claim()


@pytest.mark.django_db(transaction=True)
def test_a_lease_is_renewed_while_the_work_goes_on(place, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=0.6))
    wait(place, 1)
    claimed = claim()
    first = Pending.objects.get().leased_until
    with claimed.attempt():
        renewed = until(lambda: Pending.objects.filter(leased_until__gt=first).exists())
    assert (renewed, Pending.objects.get().error) == (True, "")


def test_the_next_in_line_is_found_from_an_index_and_not_by_reading_the_queue(place):
    wait(place, 3000)
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {Pending._meta.db_table}")
    anything, awaited = (work.in_line()[:64].explain() for work in (Pending.objects.all(), Pending.objects.awaited()))
    if connection.vendor == "sqlite":
        assert ("USING INDEX" in anything, "B-TREE" in anything, "SEARCH" in awaited) == (True, False, True)
    else:
        assert ("Index Scan" in anything, "Sort" in anything, "Index Cond" in awaited) == (True, False, True)


def test_a_list_of_ids_may_be_longer_than_a_statement_has_parameters(place):
    assert Restaurant.objects.filter(pk__in=bulk.among(range(place.pk, place.pk + 260_000))).get() == place


def test_a_review_is_set_aside_after_three_attempts_on_its_own(place):
    poison, *others = wait(place, 3)
    tried = []
    while claimed := claim():
        tried.append(claimed.ids)
        with claimed.attempt():
            if poison in claimed.ids:
                raise ValueError("unreadable")
            claimed.rows.delete()
    assert tried == [[poison, *others], [poison], [poison], [poison], others[:1], others[1:]]
    assert list(Pending.objects.set_aside().values_list("pk", "error")) == [(poison, "ValueError('unreadable')")]
    assert Progress.objects.to_match().exists(), "one bad review must not hold up its restaurant"
    queue.retry_failures()
    assert claim().ids == [poison]


def test_a_restaurant_waits_for_all_its_reviews_unless_a_person_is_waiting(place):
    wait(place, 2)
    assert not Progress.objects.to_match().exists()
    own = wait(place, 1, urgent=True)
    assert not Progress.objects.to_match().exists()
    Pending.objects.filter(pk__in=own).delete()
    assert Progress.objects.to_match().exists()


@pytest.mark.django_db(transaction=True)
def test_workers_that_claim_at_once_get_each_review_once(place):
    ids = wait(place, 200)

    def work(_):
        mine = []
        while claimed := claim(5):
            mine += claimed.ids
        connection.close()
        return mine

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pk for mine in pool.map(work, range(4)) for pk in mine) == ids
