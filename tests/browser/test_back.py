"""The browser's Back closes what is open, and no closed dialog stays in the history."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import sign_in
from tests.browser.playing import press, sit
from tests.browser.rest_player import BOT, ME, OPEN


def back(page):
    page.evaluate("history.back()")


def dialogs_are(page, count):
    """Waits until that many are open, and the history has followed."""
    expect(page.locator("dialog[open]")).to_have_count(count)
    page.wait_for_function("(count) => history.state.depth === count", arg=count)


def test_back_closes_a_question_and_then_leaves_the_page(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/")
    page.get_by_role("link", name="Settings").tap()
    press(page, "Recovery key")
    dialogs_are(page, 1)
    back(page)
    dialogs_are(page, 0)
    expect(page).to_have_url(re.compile("/settings$"))

    press(page, "Recovery key")
    press(page, "Make a key")
    expect(page.locator(".recovery-key")).to_be_visible()
    dialogs_are(page, 1)
    page.reload()
    dialogs_are(page, 0)
    back(page)
    expect(page.get_by_role("button", name="Play now")).to_be_visible()


def test_nested_dialogs_close_one_by_one_or_all_at_once(phone, ada, bo):
    game_id = ada.create(ME, OPEN, BOT)
    bo.join(game_id)
    page = sit(phone(), ada, game_id)
    page.locator(".seats-row", has_text="Bo").first.tap()
    press(page, "Remove the player")
    dialogs_are(page, 2)
    back(page)
    dialogs_are(page, 1)
    assert ada.game(game_id)["seats"][1]["name"] == "Bo"
    press(page, "Remove the player")
    press(page, "Remove")
    dialogs_are(page, 0)
    assert ada.game(game_id)["removed"]
    page.go_back()
    expect(page).to_have_url(re.compile("/healthz$"))


def test_a_page_reached_from_a_sheet_leads_back_to_the_page_under_it(phone, ada):
    game_id = ada.create(ME, OPEN, BOT)
    page = phone()
    page.goto("/")
    press(page, "Join a game")
    page.get_by_role("dialog").get_by_role("textbox").fill(game_id)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    expect(page).to_have_url(re.compile(f"/g/{game_id}$"))
    back(page)
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    dialogs_are(page, 0)
    page.evaluate("history.forward()")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()

    page.goto(f"/g/{game_id}#seat=AAAA-BBBB")
    dialogs_are(page, 1)
    back(page)
    dialogs_are(page, 0)
    expect(page).to_have_url(re.compile(f"/g/{game_id}$"))
