import math

import pytest
from playwright.sync_api import expect

from kamchatka.boards import WORLD
from tests.browser.board import badge, drag, locate, tap
from tests.browser.playing import asked, begin, position, press, reinforce, sit
from tests.browser.rest_player import BOT, ME

IN_SIGHT = """(badges) => badges.every((badge) => {
  const { left, right } = badge.getBoundingClientRect();
  return left >= 0 && right <= innerWidth;
})"""

COVERED_COUNTS = """() => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const covers = boxes(".board-edge button, .board-chip rect");
  return boxes(".board-badge text").filter((a) =>
    covers.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
  );
}"""


@pytest.fixture
def page(phone, ada):
    laid = position("egypt:17 alaska:30", "brazil:1", "china:1", rest=2)
    page = sit(phone(), ada, begin(ada, ME, BOT, BOT, position=laid))
    asked(page, "reinforce")
    return page


def touch(page, *steps):
    """Real touches: each step is where all the fingers are, and they lift after the last."""
    screen = page.context.new_cdp_session(page)
    for index, fingers in enumerate([*steps, []]):
        kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # The fingers come to rest before they lift, or the map would coast on.
        page.wait_for_timeout(120 if index == len(steps) - 1 else 0)


def at(page, territory):
    place = locate(page, territory)
    return place["x"], place["y"]


def span(page):
    return math.dist(at(page, "egypt"), at(page, "brazil"))


def test_upright_the_map_fills_the_height_and_one_tap_shows_the_whole_world(page):
    frame = page.locator(".board").bounding_box()
    assert page.locator(".board-stage").bounding_box()["height"] > 0.9 * frame["height"]
    badges = page.locator(".board-badge")
    assert not badges.evaluate_all(IN_SIGHT)
    press(page, "Whole world")
    locate(page, "egypt")
    expect(badges).to_have_count(len(WORLD.ids) + 2)
    assert page.locator(".board-stage").bounding_box()["height"] > 0.7 * frame["height"]
    assert badges.evaluate_all(IN_SIGHT)


def test_a_drag_moves_the_map_with_the_finger_and_places_nothing(page):
    tap(page, "egypt")
    x, y = at(page, "egypt")
    shift = 80 if x < 195 else -80
    touch(page, [(x, y)], [(x + shift / 2, y)], [(x + shift, y)])
    assert at(page, "egypt")[0] == pytest.approx(x + shift, abs=2)
    expect(badge(page, "egypt")).to_have_attribute("data-troops", "18")


def test_a_pinch_zooms_round_the_fingers_until_the_troops_stand_as_figures(page):
    tap(page, "egypt")
    (x, y), before = at(page, "egypt"), span(page)
    expect(page.locator(".board-troops")).to_have_count(0)
    touch(page, *[[(x, y - gap), (x, y + gap)] for gap in (20, 40, 60)])
    assert span(page) == pytest.approx(3 * before, rel=0.02)
    assert at(page, "egypt") == pytest.approx((x, y), abs=3)
    # 18 troops are a gun, a horse and three men.
    egypt = page.locator(".board-troops > g").nth(WORLD.ids.index("egypt"))
    expect(egypt.locator("path")).to_have_count(5)


def test_a_double_tap_zooms_but_on_a_legal_territory_it_places_two_troops(page):
    tap(page, "egypt")
    before = span(page)
    page.mouse.dblclick(*at(page, "egypt"))
    expect(badge(page, "egypt")).to_have_attribute("data-troops", "20")
    assert span(page) == pytest.approx(before)
    page.mouse.dblclick(*at(page, "congo"))
    assert span(page) > 2 * before


def test_the_map_wraps_and_a_target_out_of_view_is_attacked_by_its_marker(page):
    reinforce(page, "alaska")
    tap(page, "alaska")
    expect(page.locator(".board-echo")).to_have_count(1)
    assert all(locate(page, each)["open"] for each in ("kamchatka", "alaska", "alberta"))
    assert page.evaluate(COVERED_COUNTS) == []
    drag(page, (300, 400), (-at(page, "kamchatka")[0] - 30, 0))
    marker = page.get_by_role("button", name="Out of view: Kamchatka")
    expect(marker).to_contain_text("99%")
    assert page.evaluate(COVERED_COUNTS) == []
    marker.tap()
    expect(marker).to_have_count(0)
    assert locate(page, "kamchatka")["open"]
    page.get_by_role("button", name="Blitz").tap()
    expect(badge(page, "kamchatka")).to_have_attribute("data-owner", "1")


def test_the_seats_figures_and_the_next_set_stay_in_sight_under_the_offline_banner(page):
    mine = page.locator(".seat-chip").first
    expect(mine).to_have_text("YouTerritories2Troops47Income3Cards0")
    expect(page.locator(".next-set")).to_contain_text("+4")
    page.context.set_offline(True)
    banner = page.locator(".connection-offline").bounding_box()
    seats = page.locator(".seat-strip").bounding_box()
    assert banner["y"] + banner["height"] <= seats["y"] + 1
