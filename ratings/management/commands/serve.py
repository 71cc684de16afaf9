import socket
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from eatery_site import server
from ratings.pipeline.processes import workers
from ratings.pipeline.supervising import supervised
from ratings.reading.stream import cores

# Each thread keeps a connection, and PostgreSQL allows 100 unless told otherwise.
MOST_BY_DEFAULT = 4


class Command(BaseCommand):
    help = "Serve the site. Without REDIS_URL, also run its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
        parser.add_argument(
            "--processes",
            type=int,
            help=f"how many answer requests (default: 1 on SQLite, else one a core, up to {MOST_BY_DEFAULT})",
        )

    def handle(self, *args: Any, host: str, port: int, processes: int | None, **options: Any) -> None:
        if processes is None:
            processes = 1 if connection.vendor == "sqlite" else min(cores(), MOST_BY_DEFAULT)
        if processes < 1:
            raise CommandError("--processes must be 1 or more.")
        listener, stop = listen(host, port), server.stop_when_asked()
        name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{listener.getsockname()[1]}"
        self.stdout.write(f"Eatery is at {address}/ (Ctrl+C stops it)")
        self.say_how_to_get_in(settings.PUBLIC_URL or address)
        self.stdout.flush()
        connection.close()
        others = supervised(partial(server.answer, listener), processes - 1, grace=server.GRACE_SECONDS + 2, stop=stop)
        with workers(0 if settings.REDIS_URL else 1), others:
            server.answer(listener, stop)

    def say_how_to_get_in(self, site: str) -> None:
        from ratings.admin.joining import first_admin_path

        if path := first_admin_path():
            self.stdout.write(f"It has no admin yet. To become the first, open this link within a day:\n{site}{path}")
        else:
            self.stdout.write(f"Admins sign in at {site}/admin/")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error
