"""Every address under /admin/, as each role."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from ratings.admin.desk import desk as the_desk
from ratings.models import Import, Occasion, User
from ratings.pipeline import diners
from ratings.pipeline.taxonomy import changes, edits
from ratings.pipeline.uploads import orders
from tests.admin.conftest import person

# Written out apart from the permissions, which are what is being tested.
ITS_OWN = {
    "Admin": r".*",
    "Taxonomy editor": r"(taxonomy|weights|occasions|teach|suggestions)/.*",
    "Reviewer": None,  # its index only leads to its own pages under /annotate/
    "Annotator": None,
}
# These need no role, or only pass a visitor on to a page that does.
FOR_ANYONE = {"first-admin", "join", "login", "password_change"}


@pytest.fixture
def addresses(lido):
    diners.flag_review(review := lido.reviews.first(), "spam", None)
    ids = {
        "restaurants": lido.pk,
        "dishes": lido.dishes.get(name="Tiramisu").pk,
        "menu-lines": lido.menu_items.first().pk,
        "reviews": review.pk,
        "people": person(name="someone").pk,
        "occasions": Occasion.objects.first().pk,
        "taxonomy": edits.make(lambda shape: changes.retire(shape, "music")).pk,
        "imports": Import.objects.create(digest="1", label="old.csv").pk,
        "uploads": orders.receive([SimpleUploadedFile("a.csv", b"text\nGood.\n")]).pk,
    }

    def address(page):
        section = page.route.split("/")[0]
        values = {"pk": ids.get(section, 1), "slug": "ramen" if section == "categories" else "food", "action": "retire"}
        return reverse(
            f"admin:{page.name}", kwargs={name: values.get(name, 1) for name in re.findall(r"(\w+)>", page.route)}
        )

    return {page.route: address(page) for page in the_desk.pages}


def test_each_role_opens_its_own_pages_and_no_others(client, addresses):
    for role, its_own in [*ITS_OWN.items(), (None, None)]:
        client.force_login(person(role) if role else person())
        for route, address in addresses.items():
            allowed = bool(its_own and re.fullmatch(its_own, route))
            for send in (client.get, client.post):
                if send == client.get or not allowed:
                    assert (send(address).status_code != 403) == allowed, (role, address)
        assert (client.get("/admin/").status_code == 200) == bool(its_own or role == "Reviewer"), role
    client.logout()
    for address in ["/admin/", *addresses.values()]:
        assert client.post(address).url.startswith("/admin/login/?next=")


def test_no_table_is_offered_raw_and_no_page_goes_round_the_desk(db, client):
    assert admin.site._registry == {}
    named = {pattern.name for pattern in admin.site.get_urls()} - {page.name for page in the_desk.pages}
    djangos_own = {"index", "logout", "password_change_done", "autocomplete", "jsi18n", "view_on_site", None}
    assert named == FOR_ANYONE | djangos_own


def test_nonsense_sent_to_any_page_is_answered_and_is_no_server_error(desk, addresses):
    names = ["q", "page", "name", "to", "into", "duplicate", "pin", "category", "text", "kind", "price", "method"]
    buttons = ["forget", "unmerge", "unpin", "rename", "split", "merge", "alias", "group", "show-name", "check"]
    for route, address in addresses.items():
        for nonsense in ("\0", "9" * 30):
            given = dict.fromkeys(names, nonsense)
            assert desk.get(address, given).status_code < 500
            for button in buttons if re.match("dishes|categories|reviews|uploads", route) else [""]:
                assert desk.post(address, given | {"do": button}).status_code < 500
        if "<int:" in route:
            assert desk.get(re.sub(r"\d+", "9" * 30, address)).status_code in (404, 405)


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
