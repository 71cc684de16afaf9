import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from ratings.models import User
from tests.teaching import curry_house, finish, label_aquariums, right_mark, wonder_about_robots


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def wait_for_the_worker(page):
    """The page follows the job by itself."""
    expect(page.get_by_text("waiting for a worker").first).to_be_visible()
    finish()
    expect(page.locator("#learning[hx-get]")).to_have_count(0, timeout=20_000)


@pytest.fixture
def sign_in(client, live_server):
    def sign_in(page):
        admin = User.objects.create(username="ada")
        admin.groups.add(Group.objects.get(name="Admin"))
        client.force_login(admin)
        page.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])
        page.goto("/admin/")
        return page

    return sign_in


def test_an_admin_retrains_sees_before_and_after_and_rolls_back(open_page, sign_in, check):
    page = sign_in(open_page("desktop"))
    label_aquariums()
    page.get_by_role("link", name="Retraining").click()
    press(page, "Retrain the reader")
    wait_for_the_worker(page)
    expect(page.get_by_text("Live: the reader retrained on")).to_be_visible()
    before, after = page.get_by_role("row", name="Aspect and sign F1").first.get_by_role("cell").all_inner_texts()
    assert float(before) < 0.3 < 0.8 < float(after)
    check(page)
    press(page, "Roll back the reader")
    expect(page.get_by_text("Live: the shipped reader")).to_be_visible()


def test_a_new_aspect_is_taught_and_rated_the_same_day(open_page, sign_in, check):
    page = sign_in(open_page("phone", color_scheme="dark"))
    place = curry_house()
    page.goto("/admin/taxonomy/aspects/spiciness/")
    page.get_by_role("link", name="Teach the site to find it").click()
    page.get_by_label("Words").fill("spicy, hot")
    press(page, "Find sentences")
    for _ in range(2):
        wait_for_the_worker(page)
        for proposal in page.locator(".proposal:visible").all():
            proposal.get_by_label(right_mark(proposal.locator("legend").inner_text()).label, exact=True).check()
        press(page, "Save and see more")
    wait_for_the_worker(page)
    expect(page.get_by_text("its precision is likely between")).to_be_visible()
    check(page)
    press(page, "Switch it on")
    expect(page.get_by_role("button", name="Switch it off")).to_be_visible()
    finish()
    page.goto(f"/restaurants/{place.slug}/aspects/spiciness/")
    expect(page.locator("blockquote").first).to_contain_text("spicy")
    assert "spiciness" in page.request.get(f"/api/v1/restaurants/{place.slug}/aspects/").text()
    page.goto("/restaurants/?sort=spiciness")
    expect(page.get_by_role("link", name=place.name).first).to_be_visible()


def test_suggestions_are_dismissed_or_accepted_and_taught(open_page, sign_in, check):
    page = sign_in(open_page("desktop"))
    wonder_about_robots()
    page.get_by_role("link", name="Suggested aspects").click()
    press(page, "Look through the reviews")
    wait_for_the_worker(page)
    expect(page.get_by_role("region", name="Robot")).to_contain_text("6 reviews")
    check(page)
    press(page, "Dismiss Karaoke")
    expect(page.get_by_role("region", name="Karaoke")).to_have_count(0)
    page.get_by_role("link", name="Accept Robot").click()
    page.get_by_label("Name").fill("Robot waiters")
    press(page, "Add the aspect")
    wait_for_the_worker(page)
    expect(page.get_by_role("heading", name="Do these speak of Robot waiters?")).to_be_visible()
