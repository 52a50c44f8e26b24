"""Short ways to seat players and to move, over gRPC."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import grpc

from kamchatka import wire
from kamchatka.boards import WORLD
from kamchatka.rules import compulsory
from kamchatka.v1.command_pb2 import Command
from kamchatka.v1.game_pb2 import PHASE_FINISHED
from kamchatka.v1.game_service_pb2 import ImportGameRequest
from kamchatka.v1.game_service_pb2_grpc import GameServiceStub
from tests.server.rpcs import error_info
from tests.stack.process import wait_until

ME, OPEN = {"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}
EASY = {"kind": "SEAT_KIND_BOT", "bot": "easy"}
ATTACK = {"attack": {"source": "alaska", "target": "kamchatka"}}
END_TURN, RESIGN = {"end_turn": {}}, {"resign": {}}


def front_line(host, *guests, troops=10, holdings=(), **rules):
    """Seat 1 has placed its troops, and can attack seat 2's Kamchatka from Alaska.

    Seat 3 holds the rest. A guest that is the host takes another seat for the host.
    """
    owners = {"alaska": 1, "peru": 1, "kamchatka": 2, "japan": 2}
    position = {
        "owners": [owners.get(territory, 3) for territory in WORLD.ids],
        "troops": [troops if t in ("alaska", "kamchatka") else 1 for t in WORLD.ids],
        "turn_seat": 1,
        "holdings": holdings,
    }
    game_id = host.CreateGame(seats=[ME, OPEN, OPEN], position=position, rules=rules).game.id
    for guest in guests:
        guest.JoinGame(game_id=game_id)
    host.StartGame(game_id=game_id)
    host.Play(game_id=game_id, seat=1, command={"place": {"troops": {"peru": 3}}})
    return game_id


def command_for(game, choose=compulsory):
    return wire.encode(choose(wire.decode_game(game, WORLD)), Command)


def play_one(player, game_id, choose=compulsory, **fields):
    """One move of whichever of the player's seats is waited for."""
    seat = player.GetGame(game_id=game_id).game.waiting_for[0]
    game = player.GetGame(game_id=game_id, seat=seat).game
    return player.Play(game_id=game_id, seat=seat, command=command_for(game, choose), **fields)


def game_when(caller, game_id, condition):
    def look():
        game = caller.GetGame(game_id=game_id).game
        return game if condition(game) else None

    return wait_until(look, f"game {game_id} to change")


def finished(game):
    return game.phase == PHASE_FINISHED


def all_moves(caller, game_id, **fields):
    moves = []
    while True:
        page = caller.ListMoves(game_id=game_id, after_version=len(moves), **fields)
        moves += page.moves
        if len(moves) >= page.version:
            return moves


def events_of(moves, kind):
    return [getattr(e, kind) for move in moves for e in move.events if e.HasField(kind)]


def watched_until(stream, version):
    moves = []
    while not moves or moves[-1].version < version:
        moves += next(stream).moves
    return moves


def at_once(*calls):
    """What each call answered, or the reason for which it was refused."""
    gate = Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        except grpc.RpcError as error:
            return error_info(error).reason

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def exported(caller, game_id):
    return b"".join(part.chunk for part in caller.ExportGame(game_id=game_id))


def imported(player, data, request_id="", chunk=100_000):
    parts = (
        ImportGameRequest(chunk=data[start : start + chunk], request_id=request_id)
        for start in range(0, len(data), chunk)
    )
    bearer = [("authorization", f"Bearer {player.token}")] if player.token else []
    return GameServiceStub(player.channel).ImportGame(parts, metadata=bearer, timeout=280).game
