"""An admin's day. Each journey runs at one width, and the test does the worker's part."""

import pytest
from playwright.sync_api import expect

from ratings.admin.joining import first_admin_path
from ratings.models import AspectRating, Dish, Pending, Restaurant, Review
from ratings.models.queue import MOST_ATTEMPTS
from ratings.pipeline import diners, pulse, queue, stages
from tests import known_readings as known
from tests.admin.conftest import desk, lido  # noqa: F401
from tests.written_files import as_csv

pytestmark = pytest.mark.usefixtures("transactional_db", "lido")


@pytest.fixture
def open_desk(open_page, live_server, desk):  # noqa: F811
    def open_desk(task, screen="phone", **options):
        page = open_page(screen, **options)
        page.context.add_cookies(
            [{"name": "sessionid", "value": desk.cookies["sessionid"].value, "url": live_server.url}]
        )
        page.goto("/admin/")
        follow(page, task)
        return page

    return open_desk


def follow(page, name):
    with page.expect_navigation():
        page.locator("main").get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def says(page, words):
    expect(page.locator("main")).to_contain_text(words, timeout=20_000)


def test_an_aspect_is_dragged_previewed_moved_and_moved_back(open_desk, check):
    page = open_desk("Aspects", "desktop", color_scheme="dark")
    check(page)
    page.locator("[data-slug=food]").drag_to(page.locator("[data-slug=taste]"))
    says(page, "That would make a cycle")
    follow(page, "Back to the tree")
    page.locator("[data-slug=taste]").drag_to(page.locator("[data-slug=drinks]"))
    says(page, "“Taste” moves from “Dishes” to “Drinks”")
    press(page, "Make the change")
    says(page, "2 restaurants to go")
    known.rate()
    assert AspectRating.objects.get(restaurant__name="Lido", aspect="drinks").reviews == 7
    expect(page.locator("#rating")).to_be_empty(timeout=20_000)
    follow(page, "Undo it")
    press(page, "Make the change")
    expect(page.locator("li:has(> [data-slug=dish]) [data-slug=taste]")).to_be_visible()


def test_an_aspect_is_merged_by_keyboard_with_no_scripts_and_its_link_lives_on(open_desk):
    page = open_desk("Aspects", java_script_enabled=False)
    follow(page, "Speed")
    says(page, "the speed was worth")
    page.get_by_label("Merge it into").focus()
    page.keyboard.type("Getting")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    press(page, "Make the change")
    says(page, "speed counts at Getting a table")
    page.goto("/restaurants/lido/aspects/speed/")
    expect(page).to_have_url("/restaurants/lido/aspects/seating/")


def test_weights_answer_as_they_are_chosen_and_contradictions_are_refused(open_desk, check):
    page = open_desk("Weights")
    follow(page, "Restaurant")
    page.get_by_label("By my judgements").check()
    page.get_by_label("Food or Service?").select_option("9")
    page.get_by_label("Food or Ambience?").select_option("1/9")
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("contradict each other", timeout=20_000)
    check(page)
    press(page, "Save these weights")
    says(page, "Not saved")
    page.get_by_label("Food or Ambience?").select_option("1")
    page.get_by_label("Food or Service?").select_option("1/4")
    expect(outcome.get_by_role("row", name="1. Tasca")).to_contain_text("up 1", timeout=20_000)
    press(page, "Save these weights")
    known.rate()
    assert AspectRating.objects.filter(aspect="restaurant").best_first()[0].restaurant.name == "Tasca"
    page.goto("/admin/occasions/")
    follow(page, "A date")
    page.get_by_label("Parking").fill("4")
    press(page, "Save")
    says(page, "Parking 4")


