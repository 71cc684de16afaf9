import pytest
from django.core.exceptions import ImproperlyConfigured

from eatery_site.environment import positive_number, public_url


@pytest.mark.parametrize(("given", "number"), [("", 2), ("0.5", 0.5), (" 3 ", 3)])
def test_a_number_is_read_or_has_its_default(monkeypatch, given, number):
    monkeypatch.setenv("EATERY_HALF_LIFE_YEARS", given)
    assert positive_number("EATERY_HALF_LIFE_YEARS", 2) == number


@pytest.mark.parametrize("given", ["0", "-1", "two", "1,5", "nan", "inf"])
def test_a_wrong_number_is_refused_by_the_variables_name(monkeypatch, given):
    monkeypatch.setenv("EATERY_HALF_LIFE_YEARS", given)
    with pytest.raises(ImproperlyConfigured, match="EATERY_HALF_LIFE_YEARS must be a number above 0"):
        positive_number("EATERY_HALF_LIFE_YEARS", 2)


@pytest.mark.parametrize(
    ("given", "url"),
    [("", ""), ("HTTPS://Eat.Example.org/", "https://eat.example.org"), ("http://[::1]:8000", "http://[::1]:8000")],
)
def test_the_public_address_is_written_as_browsers_send_it(monkeypatch, given, url):
    monkeypatch.setenv("EATERY_URL", given)
    assert public_url() == url


@pytest.mark.parametrize("given", ["eat.example.org", "https://example.org/eat", "https://example.org:x", "https://"])
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("EATERY_URL", given)
    with pytest.raises(ImproperlyConfigured, match="EATERY_URL must look like"):
        public_url()
