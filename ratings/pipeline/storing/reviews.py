"""Storing reviews with their versions, a batch at a time."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import starmap
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Max

from ratings.models import Review, ReviewVersion
from ratings.pipeline import bulk, queue
from ratings.pipeline.deciding import redaction
from ratings.pipeline.storing.identity import MOST_TWINS_TRIED, Content, History, Pairing, Version, current, wording
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.sources.records import ReviewRecord, join_title, split_title

# A "name" on this many reviews of one restaurant in one batch is a placeholder, not a diner.
MOST_BY_ONE_AUTHOR = 20
# In characters of text. An edit costs queries of its own, and takes its old reading with it.
TURN_WEIGHT, EDIT_WEIGHT = 1_000_000, 25_000
VERSION_FIELDS = ["file", "row", "review", "external_id", "site", "title", "body", "stars", "date", "edited"]
VERSION_FIELDS += ["id_key", "author_key", "body_key"]


class ReviewStore:
    """Stores the reviews of one file."""

    batch_size = 1_500

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.pairing = Pairing()
        self.secret = hashlib.sha256(f"review authors {settings.SECRET_KEY}".encode()).digest()

    def stored_rows(self, first: int, last: int) -> set[int]:
        versions = ReviewVersion.objects.filter(file=self.origin.id, row__range=(first, last))
        return set(versions.values_list("row", flat=True))

    def store(self, batch: Sequence[tuple[int, int, ReviewRecord]], *, dry_run: bool) -> list[Outcome]:
        """Each element is a row's position, its restaurant and its record."""
        by_author = Counter((restaurant, record.author) for _, restaurant, record in batch)
        rows = [
            self._version(row, restaurant, record, by_author[restaurant, record.author] < MOST_BY_ONE_AUTHOR)
            for row, restaurant, record in batch
        ]
        rows = [row for row in rows if row.body_key not in self._written_here]
        histories = self.pairing.pair(rows, load_histories(self._candidates(rows)))
        outcomes: list[Outcome] = ["known"] * (len(batch) - len(rows))
        contents: dict[History, Content] = {}
        for history in histories:
            if history in contents:
                outcomes.append("known")
                continue
            contents[history] = content = current(history.versions)
            outcomes.append("added" if history.pk is None else "known" if content == history.stored else "updated")
        if dry_run:
            return outcomes
        for turn in _turns(contents):
            with bulk.turn():
                save_contents(turn)
                paired = ((row, history) for row, history in zip(rows, histories, strict=True) if history in turn)
                bulk.insert(ReviewVersion, VERSION_FIELDS, starmap(_version_row, paired))
        return outcomes

    def _version(self, row: int, restaurant: int, record: ReviewRecord, real_author: bool) -> Version:
        content = Content(record.title, record.body, record.stars, record.date)
        # With a service's own id, the author adds nothing, and so not even a hash is kept.
        by_author = record.author and real_author and not (record.id and self.origin.issuer)
        return Version(
            self.origin,
            row,
            restaurant,
            record.id,
            record.place.site,
            content,
            record.edited,
            id_key=_id_key(restaurant, record.id),
            author_key=_key(restaurant, f"author {record.author}", self.secret) if by_author else None,
            body_key=_body_key(restaurant, content),
        )

    @cached_property
    def _written_here(self) -> set[int]:
        """Diners' own reviews have no versions, but come back when the site's own export is imported."""
        reviews = Review.objects.exclude(author=None).values_list("restaurant", "text", "stars", "date")
        return {_body_key(owner, Content("", text, stars, date)) for owner, text, stars, date in reviews.iterator()}

    def _candidates(self, rows: Sequence[Version]) -> set[int]:
        versions = ReviewVersion.objects.values_list("review", flat=True)
        return {
            *versions.filter(id_key__in=bulk.among(row.id_key for row in rows)),
            *versions.filter(author_key__in=bulk.among(row.author_key for row in rows)),
            *self._twins(Counter(row.body_key for row in rows)),
        }

    def _twins(self, wanted: Counter[int]) -> Iterator[int]:
        """Stored reviews of the same day and words that this file has not yet claimed, and no more than it could."""
        alike = ReviewVersion.objects.filter(body_key__in=bulk.among(wanted))
        free = alike.exclude(review__in=alike.filter(file=self.origin.id).values("review"))
        by_key: defaultdict[int, set[int]] = defaultdict(set)
        for key, review in free.values_list("body_key", "review"):
            by_key[key].add(review)
        for key, reviews in by_key.items():
            yield from sorted(reviews)[: wanted[key] + MOST_TWINS_TRIED]


def _turns(contents: dict[History, Content]) -> Iterator[dict[History, Content]]:
    """A batch in parts that each take well under 100 ms to write."""
    turn: dict[History, Content] = {}
    weight = 0
    for history, content in contents.items():
        turn[history] = content
        weight += len(content.body) + EDIT_WEIGHT * (history.stored not in (None, content))
        if weight > TURN_WEIGHT:
            yield turn
            turn, weight = {}, 0
    if turn:
        yield turn


