"""Nobody is committed unasked, whoever is waited for is told, and nobody holds up a table."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kamchatka.rules import Mode, commands, compulsory, table_commands, view
from tests.browser.audit import audit, layout_faults
from tests.browser.chromium import sign_in
from tests.browser.playing import MY_GAMES, asked, begin, position, press, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.server.games.records import Record

TRIO = position("peru:3", "brazil:3", rest=3)
ELEVEN_MINUTES = 660
SPY_ON_BADGE = "navigator.setAppBadge = async (count) => { window.badge = count }"


@pytest.fixture
def cy(stack):
    return RestPlayer(stack.url, "Cy")


def record(*players, **options):
    """A stored game's seats are called "Player 1" and so on."""
    return Record(*[player and player.player["id"] for player in players], **options)


def play_until_turn_of(game, seat):
    while (turn := game.state.turn_seat) != seat:
        game.play(turn, compulsory(view(game.state, turn)))


def table(player, game_id, **command):
    player.ask("POST", f"/v1/games/{game_id}/table", {"command": command})


def home(page, player):
    sign_in(page, player).goto("/")
    return page


def rows(page):
    return page.locator(MY_GAMES).locator("strong")


def footer(page):
    return page.locator(".page-footer")


def note(page):
    return page.locator(".map-note")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_home_its_title_and_the_badge_follow_whom_the_table_waits_for(phone, ada, bo):
    game_id = ada.create(OPEN, ME, BOT, position=TRIO)
    page = phone()
    page.add_init_script(SPY_ON_BADGE)
    expect(rows(home(page, ada))).to_have_text(["1 seat open"])
    bo.join(game_id)
    expect(rows(page)).to_have_text(["Ready for you to start"])
    expect(page).to_have_title(re.compile("^1 game waits for you"))
    page.wait_for_function("() => window.badge === 1")
    ada.start(game_id)
    expect(rows(page)).to_have_text(["Waiting for Bo"])
    page.wait_for_function("() => window.badge === 0")
    bo.play(game_id, vote_end={})
    expect(page.locator(".games-due")).to_contain_text("Vote: end with this round?")


@pytest.mark.long
def test_a_resigned_game_is_hidden_on_every_device_and_can_be_shown_again(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, BOT, guests=[bo], position=TRIO)
    page, other = sit(phone(), bo, game_id), home(phone(), bo)
    page.wait_for_function("() => localStorage['kamchatka.1.seen']")
    page.goto("/")
    expect(rows(page)).to_have_count(1)
    expect(button(page, "Hide this game")).to_have_count(0)
    bo.play(game_id, resign={})
    button(page, "Hide this game").press("Enter")
    expect(rows(other)).to_have_count(0)
    expect(button(page, "Undo")).to_be_focused()
    assert not layout_faults(page)
    page.keyboard.press("Enter")
    expect(rows(other)).to_have_text(["You resigned"])

    press(other, "Hide this game")
    expect(button(page, "Undo")).to_be_visible()
    page.reload()
    expect(button(page, "Hidden games")).to_be_visible()
    expect(rows(page)).to_have_count(0)
    press(page, "Hidden games")
    press(page, "Show again")
    expect(page.locator(".games-running .game-row")).to_be_focused()


def test_a_guest_sees_when_a_pause_can_be_ended_and_then_ends_it(phone, stack, ada, bo):
    def paused(seconds_ago):
        game = record(ada, bo, None, seconds_ago=seconds_ago).start()
        return game.change(table_commands.Pause()).store(stack.redis.url)

    page = sit(phone(), bo, paused(30))
    expect(page.locator(".dock")).to_contain_text(re.compile(r"can resume in \d minutes"))
    expect(button(page, "Resume the game")).to_have_count(0)
    page.goto(f"/g/{paused(ELEVEN_MINUTES)}")
    press(page, "Resume the game")
    expect(page.get_by_role("log")).to_contain_text("Player 2 ends the pause.")


def test_an_away_vote_is_shown_to_its_target_and_a_new_clock_starts_now(phone, stack, ada, bo, cy):
    game = record(ada, bo, cy, seconds_ago=ELEVEN_MINUTES).start()
    play_until_turn_of(game, 3)
    game_id = game.store(stack.redis.url)
    host, target = sit(phone(), ada, game_id), sit(phone(), cy, game_id)
    press(host, "Let a bot stand in")
    expect(note(host)).to_contain_text("In favour: Player 1. Unless Player 3 moves")
    expect(note(target)).to_contain_text(
        re.compile("for you: Player 1. Unless you move, the vote carries by itself (in 2|tomorrow)")
    )
    assert not layout_faults(target)

    press(host, "Menu")
    host.get_by_label("Clock", exact=True).select_option("3600")
    expect(host.locator(".toast")).to_have_text("The clock starts now, in this turn.")
    expect(target.get_by_role("timer")).to_be_visible()
    expect(note(target)).to_contain_text(re.compile("No clock.*1 hour a turn"))


def test_a_vote_to_end_names_those_who_have_yet_to_agree(phone, stack, ada, bo, cy):
    game = record(ada, bo, cy, RestPlayer(stack.url, "Di")).start()
    play_until_turn_of(game, 1)
    game_id = game.play(4, commands.Resign()).play(1, commands.VoteEnd()).store(stack.redis.url)
    page = sit(phone(), bo, game_id)
    expect(note(page)).to_contain_text("Yet to agree: Player 2 and Player 3.")
    press(page, "Agree")
    expect(note(page)).to_contain_text("Yet to agree: Player 3.")
    cy.play(game_id, step_away={})
    expect(page.get_by_text("Last round", exact=True)).to_be_visible()


