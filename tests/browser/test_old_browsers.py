"""Chromium without all that MDN's data says Chrome 85 or Safari 15 lacks."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.audit import layout_faults
from tests.browser.board import badge
from tests.browser.playing import asked, begin, blitz, position, press, reinforce, sit
from tests.browser.rest_player import BOT, ME

SIMULATE = Path(__file__).parents[2] / "pwa/compat/simulate.js"
DUEL = position("egypt:30", "north_africa:1", rest=1)
SPARING_THE_AUDIT = """{
  const { checkVisibility } = Element.prototype;
  %s;
  Object.assign(Element.prototype, { checkVisibility });
}"""
BLACK = "rgb(0, 0, 0)"


@pytest.fixture(scope="module")
def style_sheets(app_dir):
    return list(Path(app_dir).glob("assets/*.css"))


@pytest.fixture(scope="module")
def simulation(style_sheets):
    return json.loads(subprocess.check_output(["node", SIMULATE, *style_sheets]))


def serve_styles(page, by_name):
    def answer(route):
        route.fulfill(body=by_name[Path(route.request.url).name], content_type="text/css")

    page.route("**/*.css", answer)


@pytest.fixture
def old_phone(phone, simulation):
    def open_phone(**options):
        page = phone(**options)
        page.add_init_script(SPARING_THE_AUDIT % simulation["script"])
        serve_styles(page, simulation["css"])
        return page

    return open_phone


@pytest.mark.long
def test_a_game_is_played_to_its_end_watched_on_a_tv_and_replayed(old_phone, ada):
    game_id = begin(ada, ME, BOT, position=DUEL)
    tv = old_phone(viewport={"width": 1280, "height": 720}, is_mobile=False)
    tv.goto(f"/g/{game_id}/table")
    page = sit(old_phone(), ada, game_id)
    asked(page, "reinforce")
    assert page.evaluate("[typeof structuredClone, typeof [].toSorted]") == ["undefined"] * 2
    for screen in (page, tv):
        expect(screen.locator(".board-waters").first).not_to_have_css("fill", BLACK)
        expect(badge(screen, "egypt")).to_be_in_viewport()
        assert layout_faults(screen) == []

    for close in (lambda: page.keyboard.press("Escape"), lambda: page.touchscreen.tap(200, 10)):
        press(page, "Goal")
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        close()
        expect(page.locator("dialog")).to_have_count(0)

    reinforce(page, "egypt")
    blitz(page, "egypt", "north_africa")
    expect(page.get_by_role("heading", name="Victory!")).to_be_visible()
    expect(tv.get_by_role("heading", name="Ada wins")).to_be_visible()
    page.get_by_role("link", name="Replay").tap()
    slider = page.get_by_role("slider")
    slider.fill("3")
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("4")
    assert layout_faults(page) == []


def test_a_form_shows_what_is_chosen_without_the_has_selector(old_phone):
    page = old_phone()
    page.goto("/settings")
    dark = page.locator("label", has=page.get_by_role("radio", name="Dark"))
    expect(dark).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.get_by_role("radio", name="Dark").tap()
    expect(dark).to_have_css("background-color", "rgb(233, 185, 73)")


@pytest.mark.long
@pytest.mark.parametrize("path", ["/", "/new", "/learn", "/settings"])
def test_the_other_screens_open_and_keep_their_layout(old_phone, path):
    page = old_phone()
    page.goto(path)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert layout_faults(page) == []


def test_a_browser_below_the_floor_gets_a_plain_message_and_no_other_does(phone, style_sheets):
    page = phone()
    # With its scripts still on their way.
    page.route("**/*.js", lambda route: route.abort())
    page.goto("/")
    expect(page.get_by_text("too old")).to_be_hidden()

    page = phone()
    newer = re.compile("content-visibility|aspect-ratio")
    serve_styles(page, {file.name: newer.sub("unknown", file.read_text()) for file in style_sheets})
    page.add_init_script("CSS.supports = () => false")
    page.goto("/")
    expect(page.get_by_text("Use Chrome 85, Safari 15 or later")).to_be_in_viewport()
    expect(page.locator("#app")).to_be_empty()
