"""Release 1 meets a game with fog, teams and eight seats."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.server.games.tables import EASY, OPEN, finished, game_when
from tests.server.rpcs import Caller, open_table, refused

pytestmark = pytest.mark.long

RULES = {"fog": True, "team_size": 2, "win_percent": 70, "round_limit": 6}


@pytest.mark.parametrize("level", ["legal", "easy", "normal", "hard"])
def test_release_1s_client_takes_a_seat_and_plays_to_the_end(release_1, stack, level):
    host = Caller(stack.grpc).new_player()
    # The eighth seat has a colour that release 1 does not know.
    game_id = host.CreateGame(seats=[EASY] * 7 + [OPEN], rules=RULES).game.id
    program = Path(__file__).with_name("fog_game.py")
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(release_1.run, program, stack.grpc, game_id, level)
        game_when(host, game_id, lambda game: game.seats[7].player_id or running.done())
        host.StartGame(game_id=game_id)
        ended = running.result()
    assert ended.returncode == 0, ended.stderr
    seen, game = json.loads(ended.stdout), host.GetGame(game_id=game_id).game
    assert finished(game) and seen["own_moves"] > 8
    assert seen["version"] == seen["listed"] == game.version
    assert (seen["winners"], seen["games"]) == (game.winners, [game_id])
    # Its bots know no allies. `run_bot` logs a refused attack on one, and makes the least move.
    assert level != "legal" or not ended.stderr


def test_release_1s_server_gives_nothing_away_from_the_listing_or_the_chat(release_1, own_stack):
    old_server = own_stack.add_server("--no-rate-limits", program=release_1.kamchatka)
    ada, ben, cleo, dan = (Caller(own_stack.grpc).new_player() for _ in range(4))
    game_id = open_table(ada, ben, cleo, dan, fog=True, team_size=2)
    ada.SendChat(game_id=game_id, text="north", to_team=True)
    rival = ben.at(old_server.grpc)
    for games in (rival.ListGames().games, next(rival.WatchGames()).games):
        assert {(s.income, s.reserve, *s.cards) for s in games[0].seats} == {(-1, -1)}
    for caller in (rival, Caller(old_server.grpc)):
        with refused("GAME_CORRUPT"):
            caller.ListChat(game_id=game_id)
        with refused("GAME_CORRUPT"):
            next(caller.WatchGame(game_id=game_id, after_chat_id="0"))
