"""A real SMTP server on this machine, and what it has received."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy
from queue import Queue

import pytest
from aiosmtpd.controller import Controller

from eatery_site.mail_settings import mail_from
from tests.servers import free_port


class Mailbox:
    def __init__(self):
        self.port, self.received = free_port(), Queue()

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients, message.links = envelope.rcpt_tos, re.findall(r"(?m)^http\S+", message.get_content())
        self.received.put(message)
        return "250 OK"

    def next(self):
        return self.received.get(timeout=30)


@contextmanager
def smtp_server(**options):
    box = Mailbox()
    server = Controller(box, hostname="127.0.0.1", port=box.port, server_hostname="mail", ready_timeout=30, **options)
    server.start()
    try:
        yield box
    finally:
        server.stop()


@pytest.fixture
def mailbox(settings):
    """The site, at https://eat.example.org, sends its mail here."""
    with smtp_server() as box:
        settings.PUBLIC_URL = "https://eat.example.org"
        settings.MAIL = mail_from(f"smtp+plain://127.0.0.1:{box.port}", settings.PUBLIC_URL)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = settings.MAIL.host, settings.MAIL.port
        yield box
