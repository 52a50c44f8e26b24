"""One seat's run of moves, as a worker process plays it. No fault of its bot stops it."""

import faulthandler
import secrets
import time
from dataclasses import dataclass, field
from functools import cache

from kamchatka.boards import BUILT_IN, shared
from kamchatka.bots import make_bot
from kamchatka.referee import BotFault, Game, GuardedBot
from kamchatka.referee.guard import compulsory_move
from kamchatka.rules import Move, SeatKind, bot_seats


@dataclass(frozen=True, slots=True)
class Pace:
    """When a run ends. It is appended at once, and short ones let games take turns at a worker."""

    moves: int
    seconds: float


QUICK = Pace(48, 0.1)
# A bot forgets its plan between runs, so one that thinks long gets a whole turn.
THINKING = Pace(256, 3)


@dataclass(slots=True)
class Job:
    # A built-in board has only its id, since it is larger than the rest of the game.
    game: Game
    seat: int
    # A level, or a `module:Class`.
    bot: str
    seconds: float
    pace: Pace = QUICK
    # If the bot has failed already, it is not asked.
    fault: BotFault | None = None


@dataclass(slots=True)
class Run:
    # Without their times.
    moves: list[Move] = field(default_factory=list)
    fault: BotFault | None = None


def play_run(job: Job) -> Run:
    state = job.game.state
    state.board = BUILT_IN.get(state.board.id) or shared(state.board)
    # Ends the process over a bot that the alarm cannot stop, even if the server has gone.
    faulthandler.dump_traceback_later(2 * job.seconds + 1 + job.pace.seconds, exit=True)
    try:
        return _play(job)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _play(job: Job) -> Run:
    game, seat, run = job.game, job.seat, Run(fault=job.fault)
    stand_in = game.state.seat(seat).kind is not SeatKind.BOT
    # Made at its first move, so that the guard covers the making too.
    bot = cache(lambda: make_bot(job.bot, secrets.randbits(63)))
    guard = GuardedBot(lambda seen: bot().act(seen), job.seconds)
    end = time.monotonic() + job.pace.seconds
    while len(run.moves) < job.pace.moves and seat in bot_seats(game.state):
        if run.fault:
            move = compulsory_move(game, seat, stand_in=stand_in)
        else:
            move, run.fault = guard.move(game, seat, stand_in=stand_in)
        game.apply(move)
        run.moves.append(move)
        # A bot that has failed finishes its turn now, or it would hold the worker up again.
        if time.monotonic() > end and not run.fault:
            break
    return run
