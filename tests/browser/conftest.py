"""Real Chromium against the live site. A test that takes `page` runs at a phone's width and at a desktop's."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

SCREENS = {"phone": {"width": 375, "height": 740}, "desktop": {"width": 1280, "height": 800}}
TRANSITIONS_END = "Promise.allSettled(document.getAnimations().filter(a => a.transitionProperty).map(a => a.finished))"


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    # Playwright keeps an event loop running in this thread, which Django takes for a sign of async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    """What the browser has complained of. Chromium logs a 4xx page here too: a test that expects one clears it."""
    return []


@pytest.fixture
def open_page(browser, live_server, transactional_db, console_errors):
    """Open a page with Playwright's context options, such as `java_script_enabled=False`."""
    contexts = []

    def open_page(screen="phone", **options):
        contexts.append(context := browser.new_context(base_url=live_server.url, viewport=SCREENS[screen], **options))
        context.set_default_timeout(20_000)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert console_errors == []


@pytest.fixture(params=[("phone", "light"), ("desktop", "dark")], ids="-".join)
def page(request, open_page):
    """One width in each colour scheme, so that two runs check the contrast of both."""
    screen, scheme = request.param
    return open_page(screen, color_scheme=scheme)


@pytest.fixture
def check(console_errors):
    """`check(page)` fails on any console error so far, sideways scroll, or serious axe-core finding."""

    def check(page):
        page.wait_for_load_state()
        # Text that is still fading in has too little contrast.
        page.evaluate(TRANSITIONS_END)
        assert console_errors == []
        overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
        assert overflow <= 0, f"{page.url} scrolls sideways by {overflow}px"
        # Preloading fetches stylesheets by script, which the site's own policy may refuse.
        found = Axe().run(page, options={"resultTypes": ["violations", "incomplete"], "preload": False}).response
        serious = [
            (finding["id"], node["html"], node["failureSummary"])
            for finding in found["violations"]
            if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"]
        ]
        # Text in the very colour of its background might be hidden on purpose, so axe only calls it uncertain.
        uncertain = (node for finding in found["incomplete"] for node in finding["nodes"])
        serious += [("invisible", node["html"]) for node in uncertain if "equalRatio" in str(node["any"])]
        assert serious == [], page.url

    return check
