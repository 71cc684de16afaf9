"""The web server: Waitress, in as many processes as share the listening socket."""

import signal
import time
from socket import socket
from threading import Event
from typing import Any

from waitress import create_server, wasyncore

from ratings.pipeline.supervising import parent_lives

THREADS = 6
GRACE_SECONDS = 20


def stop_when_asked() -> Event:
    """Ctrl+C and a service manager's SIGTERM are alike. A second Ctrl+C waits for nothing."""
    stop = Event()

    def asked(*details: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop.set()

    signal.signal(signal.SIGINT, asked)
    signal.signal(signal.SIGTERM, asked)
    return stop


def answer(listener: socket, stop: Event | None = None) -> None:
    """Serve until told to stop, then take no new connection and finish the requests that have begun."""
    stop = stop or stop_when_asked()
    # Importing it sets up Django, which a child has not yet done.
    from eatery_site.wsgi import application

    # isort: split
    from eatery_site.bodies import Channel
    from ratings.search.shelf import shelf

    shelf.load_ahead()
    sockets: dict[int, Any] = {}
    server = create_server(
        application,
        map=sockets,
        sockets=[listener],
        threads=THREADS,
        # The application knows which proxies to believe.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = Channel
    # Waitress's own loop ends by dropping the requests that are arriving, queued or half sent.
    while not stop.is_set() and parent_lives():
        wasyncore.loop(timeout=0.5, map=sockets, count=1)
    server.del_channel()
    listener.close()
    give_up = time.monotonic() + GRACE_SECONDS
    while time.monotonic() < give_up:
        wasyncore.loop(timeout=0.1, map=sockets, count=1)
        if not any(each.request or each.requests or each.total_outbufs_len for each in server.active_channels.values()):
            break
