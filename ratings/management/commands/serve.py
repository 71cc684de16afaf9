import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress import create_server

from ratings.models.uploads import LARGEST_UPLOAD
from ratings.pipeline.processes import workers

FORWARDED = {"x-forwarded-for", "x-forwarded-proto"}
# A form wraps its files in a little more. The server refuses a larger body by its header, without reading it.
LARGEST_BODY = LARGEST_UPLOAD + 10**6


class Command(BaseCommand):
    help = "Serve the site. Without REDIS_URL, also run its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        site = get_internal_wsgi_application()
        proxy = {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": FORWARDED} if settings.PROXY else {}
        try:
            server = create_server(site, host=host, port=port, threads=6, max_request_body_size=LARGEST_BODY, **proxy)
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error
        # Stopped by a service manager, it winds up as it does for Ctrl+C, and takes its worker along.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with workers(0 if settings.REDIS_URL else 1):
            self.stdout.write(f"Eatery is at http://{host}:{port}/ (Ctrl+C stops it)")
            self.say_how_to_get_in(settings.PUBLIC_URL or f"http://{'localhost' if host == '0.0.0.0' else host}:{port}")
            self.stdout.flush()
            server.run()

    def say_how_to_get_in(self, site: str) -> None:
        from ratings.admin.joining import first_admin_path

        if path := first_admin_path():
            self.stdout.write(f"It has no admin yet. To become the first, open this link within a day:\n{site}{path}")
        else:
            self.stdout.write(f"Admins sign in at {site}/admin/")
