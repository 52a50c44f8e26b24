"""A program that knows only `legal` finishes a game, and is never refused."""

from random import Random

import pytest

from tests.api.tables import EASY, ME, command_from, started

MODES = ["MODE_CLASSIC", "MODE_SECRET_MISSION", "MODE_TWO_PLAYER", "MODE_CAPITALS"]


@pytest.mark.parametrize("mode", MODES)
def test_players_who_know_only_legal_finish_a_game_from_its_setup_on(caller, mode):
    players = [caller(name) for name in ["Ann", "Bo", "Cy"][: 2 if "TWO" in mode else 3]]
    game_id = started(*players, rules={"mode": mode, "round_limit": 3})
    players[1].Play(game_id=game_id, command={"set_defense": {"defense": "DEFENSE_ASK"}})
    random, delegated = Random(mode), set()
    game = players[0].GetGame(game_id=game_id)["game"]
    while game["phase"] != "PHASE_FINISHED":
        seat = game["waiting_for"][0]
        if game["viewer_seat"] != seat:
            game = players[seat - 1].GetGame(game_id=game_id)["game"]
        assert not any(s["cards"] or s.get("mission") for s in game["seats"] if s["number"] != seat)
        command = command_from(game["legal"], random)
        if game["legal"]["auto_setup"] and game["version"] > 15 and seat not in delegated:
            command, delegated = {"auto_setup": {}}, delegated | {seat}
        request = {"game_id": game_id, "command": command, "expected_version": game["version"]}
        game = players[seat - 1].Play(**request)["game"]
    assert game["winners"]
    assert len(game["seed"]) == 64


def test_a_player_who_knows_only_legal_follows_the_stream_to_a_conquest(caller):
    player, random = caller("Ann"), Random(1)
    seats = [ME, {**EASY, "bot": "normal"}]
    game_id = player.CreateGame(rules={"setup": "SETUP_AUTOMATIC"}, seats=seats)["game"]["id"]
    game = player.StartGame(game_id=game_id)["game"]
    moves = []
    for response in player.WatchGame(game_id=game_id, after_version=0):
        moves += response["moves"]
        if not response["moves"] or moves[-1]["version"] < game["version"]:
            continue
        game = response["game"]
        if game["phase"] == "PHASE_FINISHED":
            break
        while game.get("legal"):
            game = player.Play(game_id=game_id, command=command_from(game["legal"], random))["game"]
    assert moves[-1]["events"][-1]["game_ended"]["ending"] == "ENDING_LAST_STANDING"
    assert [move["version"] for move in moves] == list(range(1, game["version"] + 1))