def _key(restaurant: int, text: str, secret: bytes = b"") -> int:
    """The restaurant is in the high bits, so that its keys lie together and a batch touches few pages of an index."""
    digest = hashlib.blake2b(f"{restaurant} {text}".encode(), digest_size=6, key=secret).digest()
    return (restaurant & 0x7FFF) << 48 | int.from_bytes(digest)


def _id_key(restaurant: int, external_id: str) -> int | None:
    return _key(restaurant, f"id {external_id}") if external_id else None


def _body_key(restaurant: int, content: Content) -> int:
    return _key(restaurant, f"body {content.date} {wording(content) or content.stars}")


def _version_row(version: Version, history: History) -> tuple[object, ...]:
    title, body, stars, date = version.content
    own_body = None if history.stored and history.stored.body == body else body
    edited = version.edited and connection.ops.adapt_datetimefield_value(version.edited)
    place = (version.origin.id, version.row, history.pk, version.external_id, version.site)
    return (*place, title, own_body, stars, date, edited, version.id_key, version.author_key, version.body_key)


def load_histories(reviews: Collection[int]) -> list[History]:
    histories = []
    ids = sorted(reviews)
    for start in range(0, len(ids), 5_000):
        some = ids[start : start + 5_000]
        versions = defaultdict(list)
        fields = ("review", "file", "file__issuer", "file__name", "row", "external_id", "site", "title", "body")
        fields_after = ("stars", "date", "edited", "id_key", "author_key", "body_key")
        for review, *version in ReviewVersion.objects.filter(review__in=bulk.among(some)).values_list(
            *fields, *fields_after
        ):
            versions[review].append(version)
        rows = Review.objects.filter(pk__in=bulk.among(some)).order_by("pk")
        for pk, restaurant, title, text, stars, date in rows.values_list(
            "pk", "restaurant", *redaction.AS_GIVEN, "stars", "date"
        ):
            stored = Content(title, split_title(title, text), stars, date)
            histories.append(History([_restore(restaurant, stored, row) for row in versions[pk]], pk, stored))
    return histories


def _restore(restaurant: int, stored: Content, row: list[Any]) -> Version:
    file, issuer, name, position, external_id, site, title, body, stars, date, *rest = row
    content = Content(title, stored.body if body is None else body, stars, date)
    return Version(Origin(file, issuer, name), position, restaurant, external_id, site, content, *rest)


def save_contents(contents: dict[History, Content]) -> None:
    """Make each review say this, and queue the work that follows. Call it in a transaction."""
    to_read = _insert({history: content for history, content in contents.items() if history.pk is None})
    to_rate = set()
    for history, content in contents.items():
        before, restaurant = history.stored, history.versions[0].restaurant
        history.stored = content
        if before is None or history.pk is None or before == content:
            continue
        if before.body != content.body:
            ReviewVersion.objects.filter(review=history.pk, body=None).update(body=before.body)
        text = join_title(content.title, content.body)
        Review.objects.filter(pk=history.pk).update(
            title=content.title, text=text, stars=content.stars, date=content.date
        )
        redaction.keep_hidden(history.pk)
        if text == join_title(before.title, before.body):
            to_rate.add(restaurant)
        else:
            to_read.append((history.pk, restaurant))
    if to_read and to_rate:
        queue.hold(dict(to_read), {*dict(to_read).values(), *to_rate})
    if to_read:
        queue.enqueue(to_read)
    if to_rate:
        queue.touch(to_rate)


def _insert(new: dict[History, Content]) -> list[tuple[int, int]]:
    if not new:
        return []
    last = Review.objects.aggregate(last=Max("pk"))["last"] or 0
    rows: Iterable[tuple[object, ...]] = (
        (history.versions[0].restaurant, title, join_title(title, body), stars, date)
        for history, (title, body, stars, date) in new.items()
    )
    bulk.insert(Review, ["restaurant", "title", "text", "stars", "date"], rows)
    # Imports take turns, and a diner's review has an author, so the new authorless ids are these, in order.
    added = list(Review.objects.filter(pk__gt=last, author=None).order_by("pk").values_list("pk", "restaurant"))
    for history, (pk, _) in zip(new, added, strict=True):
        history.pk = pk
    redaction.apply_rulings([pk for pk, _ in added])
    return added


def rekey(reviews: Collection[int], restaurant: int) -> None:
    """Have later files find these reviews at the restaurant that they are moving to. Call it in a transaction.

    No author's name is kept to hash again, so their ids and their words must tell them apart.
    """
    keys = [
        (
            _id_key(restaurant, version.external_id),
            _body_key(restaurant, version.content),
            version.origin.id,
            version.row,
        )
        for history in load_histories(reviews)
        for version in history.versions
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {ReviewVersion._meta.db_table} SET id_key = %s, body_key = %s, author_key = NULL "
            'WHERE file_id = %s AND "row" = %s',
            keys,
        )
