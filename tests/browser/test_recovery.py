from playwright.sync_api import expect


def test_a_diner_confirms_an_address_forgets_the_password_and_gets_back_in(
    open_page, check, mailbox, live_server, settings
):
    settings.PUBLIC_URL = live_server.url
    page = open_page()
    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill("ines")
    page.get_by_label("Password", exact=True).fill("a long password")
    page.get_by_label("Password confirmation").fill("a long password")
    page.get_by_label("Email").fill("ines@example.org")
    page.get_by_role("button", name="Make my account").click()
    page.goto(*mailbox.next().links)
    page.get_by_role("button", name="It is my address").click()
    page.get_by_role("button", name="Sign out").click()

    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    check(page)
    page.get_by_label("Email").fill("ines@example.org")
    page.get_by_role("button", name="Send me a link").click()
    expect(page.get_by_text("a link is on its way")).to_be_visible()
    page.goto(*mailbox.next().links)
    check(page)
    page.get_by_label("New password", exact=True).fill("a long way home")
    page.get_by_label("New password confirmation").fill("a long way home")
    page.get_by_role("button", name="Change it").click()
    expect(page.get_by_role("heading", name="ines")).to_be_visible()
