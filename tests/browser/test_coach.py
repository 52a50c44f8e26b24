"""The coach: "Your game", playing a turn again, and hints."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import lit_in_sight, locate, shown, tap
from tests.browser.chromium import sign_in
from tests.browser.playing import (
    MY_GAMES,
    asked,
    begin,
    blitz,
    end_turn,
    position,
    press,
    reinforce,
    sit,
)
from tests.browser.recordings import open_replay
from tests.browser.rest_player import BOT, ME, OPEN

# Seat 1 is to play. Its army on Alaska faces a far larger one on the Northwest Territory.
FACING = {"owners": [1, 2, 3] * 14, "troops": [14, 30, 20] + [2] * 39, "turn_seat": 1}
FOLLY = {"source": "alaska", "target": "northwest_territory", "blitz": True}
TOLD = re.compile(
    r"You attacked Northwest Territory with 17 troops against 30\. That wins \d times"
)
STORED = "JSON.stringify({ ...localStorage, 'kamchatka.1.server': '' })"


def follow(page, name):
    page.get_by_role("link", name=name).tap()


def throw_away(ada, bo, start=FACING, **rules):
    """Ada attacks the army that she cannot beat, ends her turn, and loses to Bo."""
    game_id = begin(ada, ME, OPEN, OPEN, guests=[bo, bo], position=start, **rules)
    ada.play(game_id, place={"troops": {"alaska": 4}})
    if ada.play(game_id, attack=FOLLY)["phase"] == "PHASE_OCCUPY":
        ada.play(game_id, occupy={})
    ada.play(game_id, end_turn={})
    ada.play(game_id, resign={})
    bo.play(game_id, 3, resign={})
    return game_id


def review_of(player, game_id, seat=1):
    return player.ask("GET", f"/v1/games/{game_id}/review?seat={seat}")


def arrows(page, side):
    return page.locator(f".board-stage > .board-pieces [data-side={side}] > .sketch-arrow")


def test_the_coach_names_the_attack_that_lost_the_game_and_grades_another_try(phone, ada, bo):
    page = sit(phone(), ada, throw_away(ada, bo))
    follow(page, "Your game")
    follow(page, TOLD)
    expect(arrows(page, "played")).to_have_count(1)
    follow(page, "Try again")
    reinforce(page, "alaska")
    end_turn(page)
    expect(page.locator(".try-verdicts dt")).to_have_text(["In the game", "This try"])
    expect(page.get_by_role("heading", level=1)).to_have_text("Better than in the game!")


@pytest.mark.long
def test_each_of_the_coachs_screens_passes_the_audit(phone, ada, bo):
    game_id = throw_away(ada, bo)
    page = sit(phone(), bo, game_id)
    follow(page, "Your game")
    expect(page.get_by_text("Whose turns")).to_be_visible()
    audit(page)
    follow(page, "Ada")
    expect(page.get_by_role("heading", level=1)).to_have_text("How Ada played")
    expect(page.locator(".review-picture .sketch-arrow").first).to_be_attached()
    audit(page)
    follow(page, TOLD)
    page.get_by_role("radio", name="Both").check()
    expect(page.locator(".lesson-steps button").first).to_be_attached()
    audit(page)
    follow(page, "Try again")
    asked(page, "reinforce")
    audit(page)
    reinforce(page, "alaska")
    end_turn(page)
    expect(page.locator(".try-verdicts dt")).to_have_count(2)
    audit(page)


@pytest.mark.long
def test_an_attempt_has_the_games_controls_and_touches_nothing(phone, ada, bo):
    cards = [{"cards": ["wild_1", "peru", "japan"]}]
    start = position("alaska:30", "kamchatka:1 japan:1", "peru:40", rest=3, holdings=cards)
    game_id = begin(ada, ME, OPEN, OPEN, guests=[bo, bo], position=start, turn_seconds=600)
    bo.play(game_id, 2, resign={})
    before = ada.play(game_id, resign={})
    # Nobody is signed in here, and the seat is still this phone's to play.
    page, calls = phone(), []
    page.on("request", lambda request: calls.append(request.url))
    page.goto(f"/g/{game_id}/try?turn=4")
    asked(page, "reinforce")
    stored = page.evaluate(STORED)
    expect(page.get_by_role("timer")).to_have_count(0)
    expect(page.get_by_role("button", name=re.compile("Chat|Menu|Hint"))).to_have_count(0)
    press(page, "Trade for +4")
    expect(page.locator(".dock")).to_contain_text("place 7 troops")
    reinforce(page, "alaska")
    blitz(page, "alaska", "kamchatka")
    press(page, re.compile(r"^Move \d+$"))
    press(page, "End attack")
    tap(page, "kamchatka")
    tap(page, "alaska")
    press(page, re.compile("end turn"))
    expect(page.get_by_role("list", name="You").get_by_role("listitem")).to_contain_text(
        ["Traded a set", "Put 7 troops on Alaska", "Attacked Kamchatka", "from Kamchatka to Alaska"]
    )
    # Alaska's border with Kamchatka crosses the map's edge, and both its ends are in view.
    assert all(locate(page, each)["open"] for each in ("alaska", "kamchatka"))
    press(page, "Try again")
    expect(page.get_by_role("button", name="Trade for +4")).to_be_visible()
    assert not [url for url in calls if re.search(r"/(stream|chat|table|moves$)", url)]
    assert (page.evaluate(STORED), ada.game(game_id)) == (stored, before)


@pytest.mark.long
def test_a_review_waits_out_a_busy_server_and_a_lost_connection(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], mode="MODE_TWO_PLAYER", position=FACING)
    for player in [ada, bo] * 3:
        player.pass_turn(game_id)
    ada.play(game_id, resign={})
    page, held = sign_in(phone(), ada), []
    page.route(re.compile(r"most_turns=[46]"), lambda route: held.append(route))
    page.goto(f"/g/{game_id}/review")
    expect(page.get_by_text("2 of 3")).to_be_visible()
    for fail in (
        lambda route: route.fulfill(status=503, json={"reason": "SERVER_BUSY"}),
        lambda route: route.abort(),
        lambda route: route.continue_(),
    ):
        while not held:
            page.wait_for_timeout(50)
        fail(held.pop())
    expect(page.locator(".review-all a")).to_have_count(3)


@pytest.mark.long
def test_the_keys_step_through_the_turns_and_the_address_keeps_the_place(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], mode="MODE_TWO_PLAYER", position=FACING)
    for player in [ada, bo] * 2:
        player.pass_turn(game_id)
    ada.play(game_id, resign={})
    page = sign_in(phone(), ada)
    page.goto(f"/g/{game_id}/review")
    page.locator(".review-all a").first.press("Enter")
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(heading).to_have_text("Round 2")
    page.reload()
    expect(heading).to_have_text("Round 2")
    step = page.locator(".lesson-steps button").first
    step.press("Enter")
    expect(step).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Try again").press("Enter")
    asked(page, "reinforce")
    page.locator(".picker button").first.press("Enter")
    for name, key in [("All", "a"), ("Confirm", "c"), ("End attack", "e"), ("End turn", "e")]:
        expect(page.get_by_role("button", name=name, exact=True)).to_be_enabled()
        page.keyboard.press(key)
    expect(page.locator(".lesson h1")).to_be_focused()


@pytest.mark.long
def test_under_fog_and_in_teams_a_turn_is_shown_as_its_seat_saw_it(phone, ada, bo):
    seats = [ME, OPEN, OPEN, OPEN]
    game_id = begin(ada, *seats, guests=[bo] * 3, fog=True, team_size=2)
    while (game := ada.game(game_id))["turn_seat"] != 1:
        seat = game["turn_seat"]
        place = bo.game(game_id, seat)["legal"]["place"]
        bo.play(game_id, seat, place={"troops": {place["territories"][0]: place["troops"]}})
        bo.play(game_id, seat, end_turn={})
    ada.pass_turn(game_id)
    for seat in game["seats"]:
        if seat["team"] != game["seats"][0]["team"]:
            bo.play(game_id, seat["number"], resign={})
    page = sit(phone(), ada, game_id)
    press(page, "Log")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"Team \w wins: Ada and Bo"))
    page.goto(f"/g/{game_id}/review?turn={game['version']}")
    expect(page.get_by_role("heading", name=re.compile("Your team.s chance"))).to_be_attached()
    expect(page.locator(".sketch-label").first).to_be_attached()
    assert shown(page) == {"owners": game["owners"], "troops": game["troops"]}
    follow(page, "Try again")
    asked(page, "reinforce")
    assert shown(page)["owners"] == game["owners"]


@pytest.mark.long
def test_a_long_plan_on_another_board_is_drawn_and_each_step_can_be_seen_up_close(phone, ada, bo):
    board = ada.ask("POST", "/v1/boards/generate", {"seed": "coach", "territories": 70})["board"]
    start = {"owners": [1] + [2, 3] * 34 + [2], "troops": [90] + [1] * 69, "turn_seat": 1}
    seats = [ME, OPEN, OPEN]
    game_id = begin(ada, *seats, guests=[bo, bo], position=start, board_id=board["id"])
    ada.pass_turn(game_id)
    for seat in (2, 3):
        bo.play(game_id, seat, resign={})
    (turn,) = review_of(ada, game_id)["turns"]
    attacks = [step for step in turn["better"] if step["kind"] == "STEP_KIND_ATTACK"]
    assert len(attacks) > 10
    page = sign_in(phone(), ada)
    page.goto(f"/g/{game_id}/review?turn={turn['start_version']}")
    page.get_by_role("radio", name="plan").check()
    steps = page.locator(".lesson-steps button")
    expect(steps).to_have_count(len(turn["better"]))
    assert arrows(page, "better").count() >= len(attacks)
    steps.filter(has_text="Attack").last.tap()
    expect(page.locator(".board-stage > .board-pieces .sketch-label")).to_have_count(1)
    assert all(locate(page, attacks[-1][end])["open"] for end in ("source", "target"))


@pytest.mark.long
def test_a_seat_that_was_knocked_out_before_its_turn_is_told_that_it_played_none(phone, ada, bo):
    start = position("alaska:60", "kamchatka:1", rest=3)
    game_id = begin(bo, ME, OPEN, OPEN, guests=[ada, bo], position=start)
    bo.play(game_id, 1, place={"troops": {"alaska": 3}})
    bo.play(game_id, 1, attack={"source": "alaska", "target": "kamchatka", "blitz": True})
    page = sign_in(phone(), ada)
    page.goto(f"/g/{game_id}/review")
    expect(page.get_by_text("once it has ended")).to_be_visible()
    bo.play(game_id, 3, resign={})
    expect(page.get_by_role("heading", name="You played no turn")).to_be_visible()
    follow(page, "Back")
    expect(page.get_by_role("link", name="Your game")).to_be_visible()


@pytest.mark.long
def test_a_hint_asks_first_lasts_until_the_next_move_and_marks_the_game(phone, ada):
    game_id = begin(ada, ME, BOT, BOT, position=FACING, round_limit=1)
    page = sit(phone(), ada, game_id)
    asked(page, "reinforce")
    press(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text("marked as helped")
    press(page, "Cancel")
    assert not ada.game(game_id)["seats"][0]["helped"]
    page.keyboard.press("h")
    press(page, "Show the hint")
    hint = page.get_by_role("region", name="Hint")
    expect(hint).to_contain_text(re.compile(r"Put \d troops? on"))
    expect(page.locator(".sketch-label").first).to_be_attached()
    audit(page)
    reinforce(page, lit_in_sight(page))
    expect(page.locator(".map-note, .sketch-label")).to_have_count(0)
    press(page, "Hint")
    hint.get_by_role("button", name="Dismiss").tap()
    press(page, "Log")
    expect(page.get_by_role("dialog")).to_contain_text("Ada takes a hint")
    press(page, "Close")
    end_turn(page)
    expect(page.locator(".ending")).to_contain_text("Helped by hints")
    expect(open_replay(page, game_id).locator(".replay-head")).to_contain_text("Helped by hints")
    page.goto("/")
    expect(page.locator(MY_GAMES)).to_contain_text("Helped by hints")


@pytest.mark.long
def test_the_replay_has_the_viewers_own_turning_points_and_leads_to_the_coach(phone, ada, bo):
    page = open_replay(sign_in(phone(), ada), throw_away(ada, bo), "?tab=analysis")
    expect(page.get_by_role("heading", name="Turning points for Ada")).to_be_attached()
    expect(page.locator(".replay-points button")).to_contain_text(["Ada conquers"])
    expect(page.locator(".chart-legend").get_by_text("Ada")).to_be_visible()
    follow(page, "Coach")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your game")


@pytest.mark.long
def test_the_replays_first_caption_fits_a_small_phone(phone, ada):
    game_id = begin(ada, ME, *[BOT] * 5)
    page = open_replay(phone(viewport={"width": 320, "height": 640}, locale="pl"), game_id)
    caption = page.locator(".replay-caption p")
    expect(caption).not_to_be_empty()
    assert caption.evaluate("(p) => p.scrollHeight <= p.clientHeight + 1")
