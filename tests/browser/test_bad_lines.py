"""The game screen when the line, a proxy or the server is in the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import layout_faults
from tests.browser.board import tap
from tests.browser.holding_proxy import HoldingProxy
from tests.browser.playing import asked, begin, commands, position, press, reinforce, says, sit
from tests.browser.rest_player import ME, OPEN, RestPlayer
from tests.stack.process import wait_until

DUEL = {"position": position("peru:9", "brazil:30", rest=3), "mode": "MODE_TWO_PLAYER"}


def say(player, game_id, text):
    player.ask("POST", f"/v1/games/{game_id}/chat", {"text": text})


@pytest.mark.long
def test_troops_and_a_roll_outlive_a_reload_and_cannot_seem_cancelled(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], **DUEL)
    page = sit(phone(), ada, game_id)
    asked(page, "reinforce")
    tap(page, "peru")
    press(page, "All")
    page.reload()
    press(page, "Confirm")
    asked(page, "attack")
    tap(page, "brazil")

    request_ids = set()

    def lose(route):
        request_ids.add(route.request.post_data_json["request_id"])
        route.abort()

    page.route("**/moves", lose)
    press(page, "Roll")
    page.keyboard.press("Escape")
    for _ in range(2):
        says(page, "On its way: Peru attacks Brazil")
        expect(page.locator(".dock").get_by_role("button")).to_have_count(0)
        page.reload()
    says(page, "On its way")
    assert not layout_faults(page)
    page.unroute_all()
    expect(page.get_by_text("The move that was on its way has been played.")).to_be_visible()
    assert len(request_ids) == 1
    assert commands(ada, game_id) == ["place", "attack"]


def test_chat_is_shown_once_and_stays_read_when_the_stream_comes_late(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], **DUEL)
    say(bo, game_id, "Good luck")
    page = sit(phone(), ada, game_id)
    press(page, "Chat 1")
    expect(page.locator(".chat-message")).to_have_count(1)
    seen = "localStorage.getItem('kamchatka.1.seen')"
    wait_until(lambda: game_id in (page.evaluate(seen) or ""), "the stored copy")
    page.route("**/stream*", lambda route: route.abort())
    page.reload()
    asked(page, "reinforce")
    say(ada, game_id, "Thanks")
    page.unroute_all()
    expect(page.locator(".connection p")).to_have_count(0)
    press(page, "Chat")
    expect(page.locator(".chat-message > span")).to_have_text(["Good luck", "Thanks"])


@pytest.mark.long
def test_behind_a_proxy_that_holds_streams_back_all_is_played_by_polling(phone, stack, ada, bo):
    game_id = ada.create(ME, OPEN, **DUEL)
    with HoldingProxy(stack.url) as proxy:
        tv = phone(base_url=proxy.url)
        tv.goto(f"/g/{game_id}/table")
        page = sit(phone(base_url=proxy.url), ada, game_id)
        expect(tv.get_by_role("heading")).to_have_text("Waiting for 1 more player")
        bo.join(game_id)
        press(page, "Start the game")
        reinforce(page, "peru")
        ada.play(game_id, end_turn={})
        says(page, "Bo is reinforcing")
        expect(tv.get_by_role("heading")).to_have_text("Bo, your turn")
        say(bo, game_id, "Hello")
        expect(page.locator(".remark")).to_have_text("Bo: Hello")
        press(page, re.compile("^Players"))
        expect(page.get_by_role("dialog")).to_contain_text("1 spectator")
        expect(page.locator(".connection p")).to_have_count(0)

        (device,) = ada.ask("GET", "/v1/players/me/devices")["devices"]
        ada.ask("DELETE", f"/v1/players/me/devices/{device['id']}")
        say(bo, game_id, "Still there?")
        expect(page.get_by_text(re.compile("signed out")).first).to_be_visible()


@pytest.mark.long
def test_while_the_server_is_down_the_clock_stands_and_the_time_is_given_back(phone, own_stack):
    ada, bo = (RestPlayer(own_stack.url, name) for name in ("Ada", "Bo"))
    game_id = begin(ada, ME, OPEN, guests=[bo], turn_seconds=600, **DUEL)
    page = sit(phone(base_url=own_stack.url), ada, game_id)
    clock, note = page.get_by_role("timer"), page.get_by_text("the time will be given back")
    digits = re.compile(r"\d:\d\d")
    expect(clock).to_have_text(digits)
    page.context.set_offline(True)
    expect(page.get_by_text("Offline. Reconnecting…")).to_be_visible()
    expect(note).to_have_count(0)
    expect(clock).to_have_text(digits)
    page.context.set_offline(False)

    own_stack.server.kill()
    expect(note).to_be_visible()
    expect(clock).not_to_have_text(digits)
    assert not layout_faults(page)
    own_stack.server.start()
    expect(clock).to_have_text(digits)
    expect(note).to_have_count(0)
