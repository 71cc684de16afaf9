import pytest

from ratings.models import User
from tests import known_readings


@pytest.fixture
def place(db):
    return known_readings.restaurant("The Quay", menu=["Lasagna", "Tiramisu"])


@pytest.fixture
def diner(client, db):
    user = User.objects.create_user("ines", password="a long password")
    client.force_login(user)
    return user
