"""The one way to run a bot, which may raise, hang, idle or break the rules."""

from collections.abc import Callable
from dataclasses import fields
from numbers import Integral, Number
from time import process_time
from traceback import extract_tb
from typing import Literal, get_args

from kamchatka.referee.game import Game
from kamchatka.referee.idle_guard import IdleGuard
from kamchatka.referee.time_limit import OutOfTime, time_limit
from kamchatka.rules import Command, Move, Refusal, View, compulsory

FaultKind = Literal["raised", "illegal", "hung", "crashed"]

_NUMBER_FIELDS = {
    kind: [field.name for field in fields(kind) if field.type in (int, dict[str, int])]
    for kind in get_args(Command)
}


class BotFault(Exception):
    """The cause reads on from the bot's name: "raised KeyError(3) at bot.py:12"."""

    def __init__(self, kind: FaultKind, cause: str) -> None:
        super().__init__(kind, cause)
        self.kind = kind
        self.cause = cause


class GuardedBot:
    """A limit of `seconds` for each move uses a signal, and so needs the main thread."""

    def __init__(self, act: Callable[[View], Command], seconds: float | None = None) -> None:
        self._act = act
        self._seconds = seconds
        self._idle_guard = IdleGuard()
        # The CPU time of its last answer.
        self.thought_seconds = 0.0

    def move(
        self, game: Game, seat: int, *, stand_in: bool = False
    ) -> tuple[Move, BotFault | None]:
        """The bot's move, or else the compulsory one and the fault. The game is left as it is."""
        try:
            command = self.ask(game.view(seat, stand_in=stand_in))
            return decided_move(game, seat, command, stand_in), None
        except BotFault as fault:
            return compulsory_move(game, seat, stand_in=stand_in), fault
        except SystemExit as error:
            return compulsory_move(game, seat, stand_in=stand_in), _raised(error)

    def ask(self, seen: View) -> Command:
        """A command that is well formed, or a `BotFault`. The rules may still refuse it."""
        began = process_time()
        try:
            command = self._in_time(seen, self._seconds) if self._seconds else self._act(seen)
        except OutOfTime as where:
            raise BotFault("hung", f"was still thinking after {self._seconds} s{where}") from None
        except Exception as error:
            raise _raised(error) from error
        finally:
            self.thought_seconds = process_time() - began
        if type(command) not in _NUMBER_FIELDS:
            raise BotFault("illegal", f"returned {command!r}, which is not a command to play")
        if flaw := self._idle_guard.fault_in(command) or fraction_in(command):
            raise BotFault("illegal", f"returned {command!r}, but {flaw}")
        return command

    def _in_time(self, seen: View, seconds: float) -> Command:
        with time_limit(seconds):
            return self._act(seen)


def compulsory_move(game: Game, seat: int, *, stand_in: bool = False) -> Move:
    return game.decide(seat, compulsory(game.view(seat, stand_in=stand_in)), stand_in=stand_in)


def decided_move(game: Game, seat: int, command: Command, stand_in: bool) -> Move:
    try:
        return game.decide(seat, command, stand_in=stand_in)
    except Refusal as refusal:
        flaw = f"was refused ({refusal.reason}): {refusal.detail}"
    except (TypeError, AttributeError) as error:
        flaw = f"has a field of the wrong type: {error}"
    raise BotFault("illegal", f"returned {command!r}, which {flaw}")


def _raised(error: BaseException) -> BotFault:
    frame = extract_tb(error.__traceback__)[-1]
    return BotFault("raised", f"raised {error!r} at {frame.filename}:{frame.lineno}")


def fraction_in(command: Command) -> str:
    for name in _NUMBER_FIELDS[type(command)]:
        if type(value := getattr(command, name)) is int:
            continue
        for number in value.values() if isinstance(value, dict) else (value,):
            if isinstance(number, Number) and not isinstance(number, Integral):
                return "numbers must be whole"
    return ""
