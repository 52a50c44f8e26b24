"""A user's bot, which may raise, hang or break the rules."""

import signal
import sys
from contextlib import redirect_stdout
from dataclasses import astuple
from traceback import extract_tb
from types import FrameType

from kamchatka.bots.bot import Bot
from kamchatka.engine.idle_guard import IdleGuard
from kamchatka.rules import Command, Event, Refusal, State, View, compulsory, decide, view

MOVE_SECONDS = 10


class BotHung(BaseException):
    """Not an Exception, so that the bot's own `except` does not swallow it."""


class Guest:
    """Notes each fault and makes the compulsory move in its place, as the server does."""

    def __init__(self, bot: Bot, faults: list[str]) -> None:
        self._bot, self._faults = bot, faults
        self._idle_guard = IdleGuard()

    def act(self, seen: View) -> Command | None:
        def give_up(_signal: int, frame: FrameType | None) -> None:
            where = f" at {frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""
            name = type(self._bot).__name__
            raise BotHung(f"{name} was still thinking after {MOVE_SECONDS} seconds{where}")

        version = seen.version
        handler = signal.signal(signal.SIGALRM, give_up)
        timer = signal.setitimer(signal.ITIMER_REAL, MOVE_SECONDS)
        try:
            # What it prints must not end up in the arena's JSON.
            with redirect_stdout(sys.stderr):
                command = self._bot.act(seen)
        except (Exception, SystemExit) as error:
            frame = extract_tb(error.__traceback__)[-1]
            fault = f"raised {error!r} at {frame.filename}:{frame.lineno}"
        else:
            if not isinstance(command, Command):
                fault = f"returned {command!r}, which is not a command to play"
            elif idle := self._idle_guard.fault_in(command):
                fault = f"returned {command!r}, but {idle}"
            elif _has_fraction(astuple(command)):
                fault = f"returned {command!r}, but numbers must be whole"
            else:
                return command
        finally:
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *timer)
        self._faults.append(f"move {version + 1}: {fault}")
        return None

    def decide(
        self, state: State, seat: int, command: Command | None
    ) -> tuple[Command, tuple[Event, ...]]:
        if command:
            try:
                return command, decide(state, seat, command)
            except Refusal as refusal:
                fault = f"was refused ({refusal.reason}): {refusal.detail}"
            except (TypeError, AttributeError) as error:
                fault = f"has a field of the wrong type: {error}"
            self._faults.append(f"move {state.version + 1}: {command!r} {fault}")
        command = compulsory(view(state, seat))
        return command, decide(state, seat, command)


def _has_fraction(fields: tuple[object, ...]) -> bool:
    return any(
        _has_fraction(tuple(value.values()))
        if isinstance(value, dict)
        else isinstance(value, float)
        for value in fields
    )
