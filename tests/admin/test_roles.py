"""Handing out roles. Who may open which page is in tests/whole_site."""

from django.contrib.auth.models import Group

from ratings.models import User
from tests.admin.conftest import person


def test_the_index_offers_only_ones_own_tasks(client, db):
    client.force_login(person("Taxonomy editor"))
    page = client.get("/admin/").text
    assert ("Weights" in page, "Imports" in page) == (True, False)


def test_an_admin_adds_a_person_whose_link_works_once(desk):
    role = Group.objects.get(name="Taxonomy editor")
    link = desk.post("/admin/people/new/", {"username": "tess", "groups": [role.pk], "is_active": "on"}).context["link"]
    assert not User.objects.get(username="tess").has_usable_password()
    desk.logout()
    desk.post(desk.get(link).url, {"new_password1": "a long way home", "new_password2": "a long way home"})
    assert desk.get("/admin/weights/").status_code == 200
    desk.logout()
    assert "no longer works" in desk.get(link, follow=True).text


def test_an_admin_cannot_lock_themselves_out_but_can_demote_a_superuser(desk):
    me = User.objects.get()
    assert "lock yourself out" in desk.post(f"/admin/people/{me.pk}/", {"username": "admin", "is_active": "on"}).text
    root = User.objects.create_superuser("root")
    desk.post(f"/admin/people/{root.pk}/", {"username": "root", "is_active": "on"})
    assert User.objects.values_list("is_superuser", "is_staff").get(pk=root.pk) == (False, False)
