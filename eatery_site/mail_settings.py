"""EATERY_MAIL, the one setting for outgoing mail: smtp://user:password@host:587?from=eatery@example.org"""

from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

STARTTLS, TLS, PLAIN = "smtp", "smtps", "smtp+plain"
PORTS = {STARTTLS: 587, TLS: 465, PLAIN: 25}
# The value holds a password, so no message repeats it.
EXPECTED = (
    "EATERY_MAIL must look like smtp://user:password@host:587?from=eatery@example.org, or start with smtps:// or "
    "smtp+plain://. Percent-encode any / ? # or % in the password."
)


@dataclass(frozen=True, slots=True)
class Mail:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: str


def mail_from(setting: str, public_url: str) -> Mail | None:
    if not setting:
        return None
    if not public_url:
        raise ImproperlyConfigured("EATERY_MAIL needs EATERY_URL, the address that links in mail lead to.")
    try:
        server = urlsplit(setting)
        port = server.port or PORTS.get(server.scheme, 0)
    except ValueError:
        raise ImproperlyConfigured(EXPECTED) from None
    # A plus in an address is a plus, not a space.
    options = parse_qs(server.query.replace("+", "%2B"))
    [sender, *_] = options.pop("from", [f"eatery@{urlsplit(public_url).hostname}"])
    if server.scheme not in PORTS or not server.hostname or server.path.strip("/") or options or "@" not in sender:
        raise ImproperlyConfigured(EXPECTED)
    user, password = unquote(server.username or ""), unquote(server.password or "")
    return Mail(server.scheme, server.hostname, port, user, password, sender)
