import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from kamchatka.gamefile import write_game
from kamchatka.rules import Defense, Mode, Phase, Setup
from kamchatka.rules import commands as cmd
from kamchatka.rules.table_commands import TimeOut
from tests.browser.audit import audit
from tests.browser.chromium import PLAIN_HOST, sign_in, store
from tests.browser.lying_proxy import LyingProxy
from tests.browser.playing import begin, position, press
from tests.browser.recordings import imported, mission_game, moves_of, open_replay
from tests.browser.rest_player import ME, RestPlayer
from tests.rules.random_play import random_command
from tests.rules.table import Game

RELEASE_1_EXPORT = Path(__file__).parents[1] / "formats" / "1" / "export.json"
LAID = position("peru:40", "brazil:20 japan:1", "china:1", rest=1)


def rolls_in(moves, *kinds):
    events = (event for move in moves for event in move["events"])
    kinds = kinds or ("dice_rolled", "opening_rolled")
    return [event[kind] for event in events for kind in kinds if kind in event]


def dice_in(moves):
    sides = ("attack", "defense", "dice")
    return sum(len(roll.get(side, ())) for roll in rolls_in(moves) for side in sides)


def check_of(page, game_id):
    return open_replay(page, game_id, "?tab=dice").locator(".dice-check")


def fails(check, words):
    expect(check).to_contain_text(re.compile(words))
    expect(check.locator(".dice-verdict")).to_have_attribute("data-outcome", "failed")


def attack(ada, game_id, **how):
    """Rolls from Peru against Brazil, with the reserve placed first."""
    if place := ada.game(game_id, 1)["legal"].get("place"):
        ada.play(game_id, 1, place={"troops": {"peru": place["troops"]}})
    return ada.play(game_id, 1, attack={"source": "peru", "target": "brazil"} | how)


def finish(ada, game_id):
    ada.play(game_id, 2, resign={})
    return ada.play(game_id, 3, resign={})


def unruly_game(seats, **rules):
    """Every defender is asked, the clock often runs out, and a fourth seat resigns at once."""
    game, rng = Game(seats, round_limit=4, turn_seconds=60, **rules).start(), Random(1)
    for seat in range(1, seats + 1):
        game.play(cmd.SetDefense(Defense.ASK) if seat < 4 else cmd.Resign(), by=seat)
    while game.phase is not Phase.FINISHED:
        view = game.view(game.waiting_for[0])
        game.play(TimeOut() if rng.random() < 0.1 else random_command(view, rng))
    return write_game(game.moves)


@pytest.fixture(scope="module")
def game(stack):
    return imported(RestPlayer(stack.url, "Cy"), mission_game())


@pytest.fixture
def proxy(stack):
    with LyingProxy(stack.url) as liar:
        yield liar


@pytest.fixture
def deceived(phone, proxy):
    """A page that reaches the server only through the proxy."""
    return phone(base_url=proxy.url)


def test_on_plain_http_the_device_that_started_a_game_vouches_for_its_dice(phone, stack, ada):
    game_id = ada.create(ME, ME, ME, position=LAID, mode="MODE_SECRET_MISSION")
    page = sign_in(phone(base_url=stack.url.replace("127.0.0.1", PLAIN_HOST)), ada)
    page.goto(f"/g/{game_id}")
    press(page, re.compile("^Start"))
    page.locator(".game").wait_for()
    assert page.evaluate("crypto.subtle") is None
    check = check_of(page, game_id)
    expect(check).to_contain_text("The dice are sealed")

    for _ in range(3):
        attack(ada, game_id)
    moves = moves_of(ada, finish(ada, game_id))
    expect(check).to_contain_text(f"All {dice_in(moves)} dice check out")
    expect(check).to_contain_text("saw 3 of 3 rolls live")
    expect(check).to_contain_text("mixed in the last random number itself")
    expect(check).to_contain_text("could have read the seed")


def test_a_latecomer_with_full_storage_is_told_no_more_than_it_can_know(phone, ada):
    game_id = begin(ada, ME, ME, ME, position=LAID)
    attack(ada, game_id)
    page = phone()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    check = check_of(page, game_id)
    attack(ada, game_id)
    finish(ada, game_id)
    expect(check).to_contain_text("saw 1 of 2 rolls live. It read 1 earlier roll")
    expect(check).to_contain_text("cannot tell: it came after the start")


