import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST, sign_in, store
from tests.browser.playing import position, press
from tests.browser.recordings import imported, mission_game, moves_of, open_replay
from tests.browser.rest_player import ME


def dice_in(moves):
    return sum(
        len(roll.get(side, ()))
        for move in moves
        for event in move["events"]
        for roll in [event.get("dice_rolled") or event.get("opening_rolled") or {}]
        for side in ("attack", "defense", "dice")
    )


@pytest.fixture
def game(ada):
    return imported(ada, mission_game())


def test_on_plain_http_the_device_that_started_a_game_vouches_for_its_dice(phone, stack, ada):
    laid = position("peru:40", "brazil:20 japan:1", "china:1", rest=1)
    game_id = ada.create(ME, ME, ME, position=laid)
    page = sign_in(phone(base_url=stack.url.replace("127.0.0.1", PLAIN_HOST)), ada)
    page.goto(f"/g/{game_id}")
    press(page, re.compile("^Start"))
    page.locator(".game").wait_for()
    assert page.evaluate("crypto.subtle") is None
    open_replay(page, game_id, "?tab=dice")
    check = page.locator(".dice-check")
    expect(check).to_contain_text("The dice are sealed")

    reserve = ada.game(game_id, 1)["legal"]["place"]["troops"]
    ada.play(game_id, 1, place={"troops": {"peru": reserve}})
    ada.play(game_id, 1, attack={"source": "peru", "target": "brazil", "blitz": True})
    ada.play(game_id, 2, resign={})
    end = ada.play(game_id, 3, resign={})
    expect(check).to_contain_text(f"All {dice_in(moves_of(ada, end))} dice check out")
    expect(check).to_contain_text("mixed in the last random number itself")
    expect(check).to_contain_text("could have read the seed")


def test_a_stranger_is_told_that_the_rolls_hold_and_what_only_a_player_can_know(phone, ada, game):
    check = open_replay(phone(), game["id"], "?tab=dice").locator(".dice-check")
    expect(check).to_contain_text(f"All {dice_in(moves_of(ada, game))} dice check out")
    expect(check).to_contain_text("did not see the game before its end")


def test_one_altered_die_fails_the_check_and_its_move_is_named(phone, ada, game):
    moves = moves_of(ada, game)
    battle = [move for move in moves if "dice_rolled" in move["events"][0]][30]
    defense = battle["events"][0]["dice_rolled"]["defense"]
    defense[0] = defense[0] % 6 + 1
    page = phone()
    page.route("**/moves?*", lambda route: route.fulfill(json={"moves": moves}))
    check = open_replay(page, game["id"], "?tab=dice").locator(".dice-check")
    expect(check).to_contain_text("The dice do not check out")
    expect(check).to_contain_text(f"In move {battle['version']} ")


def test_a_seed_other_than_the_one_that_this_device_was_promised_fails(phone, game):
    page = phone()
    store(page, "receipts", [{"game": game["id"], "commitment": "0" * 64, "entropy": []}])
    check = open_replay(page, game["id"], "?tab=dice").locator(".dice-check")
    expect(check).to_contain_text("not the one it committed to")
