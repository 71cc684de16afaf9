"""The pages on which scripts of ours build elements, with markup in every name."""

from playwright.sync_api import expect

from tests.whole_site.documents import Document
from tests.whole_site.scene import Scene, marked
from tests.whole_site.walk import routes

LOOSE = """[...document.querySelectorAll("*")]
    .flatMap(element => [element.localName, ...element.getAttributeNames()]).filter(name => name.startsWith("x-"))"""


def test_scripts_put_names_and_reviews_into_the_page_as_text(open_page, live_server):
    scene, page = Scene(), open_page("desktop")

    def open_as(role, address):
        cookies = scene.visitors[role].cookies.items()
        page.context.add_cookies([{"name": name, "value": value, "url": live_server.url} for name, value in cookies])
        page.goto(address)

    scripted = []
    for route in (route for route in routes() if not route.startswith(("api/", "photos/"))):
        for role, response in zip(scene.insiders(route), scene.views_of(route, scene.address(route)), strict=True):
            if any(script.startswith("/static/eatery/") for script in Document(response.body.decode()).scripts):
                open_as(role, scene.address(route))
                assert page.evaluate(LOOSE) == [], route
                scripted.append(route)
    assert {"", "restaurants/", "annotate/task/", "annotate/review/<pk>/", "admin/taxonomy/"} <= set(scripted)

    open_as("diner", "/restaurants/")
    page.locator("summary", has_text="Map").click()
    page.locator(".pin").first.click()
    expect(page.locator(".leaflet-popup-content")).to_contain_text(marked("restaurant"))
    expect(page.locator(".leaflet-popup-content")).to_contain_text(marked("address"))
    page.locator("#q").fill("x-restaurant")
    expect(page.get_by_role("option").filter(has_text=marked("restaurant")).first).to_be_visible()
    assert page.evaluate(LOOSE) == []
