"""A page that the browser translates, and names that run from right to left."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.board import tap
from tests.browser.playing import MY_GAMES, asked, begin, position, sit
from tests.browser.rest_player import ME, OPEN, RestPlayer

TRANSLATOR = Path(__file__).with_name("translator.js")
# Where each of the words starts on the screen, from the left.
PLACES = """(element, words) => words.map((word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(word));
  const range = new Range();
  const start = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + word.length);
  return range.getBoundingClientRect().x;
})"""


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}$", re.IGNORECASE)).tap()


@pytest.mark.long
def test_a_translated_game_stays_true_and_keeps_its_names(phone, stack, ada, bo):
    rose = RestPlayer(stack.url, "Rose")
    laid = position("peru:3", "brazil:3", "china:3", rest=3)
    game_id = begin(bo, ME, OPEN, OPEN, guests=[rose, ada], position=laid, turn_seconds=600)
    page = sit(phone(), ada, game_id)
    status, clock = page.locator(".dock").get_by_role("status"), page.get_by_role("timer")
    expect(status).to_have_text("Bo is reinforcing")
    page.evaluate(TRANSLATOR.read_text())
    expect(status).to_have_text("Bo IS REINFORCING")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(clock).to_have_text(re.compile(r"^\d+:\d\d$"))

    bo.pass_turn(game_id)
    expect(status).to_have_text("Rose IS REINFORCING")
    rose.pass_turn(game_id)
    asked(page, "reinforce")
    tap(page, "china")
    press(page, "All")
    press(page, "Confirm")
    asked(page, "attack")
    press(page, "Log")
    expect(page.get_by_role("dialog")).to_contain_text("Ada REINFORCES CHINA")
    press(page, "Close")

    untranslated = sit(page.context.new_page(), ada, game_id)
    asked(untranslated, "attack")
    words = untranslated.locator(".dock").get_by_role("button").all_inner_texts()
    expect(page.locator(".dock").get_by_role("button")).to_have_text([w.upper() for w in words])
    truth = untranslated.locator(".dock").get_by_role("status").text_content()
    expect(status).to_have_text(truth.upper())


def test_hebrew_names_keep_their_places_in_a_sentence(phone, stack, ada):
    names = ["שרה", "דן"]
    sara, dan = (RestPlayer(stack.url, name) for name in names)
    game_id = ada.create(ME, OPEN, OPEN)
    sara.join(game_id)
    dan.join(game_id)
    page = sit(phone(), ada, game_id)
    page.get_by_role("link", name="Back").tap()
    places = page.locator(MY_GAMES).evaluate(PLACES, names)
    assert places == sorted(places)
