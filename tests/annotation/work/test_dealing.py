from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from annotation.crowd.questions import practice, questions
from annotation.models import Annotator, Answer, Campaign, Rules, Task
from annotation.stages import FILL, RECOUNT, TAKE_FLAGS
from annotation.work import answering, dealing, filling
from ratings.models import City, Label, Review
from ratings.pipeline import diners
from ratings.pipeline.stages import STAGES, step
from tests import known_readings as known
from tests.annotation.scenes import Volunteer, campaign, catch_up, misread_review
from tests.known_readings import Says

pytestmark = pytest.mark.django_db


def place_with(confidences, name="Oak Room", aspect="service", **fields):
    place = known.restaurant(name, **fields)
    reviews = [
        known.review(place, f"Visit {n} was good.", Says(aspect, 4, "good", "", sure))
        for n, sure in enumerate(confidences)
    ]
    known.rate()
    return reviews


def dealt(volunteer):
    """The reviews of all the tasks that they are dealt, skipping each."""
    reviews = []
    while offered := volunteer.look():
        reviews.append(offered.task.review)
        volunteer.send(offered, do="skip")
    return reviews


def test_half_answered_and_flagged_come_first_then_the_doubtful_and_none_twice():
    sure, flagged, doubtful, begun, middling = place_with([0.99, 0.98, 0.3, 0.97, 0.6])
    campaign("verify")
    ann = Volunteer("ann")
    while (offered := ann.look()).task.review != begun:
        ann.send(offered, do="skip")
    ann.send(offered, do="yes")
    diners.flag_sentence(flagged, 0, "", None)
    catch_up()
    assert dealt(Volunteer("bob")) == [begun, flagged, doubtful, middling, sure]


def test_at_equal_doubt_the_thinner_rating_comes_first():
    place_with([0.8] * 4)
    (thin,) = place_with([0.8], "Elm Room")
    campaign("verify")
    assert Volunteer("ann").look().task.review == thin


def test_a_flag_needs_no_campaign_and_is_settled_by_the_answers():
    Rules.objects.create(check_share=0)
    flag = diners.flag_sentence(misread_review(), 3, "", None)
    catch_up()
    for name in ("ann", "bob"):
        Volunteer(name).send(do="yes")
    flag.refresh_from_db()
    assert flag.settled


def test_a_campaign_keeps_to_its_city_and_aspect_and_to_visible_reviews():
    wanted, hidden = place_with([0.9, 0.9], aspect="speed")
    known.review(wanted.restaurant, "Parking was good.", Says("parking", 4, "good"))
    Review.objects.filter(pk=hidden.pk).update(hidden=True)
    place_with([0.5], "Elsewhere", city="Porto")
    campaign("verify", city=City.objects.get(slug="lisbon"), aspect="service")
    assert dealt(Volunteer("ann")) == [wanted]


def test_the_random_share_hides_the_models_answer_and_reaches_what_it_passed_over():
    place = known.restaurant("Oak Room")
    known.review(place, "Nothing was read here. Nor was anything here.")
    campaign("verify", random_share=100)
    assert list(Task.objects.values_list("kind", "at_random")) == [("mark", True)] * 2


def test_adding_more_tasks_repeats_none_and_clearing_keeps_what_was_dealt():
    place_with([0.9, 0.8, 0.7])
    made = campaign("verify", tasks_per_restaurant=2)
    Campaign.objects.update(filled_to=0)
    catch_up()
    assert Task.objects.count() == 3
    offered = Volunteer("ann").look()
    assert filling.clear(made) == 2
    assert Task.objects.get() == offered.task


def test_a_paused_campaign_deals_nothing():
    place_with([0.9])
    campaign("verify")
    Campaign.objects.update(active=False)
    assert Volunteer("ann").look() is None


def test_an_abandoned_task_returns_and_the_late_answer_still_counts():
    place_with([0.9])
    campaign("verify")
    ann, bob, cy = map(Volunteer, ("ann", "bob", "cy"))
    late = ann.look()
    bob.look()
    assert cy.look() is None
    Answer.objects.filter(pk=late.pk).update(held_until=timezone.now())
    cy.send(do="yes")
    ann.send(late, do="yes")
    assert Task.objects.get().state == "accepted"


def test_a_batch_ends_at_its_size_and_resumes_where_it_was_left():
    place_with([0.9] * 4)
    campaign("verify", batch_size=2)
    ann = Volunteer("ann")
    ann.send(do="skip")
    ann.send(do="yes")
    left = ann.look()
    assert "1 of 2" in ann.client.get("/annotate/").text
    assert ann.look() == left
    ann.send(do="yes")
    assert ann.look() is None
    assert "Batch done" in ann.page.text


def test_newcomers_start_by_confirming():
    place_with([0.1], "Doubtful")
    campaign("mark")
    place_with([0.99], "Sure")
    campaign("verify")
    assert Volunteer("ann").look().task.kind == "verify"


def test_practice_comes_first_gives_feedback_and_is_not_graded():
    ann = Volunteer("ann", practised=False)
    for question in practice():
        offered = ann.look()
        answer = {"dish": "not_a_dish"} if question.prompt.mention else {"do": "none"}
        assert ann.client.get(ann.send(offered, **answer).url).context["lesson"] == question.lesson
    assert Annotator.objects.get().practised
    assert not Answer.objects.graded().exists()


def test_a_check_question_looks_like_a_task_and_is_graded():
    place_with([0.9])
    campaign("verify", checks=100)
    ann = Volunteer("ann")
    offered = ann.look()
    assert offered.question not in ann.page.text
    assert ann.send(offered, do="yes").url == "/annotate/task/"
    question = questions()[offered.question]
    assert Answer.objects.get().credit == (question.right == question.prompt.shown)


@pytest.mark.parametrize("scope", ["restaurant", "city"])
def test_a_campaign_is_paused_when_its_place_goes_and_does_not_spread_to_others(scope):
    place_with([0.9])
    gone = known.restaurant("Closed Down") if scope == "restaurant" else City.objects.create(name="Nowhere", slug="no")
    Campaign.objects.create(name="Test", **{scope: gone})
    gone.delete()
    step()
    assert (Campaign.objects.get().active, Task.objects.count()) == (False, 0)


def test_a_workers_turn_fills_a_campaign():
    place_with([0.9])
    Campaign.objects.create(name="Test")
    assert {FILL, RECOUNT, TAKE_FLAGS} <= set(STAGES)
    assert step()
    assert Task.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_twenty_annotators_at_once_lose_no_answer():
    place = known.restaurant("Oak Room")
    text = " ".join(f"Course number{n} was good." for n in range(10))
    for _ in range(4):
        known.review(place, text)
    campaign("mark", random_share=100, tasks_per_restaurant=40)
    crowd = [Volunteer(f"v{n}").annotator for n in range(20)]
    Annotator.objects.update(practised=True)
    together = Barrier(len(crowd))

    def annotate(pk):
        sent = []
        try:
            batch = dealing.start_batch(Annotator.objects.get(pk=pk))
            together.wait()
            while offered := dealing.current(batch):
                answering.give(offered, ())
                answering.give(offered, ())
                sent.append(offered.pk)
            return sent
        finally:
            connection.close()

    with ThreadPoolExecutor(len(crowd)) as pool:
        sent = [pk for pks in pool.map(annotate, [one.pk for one in crowd]) for pk in pks]
    assert sorted(sent) == sorted(Answer.objects.given().values_list("pk", flat=True))
    tasks = Task.objects.annotate(given=Count("answers")).values_list("state", "given")
    assert list(tasks) == [("accepted", 2)] * 40
    assert Label.objects.count() == 40
