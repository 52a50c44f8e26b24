"""One turn on the game screen, in good conditions and in bad."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import badge, shown, tap
from tests.browser.playing import (
    asked,
    begin,
    blitz,
    commands,
    position,
    press,
    reinforce,
    says,
    sit,
)
from tests.browser.rest_player import BOT, ME, OPEN

SET = ["peru", "japan", "ural"]


@pytest.fixture
def table(phone, ada, bo):
    """Ada is to move against Bo, who is not at a browser. The neutral army holds the rest."""

    def lay(cards=(), **options):
        armies = "peru:3 brazil:40 argentina:1 venezuela:2", "north_africa:3 central_america:4"
        laid = position(*armies, rest=3, holdings=[{"cards": cards}, {}])
        game_id = begin(ada, ME, OPEN, guests=[bo], position=laid, mode="MODE_TWO_PLAYER")
        return sit(phone(), ada, game_id, **options), game_id

    return lay


def assert_on_the_servers_board(page, game):
    assert shown(page) == {"owners": game["owners"], "troops": game["troops"]}


def test_a_turn_from_the_trade_to_the_fortification(table, ada):
    page, game_id = table(cards=SET)
    expect(page).to_have_title(re.compile("Your turn"))
    audit(page)
    tap(page, "peru")
    press(page, "All")
    says(page, "now confirm")
    expect(page.locator(".dock .button-primary")).to_have_text("Confirm")
    audit(page)
    press(page, "Trade for +4")
    says(page, "place 4 troops")
    page.get_by_role("slider").fill("2")
    press(page, "Undo")
    terms = ["4 territories +3", "South America +2", "Cards +4"]
    expect(page.locator(".sum li")).to_have_text(terms)
    tap(page, "peru")
    tap(page, "brazil")
    press(page, "+5")
    says(page, "place 2 troops")
    press(page, "All")
    assert commands(ada, game_id) == ["trade"]
    press(page, "Confirm")
    asked(page, "attack")

    tap(page, "argentina")
    expect(page.get_by_role("alert")).to_contain_text("Argentina has only one troop")
    tap(page, "brazil")
    tap(page, "north_africa")
    audit(page)
    page.get_by_role("button", name="Blitz").tap()
    asked(page, "occupy")
    expect(page.get_by_role("img", name=re.compile("the defender 3"))).to_be_visible()
    page.get_by_role("slider").fill("10")
    audit(page)
    press(page, "Move 10")
    says(page, "pick a target for North Africa")

    press(page, "End attack")
    asked(page, "fortify")
    tap(page, "peru")
    tap(page, "north_africa")
    press(page, "All")
    press(page, "Move 5, end turn")
    says(page, "Bo is reinforcing")
    game = ada.game(game_id)
    assert_on_the_servers_board(page, game)
    expect(badge(page, "peru")).to_have_attribute("data-troops", "1")
    assert len(game["seats"][0]["cards"]) == 1


def test_each_target_shows_the_chance_that_the_server_works_out(table, ada):
    page, _ = table()
    reinforce(page, "venezuela")
    tap(page, "venezuela")
    tap(page, "central_america")
    for attackers in (6, 5):
        odds = ada.ask("GET", f"/v1/odds?attackers={attackers}&defenders=4")
        chip = page.locator("[data-chip=central_america]")
        expect(chip).to_have_text(f"{odds['win_chance']:.0%}")
        press(page, "Leave more behind")


def test_the_chance_counts_the_one_die_of_a_defender_who_is_away(phone, ada, bo):
    laid = position("peru:6 siam:1", "brazil:5", "", rest=3)
    game_id = begin(ada, ME, OPEN, BOT, guests=[bo], position=laid)
    bo.play(game_id, set_defense={"defense": "DEFENSE_ONE_DIE"})
    assert bo.play(game_id, step_away={})["seats"][1]["away"]
    page = sit(phone(), ada, game_id)
    reinforce(page, "siam")
    tap(page, "peru")
    expect(page.locator("[data-chip=brazil]")).to_have_text("75%")


def test_a_pending_occupation_is_asked_again_after_a_reload(table, ada):
    page, game_id = table()
    reinforce(page, "peru")
    blitz(page, "brazil", "north_africa")
    asked(page, "occupy")
    page.reload()
    says(page, "move more troops into North Africa?")
    press(page, "None")
    press(page, "Carry on")
    asked(page, "attack")
    expect(badge(page, "north_africa")).to_have_attribute("data-troops", "3")
    assert commands(ada, game_id) == ["place", "attack", "occupy"]


@pytest.mark.long
def test_a_roll_whose_answer_is_lost_with_the_stream_is_played_once(table, ada, stack):
    page, game_id = table()
    reinforce(page, "peru")
    request_ids = []

    def lose_the_answer(route):
        request_ids.append(route.request.post_data_json["request_id"])
        if len(request_ids) > 1:
            return route.continue_()
        route.fetch()
        return route.abort()

    # The stream is cut by a restart, and kept from coming back.
    page.route("**/stream*", lambda route: route.abort())
    page.route("**/moves", lose_the_answer)
    stack.gateway.restart()
    tap(page, "brazil")
    tap(page, "north_africa")
    press(page, "Roll")
    expect(page.get_by_role("img", name=re.compile("^Attack"))).to_be_visible()
    assert len(request_ids) > 1
    assert len(set(request_ids)) == 1
    assert commands(ada, game_id) == ["place", "attack"]

    game = ada.play(game_id, end_turn={})
    page.unroute_all()
    says(page, "Bo is reinforcing")
    assert_on_the_servers_board(page, game)


def test_a_tap_made_offline_is_kept_and_a_second_is_told_to_wait(table, ada):
    page, game_id = table()
    asked(page, "reinforce")
    tap(page, "peru")
    press(page, "All")
    page.context.set_offline(True)
    press(page, "Confirm")
    says(page, "On its way: your troops")
    tap(page, "brazil")
    expect(page.locator(".remark")).to_have_text("Your last move is still on its way.")
    page.context.set_offline(False)
    asked(page, "attack")
    assert commands(ada, game_id) == ["place"]


@pytest.mark.long
def test_coming_back_tells_what_happened_and_can_play_it_again(phone, ada, bo):
    laid = position("peru:3 brazil:1", "north_africa:40", rest=3)
    game_id = begin(ada, ME, OPEN, guests=[bo], position=laid, mode="MODE_TWO_PLAYER")
    ada.play(game_id, place={"troops": {"peru": 3}})
    ada.play(game_id, end_turn={})
    bo.play(game_id, place={"troops": {"north_africa": 3}})
    bo.play(game_id, attack={"source": "north_africa", "target": "brazil", "blitz": True})
    bo.play(game_id, occupy={})
    bo.play(game_id, end_turn={})
    page = phone()
    page.clock.install()
    sit(page, ada, game_id, pace="normal")
    recap = page.get_by_role("region", name="Since your last turn")
    expect(recap).to_contain_text("Bo took Brazil from you.")
    audit(page)

    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    press(page, "Watch")
    says(page, "Bo is reinforcing")
    expect(badge(page, "brazil")).to_have_attribute("data-owner", "1")
    press(page, "Skip")
    asked(page, "reinforce")
    expect(badge(page, "brazil")).to_have_attribute("data-owner", "2")


def test_a_turn_is_played_by_keyboard_alone_and_spoken(table, ada):
    page, game_id = table()
    focused = page.locator(":focus")

    def choose(name):
        expect(page.locator(".picker :focus")).to_have_count(1)
        page.keyboard.press("Home")
        for _ in range(page.locator(".picker button").count()):
            if not focused.text_content().startswith(name):
                page.keyboard.press("ArrowRight")
        expect(focused).to_have_accessible_name(re.compile(f"^{name}"))
        page.keyboard.press("Enter")

    def enter(name):
        expect(focused).to_have_accessible_name(re.compile(name))
        expect(focused).to_be_enabled()
        page.keyboard.press("Enter")

    asked(page, "reinforce")
    for _ in range(10):
        if not page.locator(".picker :focus").count():
            page.keyboard.press("Tab")
    choose("Brazil")
    audit(page)
    page.keyboard.press("a")
    enter("Confirm")
    asked(page, "attack")
    choose("Brazil")
    expect(focused).to_have_accessible_name("North Africa: Bo, 3 troops. Chance 99%.")
    choose("North Africa")
    enter("Blitz")
    enter(r"Move \d+")
    asked(page, "attack")
    expect(page.get_by_role("log")).to_contain_text("Ada conquers North Africa from Brazil")
    expect(page.get_by_role("button", name="End attack")).to_be_enabled()
    page.keyboard.press("e")
    asked(page, "fortify")
    choose("Peru")
    choose("Argentina")
    enter("end turn")
    says(page, "Bo is reinforcing")
    assert commands(ada, game_id) == ["place", "attack", "occupy", "end_attack", "fortify"]


def test_troops_that_are_put_down_are_sent_before_the_clock_runs_out(phone, ada, bo):
    laid = position("peru:9 siam:1", "brazil:5", rest=3)
    game_id = begin(ada, ME, OPEN, guests=[bo], position=laid, turn_seconds=3600)
    page = phone()
    page.clock.install()
    asked(sit(page, ada, game_id), "reinforce")
    tap(page, "peru")
    press(page, "All")
    page.clock.fast_forward(3_599_000)
    asked(page, "attack")
    assert commands(ada, game_id) == ["place"]
