from playwright.sync_api import expect

RAMEN = ["yuzuriha-ramen-san-francisco", "tumbleweed-tonkotsu-austin", "kogarashi-noodle-bar-chicago"]


def test_from_a_city_to_the_sentences_behind_its_best_dish(page, check, demo):
    page.goto("/trends/")
    check(page)
    page.locator(".town", has_text="Austin").click()
    expect(page.get_by_role("heading", name="What to eat here")).to_be_visible()
    page.get_by_text("Table", exact=True).first.click()
    expect(page.get_by_role("columnheader", name="Likely range")).to_be_visible()
    check(page)
    page.locator(".dots a").first.click()
    page.wait_for_url("**/trends/behind/*")
    check(page)
    page.locator(".contributions a").first.click()
    expect(page.locator("#sentences blockquote").first).to_be_visible()


def test_an_aspect_over_time_down_to_one_years_sentences(page, check, demo):
    page.goto("/trends/over-time/")
    page.get_by_role("combobox", name="About").select_option("service")
    page.get_by_role("combobox", name="City").select_option("seattle")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name="Service, year by year")).to_be_visible()
    check(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Seattle,false,2026," in download.value.path().read_text()
    page.locator(".timeline a").last.click()
    page.locator(".contributions a").first.click()
    expect(page.get_by_role("heading", name="from 1 Jan 2026 to 31 Dec 2026")).to_be_visible()
    check(page)


def test_an_owner_gathers_branches_and_sees_what_changed(page, check, demo):
    page.goto("/compare/?" + "&".join(f"r={slug}" for slug in RAMEN))
    for name in ("Brannock", "Armadillo", "Cinder"):
        page.get_by_label("Add a restaurant").fill(name)
        page.get_by_role("link", name=f"Add {name}").click()
        expect(page.get_by_role("link", name=f"Remove {name}")).to_be_visible()
    check(page)
    page.get_by_role("link", name="What changed").click()
    expect(page.get_by_role("heading", name="New complaints")).to_have_count(6)
    check(page)


def test_comparing_needs_no_javascript(open_page, demo):
    page = open_page(java_script_enabled=False)
    page.goto(f"/restaurants/{RAMEN[0]}/")
    page.get_by_role("main").get_by_role("link", name="Compare", exact=True).click()
    page.get_by_label("Add a restaurant").fill("tumblewed")
    page.get_by_role("button", name="Find").click()
    page.wait_for_url("**add=tumblewed")
    page.get_by_role("link", name="Add Tumbleweed").click()
    page.get_by_role("link", name="What changed").click()
    page.get_by_label("Since").fill("2025-06-15")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**since=2025-06-15")
    page.get_by_role("link", name="Remove Yuzuriha").click()
    page.wait_for_url(f"**/compare/?r={RAMEN[1]}&since=2025-06-15")
