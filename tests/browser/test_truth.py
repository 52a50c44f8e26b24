"""What the app remembers gives way to what the server says, and a lost reply costs nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import MY_GAMES, asked, begin, position, press
from tests.browser.rest_player import BOT, ME, OPEN

DUEL = position("peru:3", "brazil:3", rest=3)


def lose_reply(route):
    route.fetch()
    route.abort()


def enter(page, code):
    box = page.get_by_role("dialog").get_by_role("textbox")
    box.fill(code)
    box.press("Enter")


@pytest.mark.long
def test_home_shows_the_last_list_as_old_and_then_what_became_of_its_games(phone, ada, bo):
    ending = begin(ada, ME, BOT, position=DUEL)
    lobby = bo.create(ME, OPEN, OPEN)
    ada.ask("POST", f"/v1/games/{lobby}/join", {})
    page = sign_in(phone(), ada)
    page.goto("/")
    rows = page.locator(MY_GAMES).locator("strong")
    expect(rows).to_have_text(["Your turn", "1 seat open"])

    page.route("**/v1/**", lambda route: route.abort())
    page.route("**/readyz", lambda route: route.abort())
    page.reload()
    expect(page.locator(".games-old")).to_contain_text("may be out of date")
    expect(rows).to_have_text(["Your turn", "1 seat open"])

    ada.play(ending, resign={})
    bo.ask("POST", f"/v1/games/{lobby}/table", {"command": {"open_seat": {"seat": 2}}})
    for _ in range(20):
        ada.create(ME, OPEN, OPEN)
    page.unroute_all()
    page.reload()
    expect(page.get_by_role("alert")).to_have_text("The host removed you from the game with Bo.")
    expect(rows).to_have_text([*["2 seats open"] * 20, re.compile("won")])
    expect(page.locator(".games-old")).to_have_count(0)


def test_a_seat_code_works_where_a_sign_in_is_expected_and_brings_the_name(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], position=DUEL)
    code = ada.ask("POST", f"/v1/games/{game_id}/seat-codes", {"seat": 2})["code"]
    page = phone()
    page.goto("/settings#code=")
    enter(page, f" {code.lower()} ")
    press(page, "See which seat")
    press(page, "Take the seat")
    expect(page.locator(".toast")).to_have_text("The seat is yours again.")
    assert player_of(page)["player"]["name"] == "Bo"


def test_a_sign_in_and_a_new_key_survive_lost_replies(phone, ada):
    saved = ada.ask("POST", "/v1/players/me/recovery-key", {})["key"]
    page = phone()
    page.route("**/sign-in", lose_reply, times=1)
    page.goto("/")
    press(page, "Join a game")
    enter(page, ada.ask("POST", "/v1/players/me/transfer-codes", {})["code"])
    expect(page.locator(".toast")).to_have_text("Welcome back, Ada.")

    press(page, "Join a game")
    enter(page, f"Kamchatka\n{page.url}settings\nRecovery key: {saved}\n")
    expect(page.locator(".toast")).to_contain_text("already plays as Ada")
    assert len(ada.ask("GET", "/v1/players/me/devices")["devices"]) == 2

    page.route("**/recovery-key", lose_reply, times=1)
    page.get_by_role("link", name="Settings").tap()
    press(page, "Recovery key")
    with page.expect_response("**/recovery-key/confirm") as confirmed:
        press(page, "Make a key")
    assert confirmed.value.ok
    assert confirmed.value.request.post_data_json == {
        "key": page.locator(".recovery-key").inner_text()
    }


@pytest.mark.long
def test_a_browser_that_stores_nothing_is_warned_before_it_takes_a_seat(phone):
    page = phone(locale="pl")
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
          Object.defineProperty(window, name, { get() { throw new DOMException("Denied"); } });"""
    )
    page.goto("/")
    page.locator(".home-start .button-primary").tap()
    expect(page.get_by_role("dialog", name="Ta przeglądarka cię zapomni")).to_be_visible()
    press(page, "Graj mimo to")
    ranks = "Kapitan|Major|Pułkownik|Generał|Admirał|Marszałek|Sierżant"
    expect(page.locator(".toast")).to_have_text(re.compile(f"Grasz jako ({ranks}) "))
    asked(page, "reinforce")


@pytest.mark.long
def test_a_failed_play_now_leaves_no_lobby(phone, ada):
    page = sign_in(phone(), ada)
    page.route("**/start", lambda route: route.fulfill(status=500, json={"reason": "INTERNAL"}))
    page.goto("/")
    with page.expect_response("**/table"):
        press(page, re.compile("Play now"))
    assert [game["phase"] for game in ada.ask("GET", "/v1/games")["games"]] in (
        [],
        ["PHASE_FINISHED"],
    )
    expect(page.locator(f"{MY_GAMES}, .games-loss")).to_have_count(0)


@pytest.mark.long
def test_a_new_game_has_the_name_that_another_device_chose(phone, ada):
    page = sign_in(phone(), ada)
    with page.expect_response("**/players/me"):
        page.goto("/new")
    ada.ask("PATCH", "/v1/players/me", {"name": "Ada L."})
    page.locator(".page-footer button").tap()
    page.wait_for_url("**/g/*")
    assert ada.ask("GET", "/v1/games")["games"][0]["seats"][0]["name"] == "Ada L."


@pytest.mark.long
def test_someone_who_has_played_for_days_is_asked_once_to_save_a_key(phone, ada):
    def as_if_days_old(route):
        answer = route.fetch().json()
        answer["devices"][0]["create_time"] = "2020-01-01T00:00:00Z"
        route.fulfill(json=answer)

    ada.create(ME, OPEN)
    page = sign_in(phone(), ada)
    prompt = page.get_by_role("heading", name="Keep your games safe")
    with page.expect_response("**/devices"):
        page.goto("/")
    expect(prompt).to_have_count(0)
    page.route("**/devices", as_if_days_old)
    page.reload()
    press(page, "Make a key")
    expect(page.locator(".recovery-key")).to_be_visible()
    press(page, "Close")
    expect(prompt).to_have_count(0)
