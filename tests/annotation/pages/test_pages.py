import json

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from annotation.models import Annotator, Answer, Campaign, Invitation, Rules, Task
from ratings.models import Label, Review, User
from tests import known_readings as known
from tests.annotation.scenes import TASTY, TINY, Volunteer, campaign, catch_up, misread_review

pytestmark = pytest.mark.django_db
ADMINS_PAGES = [f"/admin/annotation/{page}/" for page in ("campaigns", "campaigns/new", "invitations", "annotators")]


def sign_up(link, name="ines"):
    return Client().post(link, {"username": name, "password1": "a long password", "password2": "a long password"})


@pytest.fixture
def admin(client):
    user = User.objects.create_user("boss")
    user.groups.add(Group.objects.get(name="Admin"))
    client.force_login(user)
    return client


def test_an_invitation_admits_as_many_as_it_has_places_and_opening_it_uses_none(client, capsys):
    call_command("annotations", "invite")
    link = Invitation.objects.get().get_absolute_url()
    assert capsys.readouterr().out.strip().endswith(link)
    assert client.get(link).status_code == 200
    assert sign_up(link).url == "/annotate/"
    assert sign_up(link, "late").status_code == 404
    assert User.objects.get().get_all_permissions() == {"annotation.annotate"}


def test_an_expired_invitation_admits_nobody():
    assert sign_up(Invitation.objects.create(expires=timezone.now()).get_absolute_url()).status_code == 404


def test_open_sign_up_is_off_until_an_admin_allows_it(admin):
    assert sign_up("/annotate/join/").status_code == 403
    admin.post("/admin/annotation/invitations/", {"do": "rules", "open_sign_up": "on", "check_share": 10})
    assert sign_up("/annotate/join/").status_code == 302
    assert Rules.objects.count() == Annotator.objects.count() == 1


def test_each_role_reaches_only_its_own_pages(client):
    client.force_login(User.objects.create_user("diner"))
    paths = ["/annotate/", "/annotate/changes/", "/annotate/review/", "/annotate/agreement/", *ADMINS_PAGES]
    for visitor, allowed in ((client, 1), (Volunteer("ann").client, 2), (Volunteer("rita", reviewer=True).client, 4)):
        assert [visitor.get(path).status_code for path in paths] == [200] * allowed + [403] * (len(paths) - allowed)


def test_nobody_sees_or_touches_anothers_answer_and_a_blind_task_hides_the_models():
    misread_review()
    campaign("mark")
    ann, bob = Volunteer("ann"), Volunteer("bob")
    theirs = ann.look()
    assert bob.mark(TINY, offered=theirs).status_code == 404
    ann.mark(TINY)
    bob.look()
    assert bob.page.context["form"].for_editor()["opinions"] == []
    assert bob.send(do="yes").context["form"].errors
    assert Volunteer("rita", reviewer=True).client.get(f"/annotate/review/{theirs.task_id}/").status_code == 404


@pytest.mark.parametrize(
    "opinions",
    ["[]", "{", "[" * 5000, "[1]", *(json.dumps([TINY | odd]) for odd in ({"opinion": [16, 99]}, {"aspect": []}))],
    ids=lambda opinions: opinions[-20:],
)
def test_a_malformed_answer_is_refused_and_the_task_stays(opinions):
    known.review(known.restaurant("Forno"), "The 🍕 pizza was tiny.")
    campaign("mark", random_share=100)
    assert "cannot be used" in Volunteer("ann").send(do="send", opinions=opinions).text
    assert Answer.objects.get().state == "offered"


def test_a_reviews_markup_stays_text():
    known.review(known.restaurant("Forno"), "</script><img src=x> was good", known.Says("food", 4, "good"))
    campaign("verify")
    ann = Volunteer("ann")
    ann.look()
    assert "<img" not in ann.page.text


