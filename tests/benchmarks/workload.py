"""The game that the benchmarks play: four seats on the world, which can go on for ever.

A turn is a placement, three attacks of one roll each, and its end.
"""

from dataclasses import dataclass

import psutil

from kamchatka import wire
from kamchatka.boards import WORLD
from kamchatka.rules import Position
from kamchatka.rules.commands import Attack, EndTurn, Place
from kamchatka.v1 import game_pb2
from kamchatka.v1.command_pb2 import Command
from tests.server.games.tables import ME, OPEN

ATTACKS = 3
# By seat: the territory that it attacks from, and the one that it attacks.
FRONTS = (
    ("alaska", "kamchatka"),
    ("kamchatka", "alaska"),
    ("brazil", "north_africa"),
    ("north_africa", "brazil"),
)
_STACKS = {source: seat for seat, (source, _) in enumerate(FRONTS, 1)}
POSITION = Position(
    tuple(_STACKS.get(territory, i % 4 + 1) for i, territory in enumerate(WORLD.ids)),
    tuple(5000 if territory in _STACKS else 3 for territory in WORLD.ids),
)
_INCOME = 3
# As (seat, command).
ROUND = [
    (seat, command)
    for seat, (source, target) in enumerate(FRONTS, 1)
    for command in (Place({source: _INCOME}), *[Attack(source, target)] * ATTACKS, EndTurn())
]
ENCODED_ROUND = [(seat, wire.encode(command, Command)) for seat, command in ROUND]


@dataclass
class Table:
    """A game in which one player has the odd seats and another the even ones."""

    game_id: str
    players: tuple

    def player(self, seat):
        return self.players[(seat - 1) % 2]


def open_tables(stranger, count, **rules):
    tables = []
    for _ in range(count):
        host, guest = players = stranger.new_player("Ada"), stranger.new_player("Ben")
        position = wire.encode(POSITION, game_pb2.Position)
        game_id = host.CreateGame(
            seats=[ME, OPEN, ME, OPEN], position=position, rules=rules
        ).game.id
        guest.JoinGame(game_id=game_id)
        guest.JoinGame(game_id=game_id)
        host.StartGame(game_id=game_id)
        tables.append(Table(game_id, players))
    return tables


def long_game(player, moves):
    """The id of a game of about so many moves, played through the API so that any release can."""
    position = wire.encode(POSITION, game_pb2.Position)
    game_id = player.CreateGame(seats=[ME] * len(FRONTS), position=position).game.id
    player.StartGame(game_id=game_id)
    plays = [{"game_id": game_id, "seat": seat, "command": move} for seat, move in ENCODED_ROUND]
    for _ in range(moves // len(plays)):
        (reply,) = player.PlayMany(plays=plays)
        assert all(outcome.HasField("played") for outcome in reply.outcomes), reply
    return game_id


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def cpu_seconds(serve):
    return {name: sum(part.cpu_times()[:2]) for name, part in parts_of(serve).items()}


def parts_of(serve):
    """The processes of a `kamchatka serve`, each under a name for what it is."""
    parts = {"serve": psutil.Process(serve.pid)}
    for process in serve.descendants():
        words = process.cmdline()
        name = next((word for word in ("server", "gateway") if word in words), None)
        is_redis = process.name().startswith(("valkey", "redis"))
        parts["Redis" if is_redis else name or f"other {process.pid}"] = process
    return parts
