"""Games from start to end, with nothing but phones."""

import re

import pytest
from playwright.sync_api import expect

from kamchatka.boards import WORLD
from tests.browser.board import lit_in_sight, shown, tap
from tests.browser.chromium import player_of, store
from tests.browser.playing import asked, begin, end_turn, press, reinforce, sit
from tests.browser.rest_player import BOT, ME
from tests.stack.process import wait_until

# After that the friends only dig in, so that the bot brings the game to a quick end.
ATTACKING_ROUNDS = 2


@pytest.mark.long
def test_two_phones_and_a_bot_play_to_a_winner_and_step_through_the_replay(phone, ada):
    host, guest = phone(), phone()
    for page in (host, guest):
        store(page, "pace", "instant")
    host.goto("/")
    host.get_by_role("link", name="New game").tap()
    host.get_by_role("button", name="Create and invite").tap()
    link = re.search(r"http\S+/g/[0-9A-Z]{10}", host.locator(".invitation").inner_text())[0]
    game_id = link.rsplit("/")[-1]
    guest.goto(link)
    guest.get_by_label("Your name").fill("Bo")
    press(guest, "Take a seat")
    # The bot wins long before this. It only keeps freak dice from running the test out of time.
    limit = {"command": {"change_rules": {"rules": {"setup": "automatic", "round_limit": 25}}}}
    bearer = {"Authorization": f"Bearer {player_of(host)['token']}"}
    assert host.request.post(f"/v1/games/{game_id}/table", data=limit, headers=bearer).ok
    press(host, "Start the game")

    game = play_out(ada, game_id, lambda seat: guest if seat["name"] == "Bo" else host)

    assert [seat["kind"] for seat in game["seats"]].count("SEAT_KIND_BOT") == 1
    winner = game["seats"][game["winners"][0] - 1]["name"]
    for page in (host, guest):
        expect(page.get_by_role("heading", name=f"{winner} wins")).to_be_visible()
        assert shown(page) == {"owners": game["owners"], "troops": game["troops"]}

    guest.get_by_role("link", name="Replay").tap()
    slider = guest.get_by_role("slider")
    expect(slider).to_have_attribute("max", str(game["version"]))
    slider.fill("20")
    for version in (21, 22, 23):
        guest.keyboard.press("ArrowRight")
        expect(slider).to_have_value(str(version))
        then = ada.ask("GET", f"/v1/games/{game_id}?version={version}")["game"]
        assert shown(guest) == {"owners": then["owners"], "troops": then["troops"]}


@pytest.mark.parametrize(
    ("mode", "setup"),
    [
        ("MODE_CLASSIC", "SETUP_CLAIM"),
        ("MODE_SECRET_MISSION", "SETUP_DEAL"),
        ("MODE_TWO_PLAYER", "SETUP_DEAL"),
        ("MODE_CAPITALS", "SETUP_CLAIM"),
    ],
)
@pytest.mark.long
def test_a_mode_is_played_from_its_own_setup_to_its_end(phone, ada, mode, setup):
    bots = [BOT] * (1 if mode == "MODE_TWO_PLAYER" else 2)
    game_id = begin(ada, ME, *bots, mode=mode, setup=setup, round_limit=4)
    page = sit(phone(), ada, game_id)
    asked(page, "claim" if setup == "SETUP_CLAIM" else "deploy")
    tap(page, first := lit_in_sight(page))
    press(page, "Place the rest for me")
    if mode == "MODE_CAPITALS":
        asked(page, "capital")
        tap(page, first)
        press(page, re.compile("my capital"))
    wait_until(lambda: ada.game(game_id)["round"], "the first round")

    game = play_out(ada, game_id, lambda seat: page)

    expect(page.locator(".ending")).to_be_visible()
    assert shown(page) == {"owners": game["owners"], "troops": game["troops"]}


def play_out(reader, game_id, page_of):
    def due():
        game = reader.game(game_id)
        seats = [game["seats"][seat - 1] for seat in game["waiting_for"]]
        return game if game["winners"] or any(seat["player_id"] for seat in seats) else None

    while not (game := wait_until(due, "a friend's turn or the end"))["winners"]:
        take_turn(page_of(game["seats"][game["turn_seat"] - 1]), game)
        turn = game["round"], game["turn_seat"]
        wait_until(lambda turn=turn: moved_on(reader.game(game_id), turn), "the end of the turn")
    return game


def moved_on(game, turn):
    return game["winners"] or (game["round"], game["turn_seat"]) != turn


def take_turn(page, game):
    asked(page, "reinforce")
    owners = dict(zip(WORLD.ids, game["owners"], strict=True))
    source, target = next(
        (territory.id, neighbor)
        for territory in WORLD.territories
        for neighbor in territory.neighbors
        if owners[territory.id] == game["turn_seat"] != owners[neighbor]
    )
    reinforce(page, source)
    if game["round"] <= ATTACKING_ROUNDS:
        tap(page, source)
        tap(page, target)
        page.get_by_role("button", name="Blitz").tap()
        occupy = page.get_by_role("button", name=re.compile(r"^Move \d|Carry on"))
        occupy.or_(page.get_by_role("button", name="End attack")).wait_for()
        if occupy.is_visible():
            occupy.tap()
    end_turn(page)
