"""One game between bots, the same every time for the same seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from kamchatka.boards import load_board, shared
from kamchatka.bots.bot import Bot
from kamchatka.referee import Game, GuardedBot, first_move
from kamchatka.rules import (
    BOT_LEVELS,
    MOST_NAME_LENGTH,
    Board,
    Move,
    Occupant,
    Position,
    Rules,
    SeatKind,
    State,
    evolve_move,
)
from kamchatka.rules.table_commands import Create, Start

MOVE_SECONDS = 10
_HOST = "arena"


class BotHung(Exception):
    pass


@dataclass(slots=True)
class Entrant:
    """A bot at the table, and what it did there."""

    name: str
    """A level, or else what its seat is called."""
    bot: Bot
    seconds_by_round: dict[int, float] = field(default_factory=dict)
    """CPU time spent thinking. Round 0 is the setup."""
    faults: list[str] = field(default_factory=list)


def play_game(
    entrants: Sequence[Entrant],
    rules: Rules,
    seed: str,
    position: Position | None = None,
    board: Board | None = None,
) -> Iterator[tuple[Move, State]]:
    """Each move, without a time, and the one state that they change. Entrants are by seat.

    Without a board, the game is on the built-in one that the rules name.
    """
    seats = [_occupant(e.name, seat) for seat, e in enumerate(entrants, start=1)]
    guards = [
        GuardedBot(e.bot.act, None if e.name in BOT_LEVELS else MOVE_SECONDS) for e in entrants
    ]
    game = Game()
    state = game.state
    for move in open_game(game, seats, rules, seed, position, board):
        yield move, state
    while waiting := state.waiting_for:
        seat = waiting[0]
        entrant, guard = entrants[seat - 1], guards[seat - 1]
        move, fault = guard.move(game, seat)
        thought = entrant.seconds_by_round
        thought[state.round] = thought.get(state.round, 0) + guard.thought_seconds
        if fault:
            if fault.kind == "hung":
                raise BotHung(f"{entrant.name} {fault.cause}")
            # A built-in bot's fault is a bug, which must not pass for a weak move.
            if entrant.name in BOT_LEVELS:
                raise fault
            entrant.faults.append(f"move {move.version}: {fault.cause}")
        # Not `game.apply`, since the arena has no clocks to keep.
        evolve_move(state, seat, move.events, move.player_id)
        yield move, state


def open_game(
    game: Game,
    seats: Sequence[Occupant],
    rules: Rules,
    seed: str,
    position: Position | None = None,
    board: Board | None = None,
) -> Iterator[Move]:
    """Creates and starts an empty game. Each move is applied before it is given."""
    board = shared(board) if board else load_board(rules.board_id)
    create = Create(rules, tuple(seats), position)
    game.apply(move := first_move(_HOST, create, board, sha256(seed.encode()).digest()))
    yield move
    game.apply(move := game.decide_table(_HOST, Start()))
    yield move


def program_seat(name: str, seat: int) -> Occupant:
    shown = name[:MOST_NAME_LENGTH]
    return Occupant(SeatKind.PLAYER, name=shown, player_id=f"{_HOST}-{seat}", program=True)


def _occupant(name: str, seat: int) -> Occupant:
    return Occupant(SeatKind.BOT, bot=name) if name in BOT_LEVELS else program_seat(name, seat)
