"""How a game is shown and told: battles, moments, the recap and the ending."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.audit import layout_faults
from tests.browser.board import badge, tap
from tests.browser.playing import asked, begin, position, press, says, sit
from tests.browser.rest_player import BOT, ME, OPEN

BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"
SPANS = "(all) => all.map((each) => each.getBoundingClientRect()).map((at) => [at.left, at.right])"


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))


def test_a_battle_and_its_moments_lie_beside_the_map_and_are_felt_and_spoken(phone, ada, bo):
    holdings = [{}, {"cards": ["siam", "japan"]}, {}]
    armies = ["peru:90 argentina:1 venezuela:1", "brazil:12", "china:1"]
    laid = position(*armies, rest=3, holdings=holdings)
    game_id = begin(ada, ME, OPEN, BOT, guests=[bo], position=laid)
    ada.play(game_id, place={"troops": {"peru": 3}})
    page = phone(reduced_motion="no-preference")
    page.add_init_script(BUZZES)
    page.clock.install()
    asked(sit(page, ada, game_id), "attack")
    tap(page, "peru")
    tap(page, "brazil")
    stop_time(page)
    page.get_by_role("button", name="Blitz").tap()
    expect(page.locator(".battle .die-attack")).to_have_count(3)
    assert 0 < int(page.locator(".battle-army b").last.inner_text()) <= 12
    line = page.locator(".status p")
    expect(line).to_have_css("opacity", "1")
    assert line.bounding_box()["y"] < page.locator(".tray").bounding_box()["y"]
    world = page.locator(".game-map").bounding_box()
    assert page.locator(".tray").bounding_box()["y"] >= world["y"] + world["height"]

    page.clock.run_for(1000)
    asked(page, "occupy")
    expect(page.locator(".highlight p")).to_have_text("Bo is out! Ada takes 2 cards.")
    expect(page.locator(".highlight .playing-card")).to_have_count(2)
    expect(page.get_by_role("log")).to_contain_text("Ada takes 2 cards. Ada holds South America")
    assert len(page.evaluate("buzzes")) > 1
    assert not layout_faults(page)
    page.clock.run_for(2500)
    expect(page.locator(".highlight p")).to_have_text("Ada holds South America: +2 a turn.")
    page.clock.resume()
    expect(page.locator(".highlight")).to_have_count(0)


def test_the_dice_cover_no_count_of_a_large_battle_at_any_width(phone, ada):
    laid = position("peru:600", "brazil:900", "china:1", rest=3)
    game_id = begin(ada, ME, BOT, BOT, position=laid)
    ada.play(game_id, place={"troops": {"peru": 3}})
    page = phone()
    page.clock.install()
    asked(sit(page, ada, game_id), "attack")
    tap(page, "peru")
    tap(page, "brazil")
    stop_time(page)
    page.get_by_role("button", name="Blitz").tap()
    expect(page.locator(".battle-army i")).to_have_count(2)
    for width in (320, 1000, 1100, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        parts = page.locator(".battle :is(b, i, .die), .battle > small").evaluate_all(SPANS)
        assert all(end <= start + 0.5 for (_, end), (start, _) in pairwise(sorted(parts))), width
        assert page.locator(".battle .die").first.bounding_box()["width"] >= 16, width


def test_on_one_phone_watch_plays_the_other_seats_turns(phone, ada):
    laid = position("peru:3 brazil:1", "north_africa:40", rest=3)
    seats = [ME | {"name": name} for name in ("Ann", "Ben")]
    game_id = begin(ada, *seats, position=laid, mode="MODE_TWO_PLAYER")
    ada.play(game_id, 1, place={"troops": {"peru": 3}})
    ada.play(game_id, 1, end_turn={})
    ada.play(game_id, 2, place={"troops": {"north_africa": 3}})
    ada.play(game_id, 2, attack={"source": "north_africa", "target": "brazil", "blitz": True})
    ada.play(game_id, 2, occupy={})
    ada.play(game_id, 2, end_turn={})
    page = phone()
    page.clock.install()
    press(sit(page, ada, game_id), "I am Ann")
    expect(page.locator(".map-note")).to_contain_text("Ben took Brazil from you.")
    stop_time(page)
    press(page, "Watch")
    says(page, "Ben is reinforcing")
    expect(badge(page, "brazil")).to_have_attribute("data-owner", "1")
    page.clock.resume()
    asked(page, "reinforce")


def test_with_six_seats_a_small_phone_shows_the_cause_and_the_dice_verdict(phone, ada):
    game_id = begin(ada, *[ME] * 6, mode="MODE_SECRET_MISSION")
    for seat in range(2, 7):
        ada.play(game_id, seat, resign={})
    page = sit(phone(viewport={"width": 360, "height": 640}), ada, game_id)
    expect(page.locator(".ending").get_by_text("No rival is left.")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ending").get_by_text("check out")).to_be_in_viewport(ratio=1)
