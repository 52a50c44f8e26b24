import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST, sign_in
from tests.browser.playing import MY_GAMES, asked, begin, end_turn, position, press, reinforce, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.stack.process import wait_until

MARKUP = "<b>Åse</b> & 🌋 {name}"


def seats(page):
    return page.locator(".seats-row strong")


def open_seat(page, name):
    page.locator(".seats-row", has_text=name).first.tap()


def test_friends_meet_and_play_a_turn_on_plain_http(phone, stack, ada):
    plain = stack.url.replace("127.0.0.1", PLAIN_HOST)
    game_id = ada.create(OPEN, ME, position=position("peru:3", "brazil:3", rest=3))
    page = phone(base_url=plain, service_workers="allow")
    page.goto(f"/g/{game_id}")
    assert not page.evaluate("isSecureContext")

    expect(page.locator(".invitation")).to_contain_text(f"{stack.url}/g/{game_id}")
    press(page, "Copy link")
    expect(page.locator(".toast")).to_have_text("Copied")
    page.get_by_label("Your name").fill("Bo")
    press(page, "Take a seat")
    expect(page.get_by_text("Waiting for the host to start")).to_be_visible()
    ada.start(game_id)
    reinforce(page, "peru")
    end_turn(page)
    wait_until(lambda: ada.game(game_id)["turn_seat"] == 2, "the turn to pass")

    page.goto("/settings")
    expect(page.get_by_text("with HTTPS from its owner")).to_be_visible()


