"""How the background's work is going, for a page that waits on it."""

from dataclasses import dataclass
from typing import Self

from ratings.models import Job, Pending


@dataclass(frozen=True, slots=True)
class Doing:
    jobs: list[Job]
    failed: list[Job]
    unread: int
    rereading: bool

    @classmethod
    def now(cls, *kinds: str, aspect: str = "") -> Self:
        jobs = Job.objects.filter(kind__in=kinds, aspect__in=[aspect, ""])
        rereading = Job.objects.filter(kind=Job.Kind.REREAD).waiting().exists()
        return cls(list(jobs.waiting()), list(jobs.set_aside()), Pending.objects.waiting().count(), rereading)
