"""One game between bots, the same every time for the same seed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from time import process_time

from kamchatka.boards import WORLD
from kamchatka.bots.arena.guest import Guest
from kamchatka.bots.bot import Bot
from kamchatka.rules import (
    BOT_LEVELS,
    MOST_NAME_LENGTH,
    Actor,
    Move,
    Occupant,
    Phase,
    Position,
    Rules,
    SeatKind,
    State,
    create,
    decide,
    decide_table,
    evolve_move,
    view,
)
from kamchatka.rules.table_commands import Create, Start

_HOST = "arena"


@dataclass(slots=True)
class Entrant:
    """A bot at the table, and what it did there."""

    name: str
    bot: Bot
    seconds_by_round: dict[int, float] = field(default_factory=dict)
    """CPU time spent thinking. Round 0 is the setup."""
    faults: list[str] = field(default_factory=list)


def play_game(
    entrants: Sequence[Entrant], rules: Rules, seed: str, position: Position | None = None
) -> tuple[State, list[Move]]:
    """The entrants are in seat order. The moves have no time."""
    state, moves = _started(entrants, rules, seed, position)
    guests = [None if e.name in BOT_LEVELS else Guest(e.bot, e.faults) for e in entrants]
    while state.phase is not Phase.FINISHED:
        seat = state.waiting_for[0]
        entrant, guest = entrants[seat - 1], guests[seat - 1]
        seen = view(state, seat)
        began = process_time()
        command = guest.act(seen) if guest else entrant.bot.act(seen)
        thought = entrant.seconds_by_round
        thought[state.round] = thought.get(state.round, 0) + process_time() - began
        if guest:
            command, events = guest.decide(state, seat, command)
            actor, player_id = Actor.PLAYER, state.seats[seat - 1].player_id
        else:
            events, actor, player_id = decide(state, seat, command), Actor.BOT, ""
        evolve_move(state, seat, events)
        moves.append(Move(state.version, seat, 0, events, actor, command, None, None, player_id))
    return state, moves


def _started(
    entrants: Sequence[Entrant], rules: Rules, seed: str, position: Position | None
) -> tuple[State, list[Move]]:
    seats = tuple(_occupant(e.name, seat) for seat, e in enumerate(entrants, start=1))
    state, creation, start = State(), Create(rules, seats, position), Start()
    created = create(_HOST, creation, WORLD, sha256(seed.encode()).digest())
    evolve_move(state, 0, created)
    started = decide_table(state, _HOST, start)
    evolve_move(state, 0, started)
    return state, [
        Move(1, 0, 0, created, Actor.PLAYER, server_command=creation, player_id=_HOST),
        Move(2, 0, 0, started, Actor.PLAYER, server_command=start, player_id=_HOST),
    ]


def _occupant(name: str, seat: int) -> Occupant:
    if name in BOT_LEVELS:
        return Occupant(SeatKind.BOT, bot=name)
    shown = name.rpartition(":")[2][:MOST_NAME_LENGTH]
    return Occupant(SeatKind.PLAYER, name=shown, player_id=f"{_HOST}-{seat}", program=True)
