from playwright.sync_api import expect

from tests import known_readings


def test_the_docs_run_a_request_under_the_sites_policy(page, check, console_errors):
    known_readings.restaurant("The Quay", city="Lisbon")
    page.goto("/method/")
    with page.expect_response("**/api/v1/docs/") as docs:
        page.get_by_role("link", name="API", exact=True).click()
    assert "unsafe" not in docs.value.headers["content-security-policy"]
    cities = page.locator("#operations-Lists-listCities")
    cities.wait_for()
    check(page)
    cities.locator(".opblock-summary-control").click()
    cities.get_by_role("button", name="Try it out").click()
    cities.get_by_role("button", name="Execute").click()
    expect(cities.locator(".live-responses-table")).to_contain_text('"Lisbon"', timeout=20_000)
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    assert console_errors == []
