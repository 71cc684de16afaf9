import io

from ratings.admin.joining import first_admin_path
from ratings.management.commands.serve import Command
from ratings.models import User

CHOSEN = {"password1": "a long way home", "password2": "a long way home"}


def printed():
    Command(stdout=(out := io.StringIO())).say_how_to_get_in("http://testserver")
    return out.getvalue()


def test_the_printed_link_makes_one_admin_and_then_stops_working(db, client):
    link = printed().split()[-1]
    assert client.post(link, {"username": "ann", **CHOSEN}).url == "/admin/"
    assert client.get("/admin/people/").status_code == 200
    assert client.post(link, {"username": "bob", **CHOSEN}).status_code == 403
    assert User.objects.count() == 1
    assert printed() == "Admins sign in at http://testserver/admin/\n"


def test_a_link_from_another_site_makes_nobody(db, client, settings):
    link = first_admin_path()
    settings.SECRET_KEY = "another"
    assert client.post(link, {"username": "ann", **CHOSEN}).status_code == 403
    assert not User.objects.exists()


def test_there_is_no_link_once_the_command_has_made_an_admin(db):
    User.objects.create_superuser("root")
    assert first_admin_path() is None