def test_a_menu_is_edited_dishes_are_tidied_and_a_duplicate_is_merged(open_desk, check):
    page = open_desk("Restaurants, menus and dishes")
    follow(page, "Lido")
    follow(page, "Menu")
    follow(page, "Gyoza")
    page.get_by_label("Price").fill("6.50")
    press(page, "Save")
    says(page, "€6.50")
    follow(page, "Dishes")
    follow(page, "Potstickers")
    page.get_by_label("It is the same dish as").select_option(label="Gyoza")
    press(page, "Merge")
    says(page, "Merged from the menu")
    follow(page, "Lido")
    follow(page, "Tiramisu")
    check(page)
    press(page, "Put it on the menu")
    known.rate()
    assert set(Dish.objects.filter(restaurant__name="Lido", on_menu=True).values_list("name", flat=True)) == {
        *("Tonkotsu Ramen", "Gyoza", "Tiramisu")
    }
    follow(page, "Lido")
    follow(page, "Duplicates")
    page.get_by_role("searchbox").fill("tasca")
    press(page, "Search")
    follow(page, "Merge Tasca")
    press(page, "Merge them")
    page.get_by_label("It has closed").check()
    press(page, "Save")
    assert (Restaurant.objects.get().closed, Restaurant.objects.get().reviews.count()) == (True, 19)
    page.goto("/admin/categories/ramen/")
    page.get_by_label("Name", exact=True).fill("Rāmen")
    press(page, "Rename")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rāmen")


def test_a_file_is_uploaded_mended_imported_and_taken_back(open_desk, check):
    def work():
        says(page, "it carries on")
        assert stages.UPLOAD.step()

    rows = [{"Meinung": f"A good soup, number {n}.", "stars": stars} for n, stars in enumerate([5, 4, "many"])]
    page = open_desk("Imports")
    page.locator("[type=file]").set_input_files(
        {"name": "notes.csv", "mimeType": "text/csv", "buffer": as_csv(rows).encode()}
    )
    press(page, "Upload and check")
    work()
    says(page, "0 rows can be imported")
    page.get_by_label("Review text").select_option(label="Meinung")
    page.get_by_label("The restaurant’s name").fill("Adega")
    page.get_by_label("The city").fill("Porto")
    press(page, "Check again")
    work()
    says(page, "1 new restaurant: Adega (Porto)")
    check(page)
    press(page, "Import 2 rows")
    work()
    says(page, "2 reviews to read")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the skipped rows").click()
    assert "number 2" in download.value.path().read_text(encoding="utf-8-sig")
    follow(page, "Undo this import")
    press(page, "Undo the import")
    work()
    says(page, "The import is undone")
    assert not Restaurant.objects.filter(name="Adega").exists()


def test_failures_are_retried_and_flags_are_dealt_with(open_desk, check):
    place = Restaurant.objects.get(name="Lido")
    diners.flag_review(rant := known.review(place, "Maria was awful."), "It names me", None)
    queue.enqueue([(rant.pk, place.pk)])
    Pending.objects.update(attempts=MOST_ATTEMPTS, error="MemoryError()")
    page = open_desk("Background work", "desktop")
    says(page, "No worker is alive")
    says(page, "MemoryError()")
    check(page)
    press(page, "Try them all again")
    pulse.beat()
    says(page, "1 worker is alive")
    assert Pending.objects.claimable().exists()
    page.goto("/admin/flags/")
    says(page, "It names me")
    follow(page, "Read it all, or hide a name")
    page.get_by_label("Name", exact=True).fill("Maria")
    press(page, "Hide the name")
    follow(page, "Flags")
    says(page, "█████ was awful.")
    press(page, "Hide the review")
    says(page, "Nothing is waiting")
    assert Review.objects.get(pk=rant.pk).hidden


def test_on_a_private_site_the_first_admin_lets_in_an_editor_who_sees_only_their_own_work(open_page, check, settings):
    def choose_a_password(page, button):
        for field in page.locator("[type=password]").all():
            field.fill("a long way home")
        press(page, button)

    settings.PRIVATE = True
    page = open_page()
    page.goto("/restaurants/lido/")
    says(page, "This site is private")
    page.goto(first_admin_path())
    page.get_by_label("Username").fill("ann")
    choose_a_password(page, "Make my account")
    check(page)
    follow(page, "People")
    follow(page, "Add a person")
    page.get_by_label("Username").fill("tess")
    page.get_by_label("Taxonomy editor").check()
    press(page, "Save")
    editor = open_page()
    editor.goto(page.get_by_label("The link").input_value())
    choose_a_password(editor, "Save")
    follow(editor, "Run the site")
    expect(editor.locator("main h2")).to_have_text(["Shape the ratings"])
