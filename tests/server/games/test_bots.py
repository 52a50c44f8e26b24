import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from kamchatka.rules import BOT_LEVELS
from kamchatka.v1.event_pb2 import ACTOR_BOT, ACTOR_STAND_IN
from tests.server.games.tables import (
    END_TURN,
    ME,
    all_moves,
    finished,
    front_line,
    game_when,
    play_one,
)
from tests.server.rpcs import Caller, open_table
from tests.stack.process import wait_until
from tests.stack.stack import Server

FAULTY = Path(__file__).with_name("faulty_bots.py")
QUICK = {"setup": "SETUP_AUTOMATIC", "round_limit": 2}


@contextmanager
def server_with(stack, bot_seconds, **levels):
    """A server whose levels are played by faulty bots, which no flag can ask for."""
    server = Server(stack.folder, stack.redis.url)
    settings = {
        "redis_url": stack.redis.url,
        "grpc_port": server.port,
        "bot_workers": 1,
        "bot_seconds": bot_seconds,
        "bot_classes": {level: f"{FAULTY}:{name}" for level, name in levels.items()},
    }
    program = f"from kamchatka.server.process import Settings, run; run(Settings(**{settings}))"
    server.command = [sys.executable, "-c", program]
    with server:
        yield server


def bot_game(host, *levels, **rules):
    seats = [{"kind": "SEAT_KIND_BOT", "bot": level} for level in levels]
    game_id = host.CreateGame(seats=seats, rules=QUICK | rules).game.id
    host.StartGame(game_id=game_id)
    return game_id


def test_bots_play_a_game_to_its_end_with_nobody_connected(ada):
    game_id = bot_game(ada, *BOT_LEVELS, setup="SETUP_CLAIM", round_limit=3)

    assert game_when(ada, game_id, finished).winners
    assert {move.actor for move in all_moves(ada, game_id)[2:]} == {ACTOR_BOT}


def test_a_stand_in_plays_until_the_player_comes_back(ada, ben):
    game_id = front_line(ada, ben, ada)
    ben.Play(game_id=game_id, command={"step_away": {}})
    ada.Play(game_id=game_id, seat=1, command=END_TURN)

    game_when(ada, game_id, lambda game: game.turn_seat == 3)

    assert {m.actor for m in all_moves(ada, game_id)[7:]} == {ACTOR_STAND_IN}
    assert not ben.Play(game_id=game_id, command={"come_back": {}}).game.seats[1].away


def test_bots_wait_while_the_game_is_paused(ada, ben):
    game_id = front_line(ada, ben, ben)
    ada.ChangeTable(game_id=game_id, command={"pause": {}})
    away = ada.Play(game_id=game_id, command={"step_away": {}}).move.version
    game_when(ada, bot_game(ada, "easy", "easy"), finished)

    assert ada.ChangeTable(game_id=game_id, command={"resume": {}}).move.version == away + 1
    game_when(ada, game_id, lambda game: game.turn_seat != 1)


@pytest.mark.parametrize(
    ("levels", "logged"),
    [
        (
            {"easy": "Raises", "normal": "Cheats", "hard": "AnswersNonsense"},
            ["(raised)", "ZeroDivisionError", "(illegal)", "(TROOPS_TO_PLACE)"],
        ),
        ({"easy": "Hangs", "normal": "HangsDeaf", "hard": "Crashes"}, ["(hung)", "(crashed)"]),
    ],
)
def test_the_server_makes_the_compulsory_move_for_a_faulty_bot(own_stack, levels, logged):
    with server_with(own_stack, 0.3, **levels) as server:
        host = Caller(server.grpc).new_player()
        game_id = bot_game(host, *levels, round_limit=1)

        game_when(host, game_id, finished)

        kinds = {move.command.WhichOneof("kind") for move in all_moves(host, game_id)[2:]}
        assert kinds == {"place", "end_turn"}
        assert [text for text in logged if text in server.log] == logged


def test_people_move_while_a_bot_hangs_and_a_stop_leaves_no_worker(own_stack):
    with server_with(own_stack, 300, easy="Hangs") as server:
        host = Caller(server.grpc).new_player()
        stuck = bot_game(host, "easy", "easy")
        workers = wait_until(psutil.Process(server.pid).children, "a worker")
        game_id = host.CreateGame(seats=[ME] * 3, rules=QUICK).game.id
        host.StartGame(game_id=game_id)

        assert play_one(host, game_id).move.version == 3
        assert host.GetGame(game_id=stuck).game.version == 2

        psutil.Process(server.pid).terminate()
        wait_until(lambda: not server.running, "the server to stop")
        assert not any(worker.is_running() for worker in workers)


def test_quick_bots_and_people_play_on_while_a_master_thinks(own_stack):
    with server_with(own_stack, 300, master="Hangs") as server:
        host = Caller(server.grpc).new_player()
        thinking = bot_game(host, "master", "master")
        wait_until(psutil.Process(server.pid).children, "a worker")

        assert game_when(host, bot_game(host, "easy", "normal"), finished).winners
        assert host.GetGame(game_id=thinking).game.version == 2


def test_a_bot_plays_on_after_the_server_is_killed_in_its_turn(own_stack):
    with server_with(own_stack, 300, easy="Hangs") as server:
        host = Caller(server.grpc).new_player()
        game_id = open_table(host, bots=2)
        while host.GetGame(game_id=game_id).game.turn_seat == 1:
            play_one(host, game_id)
        version = host.GetGame(game_id=game_id).game.version
        server.kill()

    game = game_when(host.at(own_stack.grpc), game_id, lambda game: game.turn_seat == 1)

    assert game.version > version
