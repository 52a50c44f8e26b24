"""A run of bots' moves, as a worker process plays it. No fault of a bot stops it."""

import faulthandler
import secrets
import signal
import time
import traceback
from dataclasses import dataclass, field
from typing import NoReturn

from kamchatka.boards import WORLD
from kamchatka.bots import Bot, make_bot
from kamchatka.rules import (
    Actor,
    Command,
    Event,
    Move,
    Refusal,
    SeatKind,
    State,
    bot_seats,
    compulsory,
    decide,
    evolve_move,
    view,
)

_STAND_IN_LEVEL = "normal"
# A run is appended at once. Short ones let the games take turns at a worker.
_RUN_MOVES = 48
_RUN_SECONDS = 0.1


@dataclass(slots=True)
class Job:
    # Its board is left blank if it is the world, which is larger than the rest of the state.
    state: State
    # A level's name, and the `module:Class` that plays in its place.
    classes: dict[str, str]
    seconds: float
    # The bot that is to move has brought a worker down, and is not asked in this run.
    skip_first_bot: bool = False


@dataclass(slots=True)
class Run:
    """Moves in a row, without their times, and the (kind, seat, cause) of the bots' faults."""

    moves: list[Move] = field(default_factory=list)
    faults: list[tuple[str, int, str]] = field(default_factory=list)


class _OutOfTime(BaseException):
    """No Exception, so that a bot's own `except Exception` lets it through."""


class _Table:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._state = job.state
        self._bots: dict[int, Bot] = {}
        self._failed = set(bot_seats(job.state)[:1]) if job.skip_first_bot else set()
        self._run = Run()

    def play(self) -> Run:
        state, moves = self._state, self._run.moves
        end = time.monotonic() + _RUN_SECONDS
        while len(moves) < _RUN_MOVES and (seats := bot_seats(state)):
            seat = seats[0]
            # A seat that has failed gets its compulsory moves now, and holds nobody up again.
            if moves and seat not in self._failed and time.monotonic() > end:
                break
            stand_in = state.seat(seat).kind is not SeatKind.BOT
            chosen = None if seat in self._failed else self._ask(seat, stand_in)
            command, events = chosen or self._compulsory(seat, stand_in)
            evolve_move(state, seat, events)
            actor = Actor.STAND_IN if stand_in else Actor.BOT
            moves.append(Move(state.version, seat, 0, events, actor, command))
        return self._run

    def _ask(self, seat: int, stand_in: bool) -> tuple[Command, tuple[Event, ...]] | None:
        kind = "raised"
        try:
            signal.setitimer(signal.ITIMER_REAL, self._job.seconds)
            try:
                command = self._bot(seat, stand_in).act(view(self._state, seat, stand_in=stand_in))
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            kind = "illegal"
            return command, tuple(decide(self._state, seat, command, stand_in=stand_in))
        except _OutOfTime:
            kind, cause = "hung", f"No move after {self._job.seconds} s"
        except Refusal as refusal:
            cause = refusal.reason
        except (Exception, SystemExit):
            cause = traceback.format_exc()
        self._run.faults.append((kind, seat, cause))
        self._failed.add(seat)
        return None

    def _bot(self, seat: int, stand_in: bool) -> Bot:
        if seat not in self._bots:
            level = _STAND_IN_LEVEL if stand_in else self._state.seat(seat).bot
            self._bots[seat] = make_bot(self._job.classes.get(level, level), secrets.randbits(63))
        return self._bots[seat]

    def _compulsory(self, seat: int, stand_in: bool) -> tuple[Command, tuple[Event, ...]]:
        command = compulsory(view(self._state, seat, stand_in=stand_in))
        return command, tuple(decide(self._state, seat, command, stand_in=stand_in))


def _time_is_up(*_: object) -> NoReturn:
    raise _OutOfTime


def play_run(job: Job) -> Run:
    if not job.state.board.id:
        job.state.board = WORLD
    signal.signal(signal.SIGALRM, _time_is_up)
    # Ends the process over a bot that the alarm cannot stop, even if the server has gone.
    faulthandler.dump_traceback_later(2 * job.seconds + 1, exit=True)
    try:
        return _Table(job).play()
    finally:
        faulthandler.cancel_dump_traceback_later()
