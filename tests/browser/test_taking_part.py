from playwright.sync_api import expect

from ratings.models import Flag
from ratings.pipeline import work
from tests import known_readings


def test_a_diner_signs_up_writes_a_review_sees_it_read_flags_it_and_deletes_it(page, check):
    known_readings.restaurant("The Quay", menu=["Lasagna"])
    page.goto("/restaurants/the-quay/")
    page.get_by_role("link", name="Write a review").first.click()
    page.get_by_role("link", name="Make an account").click()
    check(page)
    page.get_by_label("Name").fill("ines")
    page.get_by_label("Password", exact=True).fill("a long password")
    page.get_by_label("Password confirmation").fill("a long password")
    page.get_by_role("button", name="Make my account").click()

    page.get_by_label("Your review").fill("The lasagna was delicious.")
    page.get_by_text("Add photos").click()
    check(page)
    page.get_by_role("button", name="Post my review").click()
    expect(page.get_by_text("We are reading it now")).to_be_visible()
    work.finish()
    expect(page.locator(".written mark.good")).to_have_text("delicious", timeout=20_000)
    check(page)

    page.get_by_role("link", name="How we read it").click()
    page.get_by_role("link", name="Misread?").click()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("A person will look at it")).to_be_visible()
    assert Flag.objects.get().quoted == "The lasagna was delicious."

    page.goto("/account/")
    page.get_by_role("link", name="The Quay").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete my review").click()
    expect(page.get_by_text("Your review is deleted")).to_be_visible()


def test_a_visitor_tries_a_text(page, check):
    page.goto("/try/")
    page.get_by_label("A review").fill("😍 The pizza was tiny.")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator(".written mark.bad")).to_have_text("tiny")
    check(page)
