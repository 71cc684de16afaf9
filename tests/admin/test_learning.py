import pytest
from django.urls import reverse

from ratings.models import Job, NewAspect, Proposal, Review, Taught
from ratings.pipeline.learning import new_aspects, switching
from tests.teaching import curry_house, finish

TEACH = "/admin/teach/spiciness/"


def test_a_request_only_asks_for_retraining(desk):
    page = desk.post(reverse("admin:retraining"), {"do": "retrain", "part": "matcher"}, follow=True)
    assert "Retraining the matcher: waiting for a worker" in page.text
    assert not Taught.objects.exists()
    finish()
    assert "It takes 50 accepted labels" in desk.get(reverse("admin:retraining")).text


@pytest.mark.parametrize("sent", [{"do": "retrain", "part": "aspect"}, {"do": "roll-back", "model": "9" * 30}, {}])
def test_what_the_retraining_page_does_not_offer_is_not_done(desk, sent):
    assert desk.post(reverse("admin:retraining"), sent).status_code == 302
    assert not Job.objects.exists()


def test_an_upgrade_is_explained(desk):
    switching.record("reader", "outdated", b"", 60, {})
    assert "was set aside" in desk.get(reverse("admin:retraining")).text


@pytest.mark.parametrize("slug", ["taste", "nowhere"])
def test_only_a_sites_own_aspect_can_be_taught(desk, slug):
    assert desk.get(reverse("admin:teach", args=[slug])).status_code == 404


def test_bad_descriptions_are_refused_with_the_reason(desk):
    curry_house()
    many = ", ".join(f"word{number}" for number in range(21))
    for cues, reason in ((" , ?,", "Give a few words"), (many, "20 words at most"), ("a\0b", "Null characters")):
        assert reason in desk.post(TEACH, {"do": "describe", "cues": cues}).text
    assert not NewAspect.objects.exists()
    desk.post(TEACH, {"do": "describe", "cues": "Spicy,  too   HOT;spicy"})
    assert NewAspect.objects.get().cues == ["spicy", "too hot"]


def test_too_few_marks_switch_nothing_on_and_edited_reviews_drop_out(desk):
    curry_house()
    new_aspects.describe("spiciness", ["spicy"], [])
    finish()
    assert "needs more marked sentences" in desk.post(TEACH, {"do": "on"}, follow=True).text
    assert not Taught.objects.live().exists()
    first, second, *_ = Proposal.objects.all()
    desk.post(TEACH, {"do": "mark", f"mark-{first.pk}": 0, f"mark-{second.pk}": 4})
    Review.objects.filter(pk=second.review_id).update(text="Something else entirely.")
    finish()
    assert new_aspects.latest("spiciness").labels == 1
    desk.post(TEACH, {"do": "mend", f"mark-{first.pk}": 2})
    assert Proposal.objects.get(pk=first.pk).mark == 2
