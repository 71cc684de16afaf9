"""What every part is given: the site, a clock and somewhere to write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from timing import Clock, forget_limits, request_ms, visitor

# isort: split

import scratch
from django.test import Client
from figures import Figure

from ratings.models import Restaurant, Review
from ratings.pipeline import work

ADMIN_MS = 300
MEMORY_MB = 1500
WAIT_SECONDS = 5


@dataclass
class Bench:
    """`files` is the folder that the site was filled from, if it was. `data` holds places/ and labelled/."""

    clock: Clock
    cpu: bool
    folder: Path
    files: Path | None
    data: Path | None

    @property
    def reviews(self) -> int:
        return Review.objects.count()

    @property
    def places(self) -> list[Restaurant]:
        """The most reviewed first."""
        return list(Restaurant.objects.filter(summary__reviews__gt=0).order_by("-summary__reviews", "pk"))

    @cached_property
    def admin(self) -> Client:
        return visitor(signed_in=True)

    def seconds(self, action: Callable[[], object]) -> float:
        began = self.clock()
        action()
        return self.clock() - began

    def command(self, *arguments: object, site: Mapping[str, str] | None = None) -> tuple[float, float]:
        """Its seconds and its peak in megabytes. As CPU time, the seconds leave out PostgreSQL's."""
        used = scratch.eatery(*arguments, site=site)
        return used.cpu if self.cpu else used.wall, used.megabytes

    def timed_command(self, what: str, *arguments: object, at_most: float | None = None) -> list[Figure]:
        seconds, megabytes = self.command(*arguments)
        return [Figure(what, seconds, "s", at_most), Figure(what, megabytes, "MB", MEMORY_MB)]

    def post(self, address: str, data: Mapping[str, Any], status: int = 302) -> float:
        """As the admin. In milliseconds."""
        forget_limits()
        return request_ms(self.clock, self.admin.post, address, data, status=status)

    def decided(self, what: str, address: str, data: Mapping[str, Any], at_most: float | None = None) -> list[Figure]:
        """An admin's request, and then the time until every rating and trend reflects it."""
        request = Figure(f"admin: {what}", self.post(address, data), "ms", ADMIN_MS)
        return [request, Figure(f"admin: {what}, until shown", self.seconds(finish), "s", at_most)]


def finish() -> None:
    if failed := work.finish():
        raise SystemExit(f"Work was set aside: {failed}")
