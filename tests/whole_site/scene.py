"""A small site with something behind every URL. Whatever a person can name or write in it holds markup."""

import datetime
import io

from django.contrib.auth.models import Group
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Value
from django.db.models.functions import Concat
from django.utils.http import urlencode
from PIL import Image

from annotation.models import Invitation, Task
from ratings.admin import joining
from ratings.models import Aspect, Category, City, Cuisine, Import, Occasion, Proposal, Suggestion, User
from ratings.models.labels import hash_of
from ratings.pages.diners.accounts import confirmations
from ratings.pages.diners.recovery import reset_tokens
from ratings.pipeline import diners, stages
from ratings.pipeline.learning import new_aspects
from ratings.pipeline.photos import reencode
from ratings.pipeline.taxonomy import changes, edits
from ratings.pipeline.uploads import orders
from ratings.queries.trends.analyses import ANALYSES
from tests import known_readings as known
from tests.annotation.scenes import Volunteer, campaign, catch_up
from tests.known_readings import Says
from tests.whole_site.rules import allowed
from tests.whole_site.walk import Visitor, filled
from tests.written_files import as_csv

FIELDS = {
    *("restaurant", "city", "address", "cuisine", "dish", "section", "description", "category", "review", "caption"),
    *("aspect", "meaning", "occasion", "suggestion", "user", "flag", "campaign", "invitation", "import", "cell"),
}


def marked(field):
    """A formula, an attribute and an element at once, which says whose text it was if it gets loose."""
    return f"=1 x-{field}=1 \"'></script><x-{field}>"


