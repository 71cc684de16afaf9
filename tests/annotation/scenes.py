"""A small site with a crowd at work on it, through the real pages."""

import json

from django.test import Client

from annotation.models import Annotator, Campaign, Invitation, Rules
from annotation.stages import FILL, RECOUNT, TAKE_FLAGS
from annotation.work import people
from ratings.models import Opinion, User
from tests import known_readings as known
from tests.known_readings import Says

MISREAD = "The 🍕 pizza was tiny."
TINY = {"target": [6, 11], "opinion": [16, 20], "dish": True, "aspect": "portion", "sentiment": 2}
TASTY = TINY | {"aspect": "taste", "sentiment": 5}
MENU = ["Pizza Margherita", "Pizza Funghi", "Tiramisu"]


def misread_review(place=None):
    """The model has taken "tiny" for praise."""
    place = place or known.restaurant("Forno", menu=MENU, external_id="forno")
    review = known.review(place, MISREAD, Says("portion", 5, "tiny", "pizza", 0.5))
    known.rate()
    return review


def campaign(*kinds, checks=0, **fields):
    Rules.objects.update_or_create(pk=1, defaults={"check_share": checks})
    asks = {f"asks_{kind}": kind in kinds for kind in ("verify", "mark", "dish")}
    made = Campaign.objects.create(**{"name": "Test", "answers_per_task": 2, "random_share": 0} | asks | fields)
    catch_up()
    return made


def catch_up():
    """Do what the workers would."""
    for stage in (FILL, TAKE_FLAGS, RECOUNT):
        while stage.due():
            stage.step()
    known.rate()


def verdicts(review):
    catch_up()
    return sorted(Opinion.objects.filter(review=review).values_list("aspect", "sentiment", "checked"))


class Volunteer:
    def __init__(self, name, reviewer=False, practised=True):
        self.user = User.objects.create_user(name)
        self.annotator = people.join(self.user, Invitation.objects.create(note=name, reviewer=reviewer))
        Annotator.objects.filter(user=self.user).update(practised=practised)
        self.client = Client()
        self.client.force_login(self.user)
        self.started = False

    def start(self, **data):
        self.started = True
        self.client.post("/annotate/start/", data)

    def look(self):
        """The Answer that is on offer, or None."""
        if not self.started:
            self.start()
        self.page = self.client.get("/annotate/task/")
        return self.page.context.get("answer")

    def send(self, offered=None, **data):
        return self.client.post(f"/annotate/task/{(offered or self.look()).pk}/", data)

    def mark(self, *opinions, offered=None):
        return self.send(offered, do="send" if opinions else "none", opinions=json.dumps(opinions))
