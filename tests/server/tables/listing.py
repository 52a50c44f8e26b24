"""Short ways to open tables among strangers. Other tests' tables share the list."""

from itertools import count

from kamchatka.boards import WORLD
from kamchatka.referee import first_move
from kamchatka.rules import Occupant, Rules, SeatKind
from kamchatka.rules.table_commands import Create
from tests.server.games.tables import ME, OPEN

_CLOCKS = count(4000)


def own_clock():
    """One that no other test's table has, and that does not run out during a test."""
    return next(_CLOCKS)


def table(host, *seats, turn_seconds=None, **policy):
    rules = {"setup": "SETUP_AUTOMATIC", "turn_seconds": turn_seconds or own_clock()}
    return host.CreateGame(seats=seats or (ME, OPEN), rules=rules, **policy).game


def listed_lobby(time_ms, turn_seconds=60, host_id="ada"):
    """The moves of one that was opened at that time."""
    seats = Occupant(SeatKind.PLAYER, name="Ada", player_id=host_id), Occupant(SeatKind.OPEN)
    command = Create(Rules(turn_seconds=turn_seconds), seats, listed=True)
    return [first_move(host_id, command, WORLD, bytes(32), time_ms)]


def open_ids(caller):
    return [game.id for game in caller.ListTables(page_size=200).games]


def kept_for(player):
    return {"player_id": player.id}
