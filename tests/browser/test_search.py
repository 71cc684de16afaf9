import re

import pytest
from playwright.sync_api import expect

from eatery_site.map_settings import Map
from tests.search.town import at, restaurant

pytestmark = pytest.mark.usefixtures("transactional_db", "town")


def listed(page):
    return page.locator(".match h2 a")


def unfold(page, name):
    panel = page.locator("details", has=page.locator("summary", has_text=name))
    if panel.get_attribute("open") is None:
        panel.locator("summary").click()


def test_from_the_home_page_to_a_comparison(page, check):
    page.goto("/")
    page.locator("#q").press_sequentially("quiet ramen with parking in san f")
    expect(page.get_by_role("option")).to_have_text([re.compile("parking in San Francisco")])
    check(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(listed(page)).to_have_text(["Hush Noodle"])
    expect(page.locator(".lacking")).to_contain_text("1 place left out for lack of data on parking")

    page.get_by_role("link", name="Remove Good for Quietness").click()
    expect(listed(page)).to_have_text(["Thunder Bowl", "Hush Noodle"])
    page.get_by_label("Compare Thunder Bowl").check()
    page.get_by_label("Compare Hush Noodle").check()
    check(page)
    page.get_by_role("button", name="Compare the ticked places").click()
    expect(page).to_have_url(re.compile(r"/compare/\?r=thunder-bowl&r=hush-noodle$"))


def test_an_occasion_and_sliders_rerank_and_stay_in_the_address(page, check):
    page.goto("/restaurants/?q=ramen")
    unfold(page, "What matters to me")
    page.get_by_role("link", name="A date").click()
    expect(listed(page).first).to_have_text("Hush Noodle")

    unfold(page, "What matters to me")
    page.get_by_role("slider", name="Mood").press("Home")
    page.get_by_role("slider", name="Quietness").press("Home")
    expect(page).to_have_url(re.compile(r"\?dish=ramen&occasion=date&w.mood=0&w.noise=0$"))
    expect(listed(page).first).to_have_text("Thunder Bowl")
    expect(page.get_by_role("slider", name="Quietness")).to_be_focused()
    check(page)
    page.reload()
    expect(listed(page).first).to_have_text("Thunder Bowl")


def test_the_map_works_without_tiles_and_keeps_names_as_text(page, check, live_server):
    restaurant("<img src=x> Grill", says={"food": [5] * 50}, **at("<b>1</b> Pier", "", 37.8, -122.45))
    outside = []
    page.route(lambda url: not url.startswith(live_server.url), lambda route: (outside.append(route), route.abort()))
    page.goto("/restaurants/?city=san-francisco")
    unfold(page, "Map")
    expect(page.locator(".pin")).to_have_count(4)
    page.get_by_title("<img src=x> Grill").click()
    expect(page.locator(".leaflet-popup-content")).to_have_text("<img src=x> Grill<b>1</b> Pier")
    expect(page.locator(".leaflet-popup")).to_have_css("opacity", "1")
    expect(page.get_by_label("Show streets")).not_to_be_checked()

    unfold(page, "Filters")
    page.get_by_label("Inexpensive").check()
    expect(page.locator(".pin")).to_have_count(1)
    expect(page.locator(".leaflet-popup")).to_have_count(0)
    expect(page.locator("#listing")).to_have_css("opacity", "1")
    check(page)
    assert outside == []


def test_streets_from_a_named_host_wait_for_the_diner(open_page, settings, live_server):
    settings.MAP = Map(f"{live_server.url}/static/eatery/icon.svg?{{z}}/{{x}}/{{y}}", "<i>Our</i> map")
    page = open_page()
    page.goto("/restaurants/")
    unfold(page, "Map")
    expect(page.locator(".pin")).to_have_count(3)
    expect(page.locator(".leaflet-tile")).to_have_count(0)
    page.get_by_label("Show streets").check()
    expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
    expect(page.locator(".leaflet-control-attribution")).to_have_text("<i>Our</i> map")


def test_near_me_uses_the_browsers_position(open_page):
    page = open_page(geolocation={"latitude": 37.76012, "longitude": -122.49912}, permissions=["geolocation"])
    page.goto("/restaurants/?q=ramen+near+me")
    page.locator("#summary").get_by_role("button", name="Use my position").click()
    expect(listed(page)).to_have_text(["Three Raves", "Hush Noodle", "Thunder Bowl"])
    expect(page).to_have_url(re.compile(r"at=37.76,-122.499&sort=nearest$"))


def test_searching_and_refining_need_no_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    page.locator("#q").fill("ramn")
    page.get_by_role("button", name="Search").click()
    expect(listed(page)).to_have_count(3)
    unfold(page, "Filters")
    page.get_by_label("Address or postcode").fill("94110")
    page.get_by_role("button", name="Apply filters").click()
    expect(listed(page)).to_have_text(["Hush Noodle"])
    expect(page.locator("#map")).to_be_hidden()
