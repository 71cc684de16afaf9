import pytest

from annotation.models import Answer, Task
from annotation.work import people
from ratings.models import Dish, Label, LinkPin, MentionLabel, Review
from ratings.pipeline import diners
from tests.annotation.scenes import TASTY, TINY, Volunteer, campaign, catch_up, misread_review, verdicts

pytestmark = pytest.mark.django_db
CORRECTED = [("portion", 2, True)]


@pytest.fixture
def review():
    review = misread_review()
    campaign("mark")
    return review


def agree(*names):
    crowd = [Volunteer(name) for name in names]
    for one in crowd:
        one.mark(TINY)
    return crowd


def fail_checks(volunteer, count):
    Answer.objects.bulk_create(
        Answer(annotator=volunteer.annotator, question=f"q{n}", state="given", credit=0) for n in range(count)
    )
    people.reconsider(volunteer.annotator)


def test_one_annotator_alone_changes_nothing(review):
    agree("ann")
    assert verdicts(review) == [("portion", 5, False)]


def test_two_who_agree_correct_the_reading_and_the_rating(review):
    agree("ann", "bob")
    assert verdicts(review) == CORRECTED
    assert review.restaurant.ratings.get(aspect="portion").mean == 2
    assert Label.objects.get().opinions == [TINY | {"implicit": True}]


def test_a_reviewer_alone_is_enough(review):
    Volunteer("rita", reviewer=True).mark(TINY)
    assert verdicts(review) == CORRECTED


def test_no_opinion_here_is_an_answer_that_leaves_the_dish_named(review):
    Volunteer("ann").mark()
    Volunteer("bob").mark(TINY | {"opinion": None, "aspect": "dish", "sentiment": 3})
    assert verdicts(review) == []
    assert list(review.mentions.values_list("start", "end")) == [(6, 11)]


def test_a_disagreement_waits_for_a_reviewer_whose_ruling_grades_both(review):
    (ann,), bob, rita = agree("ann"), Volunteer("bob"), Volunteer("rita", reviewer=True)
    bob.mark(TASTY)
    task = Task.objects.for_reviewers().get()
    assert not Label.objects.exists()
    rita.client.post(f"/annotate/review/{task.pk}/", {"adopt": ann.annotator.answers.get().pk})
    assert verdicts(review) == CORRECTED
    assert [one.annotator.answers.get().credit for one in (ann, bob)] == [1, 0]
    assert not Task.objects.for_reviewers().exists()


def test_barring_withdraws_the_label_and_deals_the_task_again(review):
    ann, _ = agree("ann", "bob")
    assert verdicts(review) == CORRECTED
    people.bar(ann.annotator)
    assert not any(checked for *_, checked in verdicts(review))
    assert ann.client.get("/annotate/task/").status_code == 403
    assert Volunteer("cy").look().task == Task.objects.get()
    people.bar(ann.annotator, barred=False)
    assert verdicts(review) == CORRECTED


def test_barring_a_reviewer_withdraws_their_rulings(review):
    rita = Volunteer("rita", reviewer=True)
    rita.mark(TINY)
    people.bar(rita.annotator)
    catch_up()
    assert not Label.objects.exists()


def test_someone_found_unreliable_loses_their_say_in_what_they_answered_before(review):
    ann, _ = agree("ann", "bob")
    fail_checks(ann, 2)
    catch_up()
    assert not Label.objects.exists()
    agree("cy")
    assert verdicts(review) == CORRECTED


def test_undo_takes_back_the_label_and_offers_the_draft_again(review):
    _, bob = agree("ann", "bob")
    given = bob.annotator.answers.get()
    for _ in range(2):
        bob.client.post(f"/annotate/task/{given.pk}/undo/")
    assert not Label.objects.exists()
    assert bob.look() == given
    assert bob.page.context["form"].for_editor()["opinions"][0]["aspect"] == "portion"


def test_a_form_sent_twice_counts_once(review):
    ann = Volunteer("ann")
    offered = ann.look()
    ann.mark(TINY, offered=offered)
    ann.mark(TASTY, offered=offered)
    assert Answer.objects.get().said[0]["aspect"] == "portion"
    assert Task.objects.get().state == "open"


def test_deleting_an_account_keeps_its_answers_without_a_name(review):
    ann, _ = agree("ann", "bob")
    diners.delete_account(ann.user)
    assert verdicts(review) == CORRECTED
    assert "Former annotator" in str(Answer.objects.order_by("pk").first())


def test_an_answer_to_a_review_that_has_been_edited_labels_nothing(review):
    agree("ann")
    bob = Volunteer("bob")
    offered = bob.look()
    Review.objects.update(text="Huge.")
    assert bob.mark(TINY, offered=offered).status_code == 302
    assert bob.look() is None
    assert not Label.objects.exists()


def test_a_flag_on_an_accepted_label_goes_to_a_reviewer_and_leaves_it_up(review):
    agree("ann", "bob")
    flag = diners.flag_sentence(review, 0, "It was a joke", None)
    assert verdicts(review) == CORRECTED
    rita, task = Volunteer("rita", reviewer=True), Task.objects.for_reviewers().get()
    assert "It was a joke" in rita.client.get(f"/annotate/review/{task.pk}/").text
    rita.client.post(f"/annotate/review/{task.pk}/", {"adopt": "result"})
    flag.refresh_from_db()
    assert flag.settled
    assert not Task.objects.for_reviewers().exists()


class TestWhichDish:
    @pytest.fixture
    def review(self):
        review = misread_review()
        campaign("dish")
        return review

    def choose(self, dish, sentiment=""):
        crowd = [Volunteer(name) for name in ("ann", "bob")]
        for one in crowd:
            one.send(dish=dish, sentiment=sentiment)
        catch_up()
        return crowd

    def test_the_item_and_the_sentiment_reach_the_dishs_rating(self, review):
        funghi = Dish.objects.get(name="Pizza Funghi")
        ann, _ = self.choose(funghi.pk, 1)
        assert funghi.ratings.get(aspect="").negative == 1
        people.bar(ann.annotator)
        catch_up()
        assert not LinkPin.objects.exists()
        assert not MentionLabel.objects.exists()

    def test_not_a_dish_removes_the_mention(self, review):
        self.choose("not_a_dish")
        assert not review.mentions.filter(start__lt=11, end__gt=6).exists()

    @pytest.mark.parametrize(("match", "pins"), [("not_on_menu", [None]), ("ambiguous", [])])
    def test_not_on_the_menu_unlinks_it_but_cannot_tell_does_not(self, review, match, pins):
        self.choose(match, 2)
        assert MentionLabel.objects.get().match == match
        assert list(LinkPin.objects.values_list("dish", flat=True)) == pins
