"""The check that every journey relies on must be able to fail."""

import pytest


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        ("document.querySelector('main').style.minWidth = '900px'", "scrolls sideways"),
        ("document.querySelector('main').append(document.createElement('button'))", "button-name"),
        ("document.querySelector('h1').style.color = 'var(--paper)'", "invisible"),
        ("console.error('burnt')", "burnt"),
    ],
)
def test_the_check_fails_on_a_spoilt_page(open_page, check, console_errors, spoil, complaint):
    page = open_page()
    page.goto("/method/")
    page.evaluate(spoil)
    with pytest.raises(AssertionError, match=complaint):
        check(page)
    console_errors.clear()
