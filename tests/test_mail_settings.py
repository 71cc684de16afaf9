import pytest
from django.core.exceptions import ImproperlyConfigured

from eatery_site.mail_settings import Mail, mail_from

SITE = "https://eat.example.org"


@pytest.mark.parametrize(
    ("setting", "mail"),
    [
        ("", None),
        ("smtp://mail", Mail("smtp", "mail", 587, "", "", "eatery@eat.example.org")),
        ("smtps://a@b.org:p%2Fw@mail/?from=a+b@b.org", Mail("smtps", "mail", 465, "a@b.org", "p/w", "a+b@b.org")),
        ("smtp+plain://[::1]:2525?from=Eat <a@b.org>", Mail("smtp+plain", "::1", 2525, "", "", "Eat <a@b.org>")),
    ],
)
def test_one_address_gives_the_server_the_account_and_the_sender(setting, mail):
    assert mail_from(setting, SITE) == mail


@pytest.mark.parametrize(
    "setting",
    ["mail", "imap://a:secret@mail", "smtp://a:secret/x@mail", "smtp://a:secret@mail?tls=0", "smtp://mail?from=me"],
)
def test_a_wrong_setting_is_explained_without_its_password(setting):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        mail_from(setting, SITE)
    assert "secret" not in str(refusal.value)


def test_mail_needs_an_address_for_its_links():
    with pytest.raises(ImproperlyConfigured, match="needs EATERY_URL"):
        mail_from("smtp://mail", "")
