"""Holds the process's catalogue, and replaces it when the database has moved on."""

import logging
import time
from threading import Event, Lock, Thread
from typing import Any

from django.db import close_old_connections, connection
from django.db.models import Count, Max, Q, Sum

from ratings.models import Restaurant, Snapshot
from ratings.search.catalogue import Catalogue

log = logging.getLogger(__name__)

# Up to this many restaurants, a search can afford to bring the catalogue up to date first.
LARGE = 500
LOOK_EVERY_SECONDS = 5.0
# Loading slows the process's requests, so it gets no more than one part in this many of the time.
REST_FACTOR = 50
LONGEST_REST_SECONDS = 180.0


def stamp() -> tuple[Any, ...]:
    """It changes whenever a restaurant is added, deleted, closed, touched or rated, or a snapshot is due or taken."""
    figures = Restaurant.objects.aggregate(
        Count("pk"),
        Max("pk"),
        Sum("progress__revision"),
        Sum("progress__rated"),
        Max("progress__rated_at"),
        shut=Count("pk", filter=Q(closed=True)),
    )
    return (*figures.values(), Snapshot.objects.values_list("taken", "urgent").first())


class Shelf:
    """A large catalogue is kept up to date by a thread, so that no search waits for it."""

    def __init__(self) -> None:
        self._loading, self._starting = Lock(), Lock()
        self._catalogue: Catalogue | None = None
        self._stamp: tuple[Any, ...] = ()
        self._keeper: Thread | None = None
        self._cleared = Event()

    def current(self) -> Catalogue:
        catalogue = self._catalogue
        if not catalogue or len(catalogue.places) <= LARGE:
            catalogue = self.refresh()
        if len(catalogue.places) > LARGE:
            self._start_keeper()
        return catalogue

    def refresh(self) -> Catalogue:
        with self._loading:
            # Read first: a change made during the load then shows as a new stamp.
            latest = stamp()
            if not self._catalogue or latest != self._stamp:
                catalogue = Catalogue(self._catalogue)
                if len(catalogue.places) > LARGE:
                    catalogue.work_ahead()
                self._catalogue, self._stamp = catalogue, latest
            return self._catalogue

    def load_ahead(self) -> None:
        """For a server that is starting: have the catalogue ready before the first search asks for it."""
        Thread(target=self._load_first, name="catalogue", daemon=True).start()

    def clear(self) -> None:
        with self._starting:
            self._cleared.set()
            if self._keeper:
                self._keeper.join()
            self._catalogue, self._keeper, self._cleared = None, None, Event()

    def _load_first(self) -> None:
        try:
            self.current()
        finally:
            connection.close()

    def _start_keeper(self) -> None:
        with self._starting:
            # A forked process has its parent's catalogue, but not its threads.
            if not (self._keeper and self._keeper.is_alive()):
                self._keeper = Thread(target=self._keep, args=[self._cleared], name="catalogue", daemon=True)
                self._keeper.start()

    def _keep(self, cleared: Event) -> None:
        took = 0.0
        while not cleared.wait(max(LOOK_EVERY_SECONDS, min(took * REST_FACTOR, LONGEST_REST_SECONDS))):
            began = time.thread_time()
            try:
                close_old_connections()
                self.refresh()
            except Exception:
                log.exception("Search goes on with the catalogue that it has, since it could not load a newer one")
            took = time.thread_time() - began
        connection.close()


shelf = Shelf()
