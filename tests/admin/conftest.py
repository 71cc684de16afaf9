import pytest
from django.contrib.auth.models import Group

from ratings.models import User
from tests import known_readings as known


def person(*roles, name=None):
    user = User.objects.create(username=name or "-".join(roles).lower().replace(" ", "-") or "diner")
    user.groups.set([Group.objects.get(name=role) for role in roles])
    return user


@pytest.fixture
def desk(client, db):
    """A client signed in as an admin who is no superuser."""
    client.force_login(person("Admin"))
    return client


@pytest.fixture
def lido(db):
    """Good food and slow service; the Tasca, which it brings along, is the reverse."""
    lido = known.restaurant("Lido", menu=[("Tonkotsu Ramen", 12), "Gyoza", "Potstickers"])
    known.votes(lido, "taste", [5, 5, 5, 5], "tonkotsu ramen")
    known.votes(lido, "taste", [5, 5, 5], "tiramisu")
    known.votes(lido, "speed", [2, 2, 2])
    tasca = known.restaurant("Tasca")
    known.votes(tasca, "taste", [3, 3, 3, 3, 3, 3])
    known.votes(tasca, "speed", [5, 5, 5])
    known.rate()
    return lido
