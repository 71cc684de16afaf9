import pytest
from django.core.exceptions import ImproperlyConfigured

from eatery_site.proxies import behind, proxies_from


def seen(setting, peer, hops, scheme="https"):
    given = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": hops, "HTTP_X_FORWARDED_PROTO": scheme}
    site = behind(proxies_from(setting), lambda environ, _: (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]))
    return site(given | {"wsgi.url_scheme": "http"}, None)


@pytest.mark.parametrize("setting", ["", "10.0.0.1"])
def test_a_stranger_is_not_believed(setting):
    assert seen(setting, "192.0.2.9", "198.51.100.1, 10.0.0.1") == ("192.0.2.9", "http")


@pytest.mark.parametrize(
    ("hops", "client"),
    [
        ("192.0.2.9", "192.0.2.9"),
        ("198.51.100.1, 192.0.2.9", "192.0.2.9"),
        ("198.51.100.1, 192.0.2.9, 10.0.0.7", "192.0.2.9"),
        ("10.0.0.8, 192.0.2.9", "192.0.2.9"),
        ("192.0.2.9:4711", "192.0.2.9"),
        ("::ffff:192.0.2.9", "192.0.2.9"),
        ("[2001:db8::1]:4711", "2001:db8::1"),
        ("2001:db8::1", "2001:db8::1"),
        ("198.51.100.1, unknown", "10.0.0.1"),
        ("", "10.0.0.1"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_no_proxy(hops, client):
    assert seen("::1, 10.0.0.0/24", "::ffff:10.0.0.1", hops) == (client, "https")


def test_only_the_proxys_own_word_on_the_scheme_counts():
    assert [seen("::1", "::1", "", scheme)[1] for scheme in ("https, http", "javascript", "")] == ["http"] * 3


def test_a_wrong_setting_is_named():
    with pytest.raises(ImproperlyConfigured, match=r"EATERY_PROXY.*'nginx'"):
        proxies_from("10.0.0.1, nginx")
