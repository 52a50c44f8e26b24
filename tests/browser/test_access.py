"""axe and the layout check, on the screens around a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, axe_faults, layout_faults
from tests.browser.chromium import sign_in
from tests.browser.playing import begin, position, press, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer

LONGEST_NAME = "Wolfeschlegelsteinhausenbergerdo"


def unfold(page):
    expect(page.locator("details").first).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def home(page, me, other):
    page.goto("/")
    yield "Play now"
    begin(me, ME, OPEN, guests=[other], position=position("peru:3", "brazil:3", rest=3))
    other.join(me.create(ME, OPEN, OPEN, BOT, BOT, BOT))
    sign_in(page, me)
    yield "Under way"
    press(page, "Join a game")
    yield "Open the game"


def new_game(page, me, other):
    page.goto("/new")
    page.get_by_label("Capitals").check()
    press(page, "Add a bot")
    page.get_by_label("Blue: who plays").select_option("here")
    page.get_by_label("Clock").select_option("86400")
    unfold(page)
    yield "Short game"


def lobby(page, me, other):
    game_id = me.create(ME, OPEN, OPEN, BOT)
    other.join(game_id)
    sit(page, me, game_id)
    yield "Your table"
    page.locator(".seats-row").first.tap()
    yield "Give up this seat"
    page.keyboard.press("Escape")
    page.locator(".seats-open").tap()
    yield "Give it to a bot"
    page.keyboard.press("Escape")
    press(page, "Change the rules")
    yield "Round limit"
    page.goto(f"/g/{other.create(ME, OPEN, BOT)}")
    yield "Take a seat"


def settings(page, me, other):
    sign_in(page, other).goto("/settings")
    yield "Unnamed device"
    press(page, "Add another device")
    yield "Works once"
    page.keyboard.press("Escape")
    press(page, "Recovery key")
    press(page, "Make a key")
    yield "It is shown only now"
    page.keyboard.press("Escape")
    press(page, "Enter a code")
    yield "Bring my games here"


def learning(page, me, other):
    page.goto("/learn")
    unfold(page)
    yield "Fair dice"
    page.goto("/nowhere")
    yield "Off the map"


@pytest.mark.parametrize("tour", [home, new_game, lobby, settings, learning])
def test_every_screen_passes_axe_and_fits(phone, stack, ada, tour):
    """Each tour yields a text of each screen."""
    page = phone()
    for text in tour(page, ada, RestPlayer(stack.url, LONGEST_NAME)):
        expect(page.get_by_text(text).first).to_be_visible()
        audit(page)


def test_the_checks_catch_a_broken_page(browser):
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        page.set_content("""
            <p style="width: 40px; overflow: hidden">Unbreakable</p>
            <p style="width: 500px; text-align: right">Far</p>
            <p>Under</p><p style="margin-top: -34px">Over</p>
            <button style="width: 20px; height: 20px"></button>
        """)
        kinds = {fault.partition(":")[0] for fault in layout_faults(page) + axe_faults(page)}
    assert kinds >= {"cut off", "off screen", "overlap", "under 44 px", "button-name"}
