"""One game between bots, the same every time for the same seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from time import process_time

from kamchatka.boards import WORLD
from kamchatka.bots.bot import Bot
from kamchatka.engine.guard import Guest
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
) -> Iterator[tuple[Move, State]]:
    """Each move, without a time, and the one state that they change. Entrants are by seat."""
    seats = tuple(_occupant(e.name, seat) for seat, e in enumerate(entrants, start=1))
    state, creation = State(), Create(rules, seats, position)
    events = create(_HOST, creation, WORLD, sha256(seed.encode()).digest())
    evolve_move(state, 0, events)
    yield Move(1, 0, 0, events, Actor.PLAYER, server_command=creation, player_id=_HOST), state
    events = decide_table(state, _HOST, Start())
    evolve_move(state, 0, events)
    yield Move(2, 0, 0, events, Actor.PLAYER, server_command=Start(), player_id=_HOST), state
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
            assert command
            events, actor, player_id = decide(state, seat, command), Actor.BOT, ""
        evolve_move(state, seat, events)
        yield Move(state.version, seat, 0, events, actor, command, None, None, player_id), state


def _occupant(name: str, seat: int) -> Occupant:
    if name in BOT_LEVELS:
        return Occupant(SeatKind.BOT, bot=name)
    shown = name.rpartition(":")[2][:MOST_NAME_LENGTH]
    return Occupant(SeatKind.PLAYER, name=shown, player_id=f"{_HOST}-{seat}", program=True)
