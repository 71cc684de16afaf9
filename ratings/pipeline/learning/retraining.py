"""Retraining the reader on accepted labels, and the matcher on corrected links."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from ratings.dishes.inputs import Mentions
from ratings.dishes.menu import fold_menu
from ratings.evaluation.links import LabelledMenu
from ratings.learning.arrays import pack
from ratings.learning.examples import LabelledReview
from ratings.learning.gate import Trial
from ratings.learning.matcher_trial import try_matcher
from ratings.learning.reader_trial import try_reader
from ratings.learning.taught import TaughtReader
from ratings.models import Aspect, Job, Label, LinkPin, Review, Taught
from ratings.models.labels import hash_of
from ratings.pipeline import bulk, dishes
from ratings.pipeline.learning import switching
from ratings.pipeline.learning.jobs import Store
from ratings.pipeline.learning.live import Part, live_matcher, live_reader
from ratings.pipeline.match import menu_of
from ratings.reading.neural import load_reader

# The newest, which keeps a job under a minute.
MOST_LABELS = 4000


def retrain_reader(job: Job) -> Store:
    live = live_reader()
    correction = live.correction if isinstance(live, TaughtReader) else None
    trial = try_reader(load_reader(), list(_labelled_reviews()), correction, Aspect.objects.taxonomy())
    return _verdict(Part.READER, trial)


def retrain_matcher(job: Job) -> Store:
    return _verdict(Part.MATCHER, try_matcher(list(_labelled_menus()), live_matcher()))


def _verdict(part: str, trial: Trial) -> Store:
    report = {"figures": [asdict(figure) for figure in trial.figures], "objections": trial.objections}
    if trial.objections:
        return lambda: switching.record(part, Taught.State.TURNED_DOWN, b"", trial.labels, report)
    packed = pack(trial.arrays)
    return lambda: switching.switch_on(switching.record(part, Taught.State.DRAFT, packed, trial.labels, report))


def _labelled_reviews() -> Iterator[LabelledReview]:
    labels = defaultdict(list)
    for label in Label.objects.filter(review__hidden=False).order_by("-pk")[:MOST_LABELS]:
        labels[label.review_id].append(label)
    texts: dict[int | None, str] = dict(Review.objects.filter(pk__in=bulk.among(labels)).values_list("pk", "text"))
    for review, its_labels in labels.items():
        text = texts.get(review, "")
        if holding := [label.plain() for label in its_labels if label.text_hash == hash_of(text)]:
            yield LabelledReview(text, holding)


def _labelled_menus() -> Iterator[LabelledMenu]:
    pins: dict[int, dict[Review, list[LinkPin]]] = defaultdict(lambda: defaultdict(list))
    for pin in (
        LinkPin.objects.filter(review__hidden=False).select_related("review", "dish").order_by("-pk")[:MOST_LABELS]
    ):
        if pin.review.text.startswith(pin.words, pin.start):
            pins[pin.review.restaurant_id][pin.review].append(pin)
    for restaurant, by_review in pins.items():
        _, menu = menu_of(restaurant)
        item_of = {dishes.key(dish): dish.item for dish in fold_menu(menu)}
        reviews, links = [], []
        for review, its_pins in by_review.items():
            its_pins.sort(key=lambda pin: pin.start)
            reviews.append(Mentions(review.text, [(pin.start, pin.start + len(pin.words)) for pin in its_pins]))
            # To the matcher, a dish that only diners name is no item of the menu.
            links.append([item_of.get(pin.dish.key) if pin.dish else None for pin in its_pins])
        if menu:
            yield LabelledMenu(str(restaurant), menu, reviews, links)