def test_honest_games_of_every_mode_check_out_and_a_stranger_vouches_for_no_more(phone, ada):
    page = phone()
    for file in [
        unruly_game(2),
        unruly_game(3, mode=Mode.CAPITALS, setup=Setup.AUTOMATIC),
        unruly_game(4, mode=Mode.SECRET_MISSION),
        RELEASE_1_EXPORT.read_bytes(),
    ]:
        game = imported(ada, file)
        moves = moves_of(ada, game)
        assert rolls_in(moves, "territory_conquered")
        check = check_of(page, game["id"])
        expect(check).to_contain_text(f"All {dice_in(moves)} dice check out")
        expect(check).to_contain_text("no record of any roll from before the end")
        expect(check).to_contain_text("cannot tell: it has no record of the game")


@pytest.mark.long
def test_reversed_losses_fail_and_the_keyboard_reaches_their_move(deceived, proxy, game):
    changed = []

    def reverse_losses(page):
        for move in page["moves"]:
            for roll in rolls_in([move], "dice_rolled"):
                lost, killed = roll["attacker_losses"], roll["defender_losses"]
                if lost != killed and len(changed) < 40:
                    roll.update(attacker_losses=killed, defender_losses=lost)
                    changed.append(move["version"])

    proxy.log = reverse_losses
    check = check_of(deceived, game["id"])
    fails(check, "The dice do not check out")
    announced = check.locator("[aria-live]")
    expect(announced).to_contain_text(re.compile(f"In move {changed[0]} .* the attacker loses"))
    check.get_by_role("button", name=f"Show move {changed[0]}").press("Enter")
    expect(deceived.locator(".replay")).to_have_attribute("data-version", str(changed[0]))
    audit(deceived)


def alter_the_dice(message):
    for roll in rolls_in(message["moves"], "dice_rolled"):
        roll["defense"][0] = roll["defense"][0] % 6 + 1


def remove_the_rolls_after_move_100(page):
    for move in page["moves"]:
        if move["version"] > 100:
            move["events"] = [event for event in move["events"] if "dice_rolled" not in event]


def cut_the_log_at_move_100(page):
    page["moves"] = [move for move in page["moves"] if move["version"] <= 100]


def leave_out_move_100(page):
    page["moves"] = [move for move in page["moves"] if move["version"] != 100]


@pytest.mark.parametrize(
    ("lie", "words"),
    [
        (alter_the_dice, r"In move \d+ the log has [\d ]+, but the seed gives"),
        (remove_the_rolls_after_move_100, r"In move 1\d\d [\w ]+ is taken, but no roll defeated"),
        (cut_the_log_at_move_100, "The log stops after move 100,"),
        (leave_out_move_100, "Move 100 is missing"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_false_log_fails_and_its_move_is_named(deceived, proxy, game, lie, words):
    proxy.log = lie
    fails(check_of(deceived, game["id"]), words)


def test_false_dice_shown_live_fail_against_the_true_log_also_after_a_reload(deceived, proxy, ada):
    game_id = begin(ada, ME, ME, ME, position=LAID)
    proxy.live = alter_the_dice
    deceived.goto(f"/g/{game_id}")
    deceived.locator(".game").wait_for()
    false = attack(ada, game_id)["version"]
    finish(ada, game_id)
    expect(deceived.locator(".ending")).to_contain_text("The log is not what this device saw")
    fails(check_of(deceived, game_id), f"In move {false} this device was shown other dice")


def test_the_copy_that_release_1_kept_is_compared_before_it_is_replaced(deceived, proxy, ada):
    game_id = begin(ada, ME, ME, ME, position=LAID)
    game = attack(ada, game_id)
    proxy.log = alter_the_dice
    open_replay(deceived, game_id)
    deceived.wait_for_function("() => localStorage.getItem('kamchatka.1.seen')")
    deceived.goto("/healthz")
    deceived.evaluate(f"localStorage.removeItem('kamchatka.1.sightings.{game_id}')")
    receipt = {"game": game_id, "commitment": game["seed_commitment"], "entropy": []}
    store(deceived, "receipts", [receipt])

    proxy.log = lambda page: None
    finish(ada, game_id)
    fails(check_of(deceived, game_id), f"In move {game['version']} this device was shown other")


def test_a_seed_other_than_the_one_that_this_device_was_promised_fails(deceived, proxy, ada):
    def promise_another_seed(message):
        if (game := message.get("game")) and not game["seed"]:
            game["seed_commitment"] = "0" * 64

    game_id = begin(ada, ME, ME, ME, position=LAID)
    proxy.live = promise_another_seed
    check = check_of(deceived, game_id)
    finish(ada, game_id)
    fails(check, "not the one it committed to")
