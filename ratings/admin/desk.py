"""The admin's pages, each with the permission that it needs, and the tasks that its index offers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser, PermissionsMixin
from django.urls import reverse


@dataclass(frozen=True, slots=True)
class Page:
    route: str
    view: str
    name: str
    permission: str


@dataclass(frozen=True, slots=True)
class Task:
    """`waiting` counts what needs a person's attention there. It must be quick."""

    section: str
    title: str
    about: str
    url_name: str
    permission: str
    waiting: Callable[[], int] | None = None

    @property
    def url(self) -> str:
        return reverse(self.url_name)


@dataclass
class Desk:
    pages: list[Page] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)

    def page(self, route: str, view: str, name: str, permission: str) -> None:
        """Serve the view, given by its dotted path, at /admin/ROUTE under the name admin:NAME."""
        self.pages.append(Page(route, view, name, permission))

    def offer(self, task: Task) -> None:
        self.tasks.append(task)

    def tasks_of(self, user: PermissionsMixin | AnonymousUser) -> list[Task]:
        return [task for task in self.tasks if user.has_perm(task.permission)]


desk = Desk()
