"""One seat's run of moves, as a worker process plays it. No fault of its bot stops it."""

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

# A run is appended at once. Short ones let the games take turns at a worker.
_RUN_MOVES = 48
_RUN_SECONDS = 0.1

_Play = tuple[Command, tuple[Event, ...]]


@dataclass(slots=True)
class Fault:
    kind: str
    cause: str


@dataclass(slots=True)
class Job:
    # Its board is left blank if it is the world, which is larger than the rest of the state.
    state: State
    seat: int
    # A level, or a `module:Class`.
    bot: str
    seconds: float
    # If the bot has failed already, it is not asked.
    fault: Fault | None = None


@dataclass(slots=True)
class Run:
    # Without their times.
    moves: list[Move] = field(default_factory=list)
    fault: Fault | None = None


class _OutOfTime(BaseException):
    """No Exception, so that a bot's own `except Exception` lets it through."""


class _Runner:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._stand_in = job.state.seat(job.seat).kind is not SeatKind.BOT
        self._bot: Bot | None = None
        self._run = Run(fault=job.fault)

    def play(self) -> Run:
        state, seat, run = self._job.state, self._job.seat, self._run
        actor = Actor.STAND_IN if self._stand_in else Actor.BOT
        end = time.monotonic() + _RUN_SECONDS
        while len(run.moves) < _RUN_MOVES and seat in bot_seats(state):
            command, events = (None if run.fault else self._chosen()) or self._compulsory()
            evolve_move(state, seat, events)
            run.moves.append(Move(state.version, seat, 0, events, actor, command))
            # A bot that has failed finishes its turn now, or it would hold the worker up again.
            if time.monotonic() > end and not run.fault:
                break
        return run

    def _chosen(self) -> _Play | None:
        job, kind = self._job, "raised"
        try:
            signal.setitimer(signal.ITIMER_REAL, job.seconds)
            try:
                self._bot = self._bot or make_bot(job.bot, secrets.randbits(63))
                command = self._bot.act(view(job.state, job.seat, stand_in=self._stand_in))
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            kind = "illegal"
            return self._decided(command)
        except _OutOfTime:
            self._run.fault = Fault("hung", f"No move after {job.seconds} s")
        except Refusal as refusal:
            self._run.fault = Fault(kind, refusal.reason)
        except (Exception, SystemExit):
            self._run.fault = Fault(kind, traceback.format_exc())
        return None

    def _compulsory(self) -> _Play:
        seen = view(self._job.state, self._job.seat, stand_in=self._stand_in)
        return self._decided(compulsory(seen))

    def _decided(self, command: Command) -> _Play:
        return command, decide(self._job.state, self._job.seat, command, stand_in=self._stand_in)


def _time_is_up(*_: object) -> NoReturn:
    raise _OutOfTime


def play_run(job: Job) -> Run:
    if not job.state.board.id:
        job.state.board = WORLD
    signal.signal(signal.SIGALRM, _time_is_up)
    # Ends the process over a bot that the alarm cannot stop, even if the server has gone.
    faulthandler.dump_traceback_later(2 * job.seconds + 1, exit=True)
    try:
        return _Runner(job).play()
    finally:
        faulthandler.cancel_dump_traceback_later()
