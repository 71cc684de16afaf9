from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress import create_server

from ratings.pipeline.processes import workers

FORWARDED = {"x-forwarded-for", "x-forwarded-proto"}


class Command(BaseCommand):
    help = "Serve the site. Without REDIS_URL, also run its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        get_resolver().url_patterns  # noqa: B018 (the first visitor should not wait for the views to be imported)
        proxy = {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": FORWARDED} if settings.PROXY else {}
        try:
            server = create_server(get_wsgi_application(), host=host, port=port, threads=6, **proxy)
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error
        with workers(0 if settings.REDIS_URL else 1):
            self.stdout.write(f"Eatery is at http://{host}:{port}/ (Ctrl+C stops it)")
            self.stdout.flush()
            server.run()