def test_a_dish_needs_an_item_of_this_menu_and_a_sentiment():
    misread_review()
    campaign("dish")
    ann = Volunteer("ann")
    assert "Say what the writer thought" in ann.send(dish="ambiguous").text
    assert ann.send(dish=999_999, sentiment=4).context["form"].errors


def test_agreement_is_measured_on_blind_answers_and_names_the_confusion():
    misread_review()
    campaign("mark")
    Volunteer("ann").mark(TINY)
    Volunteer("bob").mark(TASTY)
    rita = Volunteer("rita", reviewer=True)
    rita.client.post(f"/annotate/review/{Task.objects.get().pk}/", {"do": "send", "opinions": json.dumps([TINY])})
    page = rita.client.get("/annotate/agreement/").context
    assert page["confusions"] == [("Portions", "Taste", 1)]
    assert [(row.units, row.absolute) for row in page["figures"]] == [(1, 1), (1, 0), (1, 0)]
    assert "latest 3,000 tasks" in rita.client.get("/annotate/agreement/?latest=3000").text
    assert rita.client.get("/annotate/agreement/?latest=1000000").status_code == 400


def test_a_reviewer_can_withdraw_a_label():
    misread_review()
    campaign("mark")
    rita = Volunteer("rita", reviewer=True)
    rita.mark(TINY)
    for hidden in (True, False):
        Review.objects.update(hidden=hidden)
        assert rita.client.get("/annotate/review/?settled=1").context["page"].paginator.count == (not hidden)
    assert "pizza was tiny" in rita.client.get("/annotate/review/?settled=1").text
    rita.client.post(f"/annotate/review/{Task.objects.get().pk}/", {"do": "drop"})
    assert not Label.objects.exists()


def test_an_admin_starts_a_campaign_follows_it_and_bars_an_annotator(admin):
    misread_review()
    Rules.objects.create(check_share=0)
    sizes = {"tasks_per_restaurant": 5, "random_share": 0, "batch_size": 5, "answers_per_task": 2}
    fields = {"do": "save", "name": "Forno", "asks_mark": "on", "active": "on", **sizes}
    assert "No restaurant has that name" in admin.post(ADMINS_PAGES[1], fields | {"restaurant": "Elm"}).text
    assert admin.post(ADMINS_PAGES[1], fields | {"answers_per_task": 1}).context["form"].errors
    admin.post(ADMINS_PAGES[1], fields | {"restaurant": "https://example.org/restaurants/forno/menu/"})
    catch_up()
    ann, bob = Volunteer("ann"), Volunteer("bob")
    ann.mark(TINY)
    bob.mark(TINY)
    assert "1 accepted" in admin.get(ADMINS_PAGES[0]).text
    edit = f"{ADMINS_PAGES[0]}{Campaign.objects.get().pk}/"
    admin.post(edit, admin.get(edit).context["form"].initial | fields | {"name": "Renamed", "city": ""})
    assert Campaign.objects.values_list("name", "restaurant__name").get() == ("Renamed", "Forno")
    assert [row.answered for row, _ in admin.get(ADMINS_PAGES[3] + "?sort=pace").context["rows"]] == [1, 1]
    admin.post(f"{ADMINS_PAGES[3]}{ann.annotator.pk}/", {"do": "bar"})
    catch_up()
    assert not Label.objects.exists()
    assert ann.client.post(Invitation.objects.create(reviewer=True).get_absolute_url()).status_code == 403


def test_an_admin_makes_a_link_and_revokes_it(admin):
    admin.post(ADMINS_PAGES[2], {"do": "invite", "note": "Class", "places": 30, "days": 7})
    invitation = Invitation.objects.get()
    assert f"http://testserver{invitation.get_absolute_url()}" in admin.get(ADMINS_PAGES[2]).text
    admin.post(f"{ADMINS_PAGES[2]}{invitation.pk}/revoke/")
    assert sign_up(invitation.get_absolute_url()).status_code == 404