def test_the_new_game_form_makes_the_game_that_it_shows(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/new")
    page.get_by_label("Capitals").check()
    press(page, "Add a friend")
    page.get_by_label("Green: who plays").select_option("hard")
    page.get_by_label("Yellow: who plays").select_option("here")
    page.get_by_label("Yellow: name").fill(" Cy ")
    page.get_by_label("Two-player").check()
    expect(page.locator(".planner li")).to_have_count(2)
    page.get_by_label("Capitals").check()
    page.get_by_label("Clock").select_option(label="1 day a turn")
    expect(page.get_by_text("This server has a local address")).to_be_visible()
    page.get_by_role("heading", name="Options").tap()
    for option in ("Short game", "Claimed", "Next door", "Fixed"):
        page.get_by_label(option).check()
    page.get_by_label("Round limit").select_option("10")
    press(page, "Create and invite")
    expect(seats(page)).to_have_count(4)

    game = ada.game(page.url.rpartition("/")[2])
    assert [seat["bot"] or seat["name"] for seat in game["seats"]] == ["Ada", "", "hard", "Cy"]
    assert game["rules"] == {
        "mode": "MODE_CAPITALS",
        "setup": "SETUP_CLAIM",
        "fortify": "FORTIFY_RULE_ADJACENT",
        "card_values": "CARD_VALUES_FIXED",
        "short_game": True,
        "fog": False,
        "team_size": 0,
        "win_percent": 0,
        "turn_seconds": 86_400,
        "round_limit": 10,
        "board_id": "world",
    }


@pytest.mark.long
def test_the_host_arranges_the_table(phone, ada, bo):
    game_id = ada.create(ME, OPEN, OPEN)
    bo.join(game_id)
    page = sit(phone(), ada, game_id)

    open_seat(page, "Ada")
    page.get_by_label("Name", exact=True).fill("Ada L")
    expect(page.get_by_label("Blue")).to_be_disabled()
    page.get_by_label("Purple").check()
    press(page, "Save")
    open_seat(page, "Bo")
    press(page, "Remove the player")
    press(page, "Remove")
    expect(seats(page)).to_have_text(["Ada L", "Open seat", "Open seat"])
    open_seat(page, "Open seat")
    page.get_by_label("Hard").tap()
    expect(page.locator(".seats")).to_contain_text("Bot · Hard")
    open_seat(page, "Open seat")
    press(page, "Remove the seat")
    expect(page.get_by_role("heading", name="Two-player")).to_be_visible()
    press(page, "Add a friend")
    open_seat(page, "Open seat")
    page.get_by_label("Friend, on this device").fill("Cy")
    press(page, "Sit down")
    expect(seats(page).last).to_have_text("Cy")
    press(page, "Add a friend")
    press(page, "Change the rules")
    page.get_by_label("Secret Mission").check()
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    with page.expect_response("**/table") as shuffled:
        press(page, "Shuffle the seats")
    assert shuffled.value.json()["move"]["events"][0]["seats_changed"]["shuffled"]
    press(page, "Start with bots")
    press(page, "Start")

    expect(page.locator(".seats")).to_have_count(0)
    game = ada.game(game_id)
    table = {seat["bot"] or seat["name"]: seat["color"] for seat in game["seats"]}
    assert table.keys() == {"Ada L", "Cy", "hard", "normal"}
    assert table["Ada L"] == "COLOR_PURPLE"
    assert game["rules"]["mode"] == "MODE_SECRET_MISSION"


def test_a_mission_for_three_becomes_a_game_for_two_and_the_tab_calls_the_host(phone, ada, bo):
    game_id = ada.create(ME, OPEN, OPEN, mode="MODE_SECRET_MISSION")
    bo.join(game_id)
    page = sit(phone(), ada, game_id)
    expect(page).to_have_title("Your table · Kamchatka")
    open_seat(page, "Open seat")
    press(page, "Remove the seat")
    press(page, "Play Two-player")
    expect(seats(page)).to_have_text(["Ada", "Bo"])
    assert ada.game(game_id)["rules"]["mode"] == "MODE_TWO_PLAYER"
    expect(page).to_have_title("● Ready to start · Kamchatka")


def test_a_bots_sheet_stays_the_bots_when_a_guest_takes_its_colour(phone, ada, bo):
    game_id = ada.create(ME, BOT, OPEN)
    bot = ada.game(game_id)["seats"][1]
    page = sit(phone(), ada, game_id)
    open_seat(page, bot["name"])
    bo.ask("POST", f"/v1/games/{game_id}/join", {"color": bot["color"]})
    expect(seats(page).last).to_have_text("Bo")
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text(bot["name"])


@pytest.mark.long
def test_a_host_who_leaves_hands_the_table_on_and_the_next_calls_it_off(phone, ada, bo):
    game_id = ada.create(ME, OPEN, BOT)
    bo.join(game_id)
    host, guest = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    expect(guest.locator(".seats")).to_contain_text("Connected · Host")
    press(host, "Leave")
    expect(host.get_by_role("dialog")).to_contain_text("a guest becomes the host")
    assert ada.game(game_id)["host_player_id"] == ada.player["id"]
    press(host, "Leave the table")
    expect(host.get_by_role("button", name="Play now")).to_be_visible()

    host.go_back()
    press(guest, "Call the game off")
    press(guest, "Call it off")
    expect(host.get_by_role("heading", name="Called off")).to_be_visible()


def test_a_name_with_markup_stays_text_in_the_lobby_the_chat_and_the_list(phone, stack, bo):
    host = RestPlayer(stack.url, MARKUP)
    game_id = host.create(ME, OPEN, BOT)
    bo.join(game_id)
    host.ask("POST", f"/v1/games/{game_id}/chat", {"text": "<b>hi</b>"})
    page = sit(phone(), bo, game_id)
    expect(seats(page).first).to_have_text(MARKUP)
    expect(page).to_have_title(f"Playing with {MARKUP} · Kamchatka")
    expect(page.locator(".lobby-chat")).to_contain_text(MARKUP)
    expect(page.locator(".lobby-chat")).to_contain_text("<b>hi</b>")
    page.get_by_role("link", name="Back").tap()
    expect(page.locator(MY_GAMES)).to_contain_text(MARKUP)


@pytest.mark.long
def test_the_host_pauses_sets_the_clock_and_gives_a_lost_seat_back(phone, ada, bo):
    game_id = begin(ada, OPEN, ME, guests=[bo], position=position("peru:3", "brazil:3", rest=3))
    host = sit(phone(), ada, game_id)
    press(host, "Menu")
    press(host, "Pause the game")
    host.get_by_label("Clock", exact=True).select_option("3600")
    wait_until(lambda: ada.game(game_id)["rules"]["turn_seconds"] == 3600, "the new clock")
    press(host.get_by_role("dialog"), "Resume the game")
    press(host, "Give a lost seat back")
    press(host, "Bo")
    code = host.locator(".one-use .code").inner_text()

    guest = phone()
    guest.goto(f"/g/{game_id}#seat={code}")
    press(guest, "See which seat")
    press(guest, "Take the seat")
    asked(guest, "reinforce")
    expect(guest).to_have_url(re.compile(f"{game_id}$"))
    assert not bo.game(game_id).get("legal")