class Scene:
    def __init__(self):
        self.name_aspects()
        self.place, *self.others = [self.restaurant(n) for n in range(4)]
        City.objects.update(name=Concat(Value(marked("city")), "name"))
        self.people = {"diner": self.person("diner"), "another diner": self.person("other")}
        self.people |= {"editor": self.person("editor", "Taxonomy editor"), "admin": self.person("admin", "Admin")}
        self.people["staff"] = User.objects.create(username="staff", is_staff=True)
        self.newcomer = self.person("newcomer")
        self.take_part()
        self.import_a_file()
        known.rate()
        Category.objects.update(name=Concat(Value(marked("category")), "name"))
        self.annotate()
        self.learn()
        self.dish = self.place.dishes.get(name__contains="Ramen")
        self.visitors = {role: Visitor(user) for role, user in self.people.items()} | {
            "anonymous": Visitor(),
            "token": Visitor(token=self.people["diner"].replace_token()),
            "another token": Visitor(token=self.people["another diner"].replace_token()),
        }
        self.by_prefix = self.parameters()

    def person(self, name, *roles):
        user = User.objects.create_user(marked("user") + name, password="a long password")
        user.groups.set(Group.objects.filter(name__in=roles))
        return user

    def name_aspects(self):
        Aspect.objects.update(name=Concat(Value(marked("aspect")), "name"), description=marked("meaning"))
        Occasion.objects.update(name=Concat(Value(marked("occasion")), "name"))
        self.edit = edits.make(lambda shape: changes.add(shape, "dogs", "restaurant", marked("aspect") + "Dogs"))

    def restaurant(self, n):
        """Enough reviews, years and towns for the charts to draw."""
        town = ["Lisbon", "Porto"][n // 2]
        where = {"address": marked("address"), "latitude": 38.7 + n / 10, "longitude": -9.1, "price_level": n % 2 + 1}
        place = known.restaurant(
            f"Lido {n}", town, [(marked("dish") + " Tonkotsu Ramen", 12), ("Tiramisu", 6)], **where
        )
        place.name = marked("restaurant") + place.name
        place.save()
        place.menu_items.update(section=marked("section"), description=marked("description"))
        place.cuisines.add(Cuisine.objects.get_or_create(slug="japanese", name=marked("cuisine"))[0])
        text = (
            f"{marked('review')} the tonkotsu ramen was lovely and the waiter slow, and I was sick {marked('review')}"
        )
        for k in range(6):
            said = [Says("taste", 5 - n // 3, "lovely", "tonkotsu ramen"), Says("speed", 1 + n, "slow")]
            date = datetime.date(2024 + k // 3 * 2, 3, 1)
            self.review = known.review(place, text, *said, Says("food-safety", 1, "sick"), date=date, stars=4)
        return place

    def take_part(self):
        Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
        photo = diners.NewPhoto(reencode(picture.getvalue()), marked("caption"))
        own = diners.save_review(self.people["diner"], self.place, marked("review") + " Lovely ramen.", 5, [photo])
        self.photo, self.review = own.photos.get(), self.place.reviews.earliest("pk")
        diners.flag_review(own, marked("flag"), self.people["another diner"])
        diners.flag_sentence(self.review, 0, marked("flag"), self.people["diner"])

    def import_a_file(self):
        rows = [{"restaurant": "Tasca", "city": "Faro", "text": marked("cell"), "stars": n} for n in (4, 5, 3)]
        content = as_csv([*rows, rows[0] | {"stars": marked("cell")}]).encode()
        self.upload = orders.receive([SimpleUploadedFile("reviews.csv", content)])
        for order in (orders.confirm, None):
            while stages.UPLOAD.due():
                stages.UPLOAD.step()
            self.upload.refresh_from_db()
            order and order(self.upload)
        Import.objects.update(label=marked("import"))

    def annotate(self):
        self.campaign = campaign("verify", "dish", name=marked("campaign"))
        self.invitation = Invitation.objects.create(note=marked("invitation"))
        annotator, reviewer = Volunteer("ann", practised=False), Volunteer("rex", reviewer=True)
        self.answer = annotator.look()
        annotator.mark(offered=self.answer)
        reviewer.mark(offered=self.first_of(reviewer, Task.Kind.VERIFY))
        reviewer.look()
        self.task = Task.objects.settled().earliest("pk")
        self.annotator = annotator.annotator
        self.people |= {"annotator": annotator.user, "reviewer": reviewer.user}
        User.objects.filter(username__in=["ann", "rex"]).update(username=Concat(Value(marked("user")), "username"))
        catch_up()

    @staticmethod
    def first_of(volunteer, kind):
        while (offered := volunteer.look()).task.kind != kind:
            volunteer.send(offered, do="skip")
        return offered

    def learn(self):
        whole = [self.review.pk, 0, len(self.review.text)]
        self.suggestion = Suggestion.objects.create(
            name=marked("suggestion"), parent="food", words=["ramen", marked("suggestion")], reviews=1, examples=[whole]
        )
        new_aspects.describe("dogs", ["ramen"], [marked("review")])
        Proposal.objects.create(
            aspect_id="dogs", review=self.review, text_hash=hash_of(self.review.text), start=0, end=whole[2]
        )

    def parameters(self):
        """What fills the routes that start in each way. The longest start counts."""
        _, _, _, uidb64, joining_token, _ = joining.joining_path(self.newcomer).split("/")
        place = {"slug": self.place.slug, "aspect": "taste", "category": "ramen", "pk": self.review.pk}
        return {
            "restaurants/": place | {"id": self.photo.pk},
            "reviews/": {"id": self.review.pk},
            "flag/": {"pk": self.review.pk},
            "dishes/": {"pk": self.dish.pk, "id": self.dish.pk},
            "categories/": {"slug": "ramen"},
            "photos/": {"name": self.photo.image.name},
            "trends/": {"slug": "best-dishes"},
            "trends/cities/": {"slug": "lisbon"},
            "account/reset/": {"uidb64": uidb64, "token": reset_tokens.make_token(self.newcomer)},
            "account/email/": {"token": confirmations(self.people["diner"]).sign_object("a@example.org")},
            "annotate/join/": {"token": self.invitation.token},
            "annotate/task/": {"pk": self.answer.pk},
            "annotate/review/": {"pk": self.task.pk},
            "admin/": {"url": "nowhere/", "content_type_id": 1, "object_id": 1},
            "admin/first/": {"token": signing.dumps(joining.SALT, salt=joining.SALT)},
            "admin/join/": {"uidb64": uidb64, "token": joining_token},
            "admin/imports/": {"pk": self.upload.imported_id},
            "admin/uploads/": {"pk": self.upload.pk},
            "admin/restaurants/": {"pk": self.place.pk},
            "admin/menu-lines/": {"pk": self.place.menu_items.earliest("pk").pk},
            "admin/dishes/": {"pk": self.dish.pk},
            "admin/categories/": {"slug": "ramen"},
            "admin/reviews/": {"pk": self.review.pk},
            "admin/people/": {"pk": self.newcomer.pk},
            "admin/taxonomy/": {"pk": self.edit.pk, "slug": "taste", "action": "retire"},
            "admin/teach/": {"slug": "dogs"},
            "admin/suggestions/": {"pk": self.suggestion.pk},
            "admin/weights/": {"slug": "food"},
            "admin/occasions/": {"pk": Occasion.objects.earliest("pk").pk},
            "admin/annotation/campaigns/": {"pk": self.campaign.pk},
            "admin/annotation/invitations/": {"pk": self.invitation.pk},
            "admin/annotation/annotators/": {"pk": self.annotator.pk},
            "": {"rest": "nowhere"},
        }

    def values(self, route):
        section = route.removeprefix("api/v1/")
        return self.by_prefix[max(filter(section.startswith, self.by_prefix), key=len)]

    def address(self, route, **other_values):
        """With a query string, where the page shows little without one."""
        section = route.removeprefix("api/v1/")
        query = {
            "compare/": {"r": [place.slug for place in (self.place, *self.others)], "since": "2025-01-01", "add": "1"},
            "search/suggestions/": {"q": "x"},
            "dishes/": {"q": "ramen"},
            "admin/restaurants/<pk>/merge/": {"duplicate": self.others[0].pk},
        }.get(section)
        return filled(route, self.values(route) | other_values) + (f"?{urlencode(query, True)}" if query else "")

    def addresses(self, route):
        """One, or one for each chart."""
        if "trends/<slug>" in route:
            return [self.address(route, slug=slug) for slug in ANALYSES]
        return [self.address(route)]

    def insiders(self, route):
        """The roles that between them see all that the URL can show."""
        may = allowed("GET", route, private=False)
        if route.startswith("annotate/"):
            return sorted(may & {"annotator", "reviewer"})
        return [role for role in ("diner", "admin", "token") if role in may][:1]

    def views_of(self, route, address):
        return [self.visitors[role].visit("GET", address) for role in self.insiders(route)]
