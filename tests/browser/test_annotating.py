from playwright.sync_api import expect

from annotation.crowd.questions import practice
from annotation.models import Annotator, Invitation
from ratings.models import Label, LinkPin
from tests import known_readings as known
from tests.annotation.scenes import MENU, campaign, catch_up
from tests.known_readings import Says


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, name, *, reviewer=False, practised=True):
    page.goto(Invitation.objects.create(note=name, reviewer=reviewer).get_absolute_url())
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill("a long password")
    page.get_by_label("Password confirmation").fill("a long password")
    press(page, "Make my account and join")
    expect(page.get_by_role("heading", name=f"Welcome, {name}")).to_be_visible()
    if practised:
        Annotator.objects.filter(user__username=name).update(practised=True)
        page.reload()


def practise(page):
    press(page, "Start the practice")
    for question in practice():
        if question.prompt.mention:
            page.get_by_label("Not a dish").check()
        press(page, {"verify": "Yes", "mark": "No opinion here", "dish": "Send"}[question.prompt.kind])
        expect(page.get_by_text(question.lesson)).to_be_visible()
        page.get_by_role("link", name="Next").click()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def start_by_keyboard(page, heading):
    page.get_by_role("button", name="Start a batch").press("Enter")
    expect(page.get_by_role("heading", name=heading)).to_be_focused()
    page.wait_for_load_state()


def test_two_annotators_and_a_reviewer_go_from_invitation_to_a_changed_rating(open_page, check):
    place = known.restaurant("Forno", menu=MENU)
    known.votes(place, "portion", [4, 4])
    known.review(place, "The 🍕😍 garlic pizza was tiny.", Says("portion", 5, "tiny", "garlic pizza", 0.4))
    known.rate()
    campaign("verify", tasks_per_restaurant=1)
    ann, bob, rita = open_page(has_touch=True), open_page("desktop"), open_page("desktop", color_scheme="dark")
    score = rita.get_by_role("link", name="Portions 3 reviews").locator(".score b")
    rita.goto("/restaurants/forno/")
    expect(score).to_have_text("3.8")

    join(ann, "ann", practised=False)
    practise(ann)
    press(ann, "Start a batch")
    press(ann, "No, mend it")
    press(ann, "Remove")
    for word in ("garlic", "pizza"):
        ann.get_by_role("button", name=word).tap()
    ann.get_by_label("Judging words").tap()
    ann.get_by_role("button", name="tiny").tap()
    expect(ann.locator("#target")).to_have_text("garlic pizza")
    press(ann, "Send")
    expect(ann.get_by_role("alert")).to_have_text("Choose an aspect.")
    ann.get_by_label("It is a dish").tap()
    ann.get_by_label("Search the aspects").fill("size")
    ann.get_by_label("Portions").tap()
    ann.get_by_label("Very bad").tap()
    check(ann)
    press(ann, "Send")
    expect(ann.get_by_text("Thank you for 1 answer")).to_be_visible()

    join(bob, "bob")
    start_by_keyboard(bob, "Is this right?")
    keys(bob, "Tab", "Enter")
    expect(bob.get_by_text("Thank you for 1 answer")).to_be_visible()
    assert not Label.objects.exists()

    join(rita, "rita", reviewer=True)
    rita.get_by_role("link", name="1 task is waiting").click()
    rita.get_by_role("link", name="garlic pizza was tiny").click()
    check(rita)
    rita.locator(".candidate", has_text="Very bad").get_by_role("button").click()
    expect(rita.get_by_text("Nothing is waiting")).to_be_visible()
    rita.set_viewport_size(ann.viewport_size)
    rita.goto("/annotate/agreement/")
    check(rita)
    catch_up()

    # The votes were 4, 4 and 5, and are 4, 4 and 1. Each score adds an imaginary 2 and 4.
    rita.goto("/restaurants/forno/")
    expect(score).to_have_text("3.0")
    rita.goto("/restaurants/forno/aspects/portion/")
    expect(rita.locator(".quote", has_text="Checked by people").locator("mark.bad")).to_have_text("tiny")
    ann.get_by_role("link", name="See what you changed").click()
    expect(ann.get_by_text("scored 3.80 before, and scores 3.00 now")).to_be_visible()


def test_marking_overlapping_opinions_and_choosing_a_dish_need_only_a_keyboard(open_page, check):
    place = known.restaurant("Forno", menu=MENU)
    known.review(place, "🍕 Pizza crisp but tiny", Says("portion", 5, "tiny", "Pizza"))
    known.rate()
    campaign("mark")
    page = open_page("desktop")
    join(page, "rita", reviewer=True)
    start_by_keyboard(page, "Mark the opinions")
    keys(page, "Tab", "ArrowRight", "Space", "j", "ArrowRight", "Space", "Tab", "Tab", "Space", "Tab")
    page.keyboard.type("texture")
    keys(page, "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    keys(page, *["Shift+Tab"] * 4, "ArrowLeft", "Space", "j", "End", "Space", "Tab", "Tab", "Space", "Tab")
    page.keyboard.type("port")
    keys(page, "Enter", "ArrowRight", "Enter", "Enter")
    expect(page.get_by_text("Thank you for 1 answer")).to_be_visible()
    pizza = {"target": [2, 7], "dish": True, "implicit": True}
    assert Label.objects.get().opinions == [
        pizza | {"opinion": [8, 13], "aspect": "cooking", "sentiment": 4},
        pizza | {"opinion": [18, 22], "aspect": "portion", "sentiment": 2},
    ]

    catch_up()
    campaign("dish")
    page.goto("/annotate/")
    start_by_keyboard(page, "Which dish?")
    expect(page.get_by_label("Tiramisu")).to_be_hidden()
    check(page)
    keys(page, "Tab")
    page.keyboard.type("tira")
    keys(page, "Enter", "ArrowRight", "Enter")
    expect(page.get_by_text("Thank you for 1 answer")).to_be_visible()
    assert LinkPin.objects.get().dish.name == "Tiramisu"
