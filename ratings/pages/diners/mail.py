"""Mail with a link in it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

log = logging.getLogger(__name__)

# Apart from the request: waiting for the mail server would tell a stranger, by the delay, who has an account.
post_office = ThreadPoolExecutor(max_workers=2, thread_name_prefix="mail")


def send(to: str, subject: str, template: str, **context: Any) -> None:
    post_office.submit(deliver, to, subject, template, context)


def deliver(to: str, subject: str, template: str, context: dict[str, Any]) -> None:
    """A link starts with the site's own setting. The request's Host header is whatever its sender chose."""
    try:
        body = render_to_string(template, context | {"site": settings.PUBLIC_URL})
        EmailMessage(subject, body, to=[to], headers={"Auto-Submitted": "auto-generated"}).send()
    except Exception:
        log.exception("The mail “%s” was not sent. Check EATERY_MAIL.", subject)