def test_a_guest_sees_when_it_can_start_for_an_absent_host_and_then_does(phone, stack, ada, bo):
    def lobby(seconds_ago):
        return record(ada, bo, None, seconds_ago=seconds_ago).store(stack.redis.url)

    page = sit(phone(), bo, lobby(30))
    expect(footer(page)).to_contain_text(re.compile(r"you can in \d minutes"))
    expect(button(page, "Start the game")).to_have_count(0)
    page.goto(f"/g/{lobby(ELEVEN_MINUTES)}")
    press(page, "Start the game")
    expect(page.locator(".dock")).to_be_visible()


def test_a_removed_guest_is_told_and_can_join_once_let_back(phone, ada, bo):
    game_id = ada.create(ME, OPEN, BOT)
    bo.join(game_id)
    host, guest = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    table(ada, game_id, open_seat={"seat": 2})
    expect(footer(guest)).to_contain_text("The host has removed you")
    expect(button(guest, "Take a seat")).to_have_count(0)
    press(host, "Let back: Bo")
    press(guest, "Take a seat")
    expect(button(host, "Start the game")).to_be_visible()


def test_a_rematch_asks_and_nobody_is_seated_without_a_yes(phone, ada, bo, cy):
    game_id = begin(ada, ME, OPEN, OPEN, guests=[bo, cy], position=TRIO)
    for loser in (bo, cy):
        loser.play(game_id, resign={})
    called_off = ada.ask("POST", f"/v1/games/{game_id}/rematch", {})["game"]["id"]
    table(ada, called_off, call_off={})
    host, guest = sit(phone(), ada, called_off), sit(phone(), bo, game_id)
    host.get_by_role("link", name="Back to the last game").tap()
    press(host, "Rematch")
    expect(footer(host)).to_contain_text("Waiting for Bo and Cy to say yes")
    rematch_id = host.url.rpartition("/")[2]
    expect(guest.locator(".ending")).to_contain_text("No rival is left.")
    guest.get_by_role("link", name="See the rematch").tap()
    expect(footer(guest)).to_contain_text("Play a rematch?")
    assert [seat["invited"] for seat in ada.game(rematch_id)["seats"]] == [False, True, True]
    assert not layout_faults(guest)
    press(guest, re.compile("^Yes"))
    answers = ["Said yes", "Said yes", "Has not answered"]
    expect(host.locator(".seats small")).to_contain_text(answers)

    press(host, "Start with bots")
    press(host, "Wait")
    press(host, "Start with bots")
    expect(host.get_by_role("dialog")).to_contain_text("Cy has not said yes.")
    press(host, "Seat a bot and start")
    expect(host.locator(".dock")).to_be_visible()
    assert [seat["bot"] for seat in ada.game(rematch_id)["seats"]] == ["", "", "normal"]


@pytest.mark.long
def test_guests_are_told_of_new_rules_and_get_time_to_leave(phone, stack, ada, bo, cy):
    game = record(ada, bo, cy, turn_seconds=86_400)
    rules = replace(game.state.rules, mode=Mode.CAPITALS, turn_seconds=30)
    # The change lies ahead of the server's clock, so its countdown outlasts a slow machine.
    game.time += 600_000
    game_id = game.change(table_commands.ChangeRules(rules)).store(stack.redis.url)
    host, guest = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    expect(button(host, "Start the game")).to_be_disabled()
    expect(host.get_by_role("timer")).to_be_visible()
    changes = [re.compile("Game: .*Classic.*Capitals"), re.compile("Clock: .*1 day.*30 seconds")]
    expect(guest.get_by_role("alert").get_by_role("listitem")).to_have_text(changes)
    audit(guest)
    press(guest, "Leave the table")
    expect(footer(host)).to_contain_text("Waiting for 1 player")

    table(ada, game_id, seat_bot={"seat": 2})
    ada.start(game_id)
    expect(note(sit(guest, cy, game_id)).get_by_role("listitem")).to_have_text(changes)


def test_a_seat_code_names_its_seat_and_the_former_holder_takes_it_back(phone, ada, bo):
    game_id = begin(ada, OPEN, ME, BOT, guests=[bo], position=TRIO)
    code = ada.ask("POST", f"/v1/games/{game_id}/seat-codes", {"seat": 1})["code"]
    host = sit(phone(), ada, f"{game_id}#seat={code}")
    press(host, "See which seat")
    expect(host.get_by_role("dialog")).to_contain_text("the seat of Bo")
    expect(host.get_by_role("dialog")).to_contain_text("You already play here as Ada.")
    assert bo.game(game_id)["viewer_seat"] == 1
    press(host, "Take the seat")
    expect(host.get_by_role("dialog")).to_have_count(0)

    guest = home(phone(), bo)
    expect(button(guest, "Take my seat back")).to_be_visible()
    assert not layout_faults(guest)
    rows(guest).tap()
    expect(note(guest)).to_contain_text("Your seat was taken")
    press(guest, "Take my seat back")
    asked(guest, "reinforce")
    expect(host.get_by_role("log")).to_contain_text("Bo takes the seat back.")


def test_play_on_says_that_the_clock_and_the_limit_carry_over(phone, stack, ada):
    game = record(ada, None, None, turn_seconds=3600, round_limit=2).start().play_on()
    page = sit(phone(), ada, f"{game.store(stack.redis.url)}/replay?move={game.state.version - 1}")
    press(page, re.compile("^Play on"))
    expect(page.get_by_role("dialog")).to_contain_text("The clock carries over: 1 hour a turn.")
    expect(page.get_by_role("dialog")).to_contain_text("scored after round 2.")
