import re

from playwright.sync_api import expect

RAMEN = "/restaurants/yuzuriha-ramen-san-francisco/"
BUDGET = 150_000


def test_the_first_screen_answers_and_its_numbers_open_their_sentences(demo, page, check):
    answers = []
    page.on("response", lambda response: answers.append(response))
    page.goto(RAMEN)
    assert sum(response.request.sizes()["responseBodySize"] for response in answers) < BUDGET
    for part in (".headline", ".answers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check(page)

    page.locator(".tree").get_by_role("link", name=re.compile("^Food")).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Food")
    praise = page.get_by_role("link", name=re.compile("^Praise"))
    praise.click()
    expect(praise).to_have_attribute("aria-current", "true")
    expect(page.locator("#sentences .quote:not(.good)")).to_have_count(0)
    expect(page).to_have_url(re.compile("sign=good"))
    check(page)

    page.go_back()
    page.locator("#sentences figcaption a").first.click()
    expect(page.get_by_role("heading", name="How we read it")).to_be_visible()
    check(page)


def test_reviews_are_filtered_in_place(demo, page, check):
    page.goto(RAMEN + "reviews/")
    everything = page.locator("#found").inner_text()
    page.get_by_label("Words in the reviews").fill("broth")
    expect(page.locator("#found")).not_to_have_text(everything)
    page.get_by_label("With", exact=True).select_option("Praise")
    expect(page).to_have_url(re.compile("q=broth.*sign=good"))
    expect(page.locator("#list mark.found").first).to_have_text("broth", ignore_case=True)
    expect(page.locator("#list mark.bad")).to_have_count(0)
    check(page)


def test_from_a_craving_to_the_best_bowl_in_town(demo, page, check):
    page.goto("/dishes/")
    page.get_by_label("City").select_option("San Francisco")
    page.get_by_role("searchbox").fill("ramne")
    expect(page.locator(".kinds .name")).to_have_text(["Ramen"])
    check(page)
    page.locator(".kinds a").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The best ramen in San Francisco")
    check(page)
    page.locator(".ranking .bowls a").first.click()
    expect(page.locator(".page-head .price")).to_contain_text("$")
    check(page)
    page.locator(".page-head .facts a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The menu, rated")
    check(page)


def test_the_method_and_error_pages(page, check, console_errors):
    page.goto("/method/")
    check(page)
    assert page.goto("/dishes/?page=" + "x" * 300).status == 400
    console_errors.remove("Failed to load resource: the server responded with a status of 400 (Bad Request)")
    check(page)


def test_reviews_are_filtered_without_javascript(demo, open_page):
    page = open_page(java_script_enabled=False)
    page.goto(RAMEN)
    page.get_by_role("link", name="More filters").click()
    page.get_by_role("combobox", name="About").select_option("service")
    page.get_by_role("button", name="Show").click()
    assert "aspect=service" in page.url
    assert page.locator("#list .review").count() > 0
    assert "taste" not in " ".join(page.locator("#list .gist").all_inner_texts())
