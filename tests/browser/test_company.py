"""The game screen with other people: on the same phone, on their own, or gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import lit_in_sight, tap
from tests.browser.playing import asked, begin, commands, position, press, reinforce, says, sit
from tests.browser.rest_player import BOT, ME, OPEN

MARKUP = "<img src=x onerror=alert(1)> & <b>hi</b> 🎲"
ARMIES = "peru:9 siam:1", "brazil:5 japan:1", ""


@pytest.fixture
def game_id(ada, bo):
    laid = position(*ARMIES, rest=3, holdings=[{"cards": ["ural", "wild_1"]}])
    return begin(ada, ME, OPEN, BOT, guests=[bo], position=laid, turn_seconds=3600)


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


@pytest.mark.long
def test_end_turn_tapped_five_times_ends_one_turn_and_the_next_seat_stays_covered(phone, ada):
    hands = [{"cards": ["ural"]}, {"cards": ["egypt"]}]
    seats = [ME | {"name": name} for name in ("Ada", "Bo", "Cy")]
    game_id = begin(ada, *seats, position=position(*ARMIES, rest=3, holdings=hands))
    page = sit(phone(), ada, game_id)
    press(page, "I am Ada")
    reinforce(page, "peru")
    press(page, "End attack")
    button = page.get_by_role("button", name="End turn")
    expect(button).to_be_enabled()
    box = button.bounding_box()
    for _ in range(5):
        page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    expect(page.get_by_role("heading", name="Pass the phone to Bo")).to_be_visible()
    audit(page)
    game = ada.game(game_id)
    assert (game["turn_seat"], game["phase"]) == (2, "PHASE_REINFORCE")

    press(page, "Cards")
    expect(page.get_by_text("Who has the phone?")).to_be_visible()
    expect(page.locator(".playing-card")).to_have_count(0)
    press(page, "Close")
    press(page, "I am Bo")
    says(page, "Bo: tap to place")
    press(page, "Cards 1")
    expect(page.locator(".playing-card")).to_have_text(["Egypt"])


def test_a_double_tap_on_end_attack_does_not_end_the_turn(phone, ada, game_id):
    page = phone()
    page.clock.install()
    reinforce(sit(page, ada, game_id), "peru")
    button = page.get_by_role("button", name="End attack")
    expect(button).to_be_enabled()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's time stands still, so the second tap is quick however slow this machine is.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.touchscreen.tap(*spot)
    asked(page, "fortify")
    page.touchscreen.tap(*spot)
    page.clock.resume()
    expect(page.get_by_role("button", name="End turn")).to_be_enabled()
    assert ada.game(game_id)["turn_seat"] == 1


@pytest.mark.long
def test_a_defender_who_wants_to_be_asked_chooses_the_dice(phone, ada, bo, game_id):
    page = sit(phone(), bo, game_id)
    press(page, "Menu")
    page.get_by_label("Ask me").tap()
    expect(page.locator(".dock")).to_contain_text("Bo changes the defence order")
    audit(page)
    press(page, "Close")
    ada.play(game_id, place={"troops": {"peru": 3}})
    ada.play(game_id, attack={"source": "peru", "target": "brazil"})
    says(page, "Under attack: defend Brazil")
    audit(page)
    press(page, "1 die")
    dice = re.compile(r"^Attack \d, \d and \d, defence \d\.")
    expect(page.get_by_role("img", name=dice)).to_be_visible()


def test_chat_stays_text_and_a_whisper_reaches_one_seat(phone, ada, bo, game_id):
    sender, reader, spectator = sit(phone(), ada, game_id), sit(phone(), bo, game_id), phone()
    spectator.goto(f"/g/{game_id}")
    says(spectator, "Watching · Ada is reinforcing")
    press(sender, "Chat")
    for addressee, text in (("Bo", "Truce?"), ("All", MARKUP)):
        sender.get_by_label("Send to").select_option(label=addressee)
        sender.get_by_label("Message").fill(text)
        press(sender, "Send")
        expect(sender.get_by_label("Message")).to_be_empty()
    press(reader, "Chat 2")
    expect(reader.locator(".chat-message > span")).to_have_text(["Truce?", MARKUP])
    audit(reader)
    press(spectator, "Chat 1")
    expect(spectator.locator(".chat-message > span")).to_have_text([MARKUP])
    expect(spectator.get_by_label("Message")).to_have_count(0)

    press(sender, "Close")
    press(sender, re.compile("^Players"))
    expect(sender.get_by_role("dialog")).to_contain_text(re.compile("Bo.*Connected.*1 spectator"))


@pytest.mark.long
def test_every_panel_is_one_tap_away_and_sound(phone, ada, game_id):
    page = sit(phone(), ada, game_id)
    reinforce(page, "peru")
    audit(page)
    panels = {
        "Goal": "hold every territory",
        "Cards 2": "The next set is worth 4 troops.",
        "Log": "Ada reinforces Peru +3.",
        re.compile("^Players"): "Bot: Easy",
        "List": "Peru: Ada, 12 troops. Borders",
    }
    for button, text in panels.items():
        press(page, button)
        expect(page.get_by_role("dialog")).to_contain_text(text)
        audit(page)
        press(page, "Close")
    press(page, "List")
    press(page.get_by_role("dialog"), re.compile("^Peru"))
    says(page, "pick a target for Peru")


@pytest.mark.long
def test_a_player_steps_away_comes_back_and_waits_out_a_pause(phone, ada, bo, game_id):
    page = sit(phone(), bo, game_id)
    from_menu(page, "Step away")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".dock")).to_contain_text("A bot is standing in for Bo.")
    mark = page.locator(".seat-chip").get_by_role("img", name="A bot stands in")
    expect(mark).to_have_count(1)
    press(page, "I\N{RIGHT SINGLE QUOTATION MARK}m back")
    expect(page.locator(".dock")).to_contain_text("Bo is back.")
    expect(mark).to_have_count(0)
    expect(page.get_by_role("timer")).to_be_visible()
    ada.ask("POST", f"/v1/games/{game_id}/table", {"command": {"pause": {}}})
    says(page, "The host has paused the game")
    expect(page.get_by_role("timer")).to_have_count(0)
    press(sit(phone(), ada, game_id), "Resume the game")
    says(page, "Ada is reinforcing")


@pytest.mark.long
def test_a_game_ends_by_agreement_and_both_find_the_rematch(phone, ada, bo, game_id):
    first, second = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    from_menu(first, "Propose to end")
    first.get_by_role("dialog", name="End with this round?").get_by_text("Propose to end").tap()
    press(second, "Agree")
    expect(first.get_by_text("Last round", exact=True)).to_be_visible()
    ada.pass_turn(game_id)
    bo.pass_turn(game_id)
    expect(first.locator(".ending")).to_contain_text("Scored by agreement.")
    expect(first.locator(".ending")).to_contain_text("check out")
    audit(first)
    press(first, "Rematch")
    second.get_by_role("link", name="See the rematch").tap()
    for page in (first, second):
        expect(page).to_have_url(re.compile(ada.game(game_id)["rematch_id"]))


@pytest.mark.long
def test_on_one_phone_each_seat_is_asked_and_the_open_vote_shows_on_every_screen(phone, ada, bo):
    seats = [ME | {"name": name} for name in ("Ann", "Ben")]
    game_id = begin(ada, *seats, OPEN, guests=[bo], position=position(*ARMIES, rest=3))
    page, tv = sit(phone(), ada, game_id), phone()
    tv.goto(f"/g/{game_id}/table")
    press(page, "I am Ann")

    def propose():
        question = page.get_by_role("dialog", name="End with this round?", exact=True)
        press(page, "Propose to end")
        press(question, "Propose to end")
        return page.get_by_role("dialog", name="Ben, end with this round?")

    press(page, "Menu")
    press(propose(), "Play on")
    expect(page.get_by_text("Ben has not agreed")).to_be_visible()
    assert commands(ada, game_id) == []
    press(propose(), "Agree as Ben")
    press(page, "Dismiss")
    for screen in (page, tv):
        expect(screen.get_by_text("Vote to end. Yet to agree: Bo")).to_be_visible()
    bo.play(game_id, vote_end={})
    for screen in (page, tv):
        expect(screen.get_by_text("Last round", exact=True)).to_be_visible()
        expect(screen.get_by_text("Vote to end")).to_have_count(0)


def test_a_player_who_is_away_can_come_back_during_a_pause(phone, ada, bo, game_id):
    bo.play(game_id, step_away={})
    ada.ask("POST", f"/v1/games/{game_id}/table", {"command": {"pause": {}}})
    page = sit(phone(), bo, game_id)
    says(page, "The host has paused the game")
    press(page, "I\N{RIGHT SINGLE QUOTATION MARK}m back")
    expect(page.locator(".seat-stand-in")).to_have_count(0)
    assert not bo.game(game_id)["seats"][1]["away"]


def test_a_chat_that_is_scrolled_up_stays_put_and_says_that_there_is_more(phone, ada, bo, game_id):
    def say(player, text):
        player.ask("POST", f"/v1/games/{game_id}/chat", {"text": text})

    for player in (ada, bo) * 3:
        say(player, "So much to say. " * 12)
    page = sit(phone(), ada, game_id)
    press(page, re.compile("^Chat"))
    log = page.locator(".chat-log")
    expect(log.locator(".chat-message").last).to_be_in_viewport()
    log.evaluate("(log) => new Promise((done) => { log.scrollTop = 0; log.onscroll = done; })")
    say(bo, "And one more")
    expect(page.get_by_role("button", name="1 new message")).to_be_visible()
    assert log.evaluate("(log) => log.scrollTop") == 0
    press(page, "1 new message")
    say(bo, "The last")
    expect(log.get_by_text("The last")).to_be_in_viewport()
    expect(page.locator(".chat-more")).to_have_count(0)


def test_back_from_the_rules_returns_to_the_game(phone, ada, game_id):
    page = sit(phone(), ada, game_id)
    press(page, "Menu")
    page.get_by_role("link", name="Rules").tap()
    page.get_by_role("link", name="Back").tap()
    asked(page, "reinforce")


def test_resigning_asks_first_and_the_table_is_told(phone, ada, bo, game_id):
    staying, leaving = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    asked(staying, "reinforce")
    from_menu(leaving, "Resign")
    assert not ada.game(game_id)["seats"][1]["resigned"]
    question = leaving.get_by_role("dialog", name="Resign this game?")
    question.get_by_role("button", name="Resign").tap()
    expect(staying.get_by_role("log")).to_contain_text("Bo resigns.")
    says(leaving, "You are out")


def test_a_secret_capital_stays_out_of_the_replay_on_a_phone_that_is_passed_round(phone, ada):
    seats = [ME | {"name": name} for name in ("Ada", "Bo", "Cy")]
    page = sit(phone(), ada, begin(ada, *seats, mode="MODE_CAPITALS"))
    press(page, "I am Ada")
    asked(page, "capital")
    tap(page, lit_in_sight(page))
    press(page, re.compile("my capital"))
    press(page, "I am Bo")
    asked(page, "capital")
    press(page, "Menu")
    page.get_by_role("link", name="Replay").tap()
    press(page, "Players")
    page.keyboard.press("End")
    expect(page.locator(".replay-caption")).to_contain_text("capital")
    expect(page.locator(".replay-players > li")).to_have_count(3)
    expect(page.locator(".board-crown, .replay-goal")).to_have_count(0)


def test_a_guest_resumes_a_game_whose_host_paused_it_and_resigned(phone, ada, bo, game_id):
    ada.ask("POST", f"/v1/games/{game_id}/table", {"command": {"pause": {}}})
    ada.play(game_id, resign={})
    page = sit(phone(), bo, game_id)
    press(page, "Resume the game")
    asked(page, "reinforce")
