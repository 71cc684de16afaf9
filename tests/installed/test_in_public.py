"""With the settings of a public site, as the real commands read them from the environment."""

import socket
import ssl
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from aiosmtpd.smtp import AuthResult

from tests.mailbox import smtp_server
from tests.servers import free_port, until

HOST = "eat.example.org"
CSRF = "a" * 32


@pytest.mark.parametrize("more", [{}, {"EATERY_PROXY": "10.0.0.0/24", "EATERY_MAIL": "smtp://mail"}], ids=str)
def test_djangos_deployment_checks_find_nothing(site, more):
    site.env |= {"EATERY_URL": f"https://{HOST}"} | more
    site.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # the browser tests set it for themselves
    assert "no issues (2 silenced)" in site.run("check", "--deploy", "--fail-level", "DEBUG").stdout


def ask(port, path, form=None, client="192.0.2.1", scheme="https", host=HOST):
    """As a proxy on this machine would pass it on."""
    headers = {"Host": host, "X-Forwarded-For": client, "X-Forwarded-Proto": scheme, "Origin": f"https://{HOST}"}
    headers |= {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
        return connection.getresponse()
    except ConnectionError:
        return None
    finally:
        connection.close()


@pytest.fixture
def provider(site, tmp_path):
    """A mail server that insists on STARTTLS and a password."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    made = ["-newkey", "ed25519", "-nodes", "-subj", "/CN=mail", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *made, "-keyout", key, "-out", certificate], check=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"eatery", b"p/w"))

    with smtp_server(tls_context=tls, require_starttls=True, auth_required=True, authenticator=authenticator) as box:
        site.env |= {"EATERY_MAIL": f"smtp://eatery:p%2Fw@127.0.0.1:{box.port}", "SSL_CERT_FILE": str(certificate)}
        yield box


@pytest.fixture
def redis_that_is_down():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_two_servers_behind_a_proxy_keep_to_https_send_mail_and_share_limits(site, provider, redis_that_is_down):
    site.env |= {"EATERY_URL": f"https://{HOST}", "REDIS_URL": redis_that_is_down}
    site.python("User.objects.create_user('ines', 'ines@example.org')")
    one, other = ports = [free_port(), free_port()]
    for port in ports:
        site.start("eatery", "serve", "--port", str(port))
    until(lambda: all(ask(port, "/healthz") for port in ports))

    page = ask(one, "/account/sign-in/")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in page.headers["Set-Cookie"]
    assert ask(one, "/try/", scheme="http", host="localhost").headers["Location"] == f"https://{HOST}/try/"
    assert (ask(one, "/healthz", scheme="http").status, ask(one, "/", host="evil.example").status) == (200, 400)

    def forget(port, name, client):
        return ask(port, "/account/forgotten/", {"email": f"{name}@example.org"}, client).status

    assert forget(one, "ines", "192.0.2.1") == 302
    message = provider.next()
    assert message["From"] == f"eatery@{HOST}"
    assert message.links[0].startswith(f"https://{HOST}/account/reset/")
    # The visitor makes up the first hop, and the proxy appends the true one.
    answers = [forget(ports[n % 2], f"guess{n}", f"198.51.100.{n}, 192.0.2.2") for n in range(22)]
    assert answers == [302] * 20 + [429] * 2
    assert forget(other, "rui", "192.0.2.3") == 302
