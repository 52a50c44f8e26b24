"""What passes between the referee and a bot's process.

The referee sends pickles, since the bot may trust it. The bot answers each with one line of JSON,
which is checked field by field.
"""

import json
import pickle
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from kamchatka.referee import BotFault
from kamchatka.rules import Board, Command, Defense, View
from kamchatka.rules.text import clean_line

# Several times a placement on every territory of the largest board.
MOST_ANSWER_BYTES = 65_536
_MOST_CAUSE_LENGTH = 400
_COMMANDS = {kind.__name__: kind for kind in get_args(Command)}
_VIEW_FIELDS = [field.name for field in fields(View) if field.name != "board"]


class Begin(NamedTuple):
    """Asks for a new bot, for a new game."""

    bot: str
    own_seed: str
    board: Board


class Misnamed(BotFault):
    """There is no such file, module or class."""


def pack_view(view: View) -> bytes:
    """By its public fields, so that nothing else that a view may hold goes with it."""
    return pickle.dumps({name: getattr(view, name) for name in _VIEW_FIELDS})


def unpack_view(packed: dict[str, Any], board: Board) -> View:
    return View(board=board, **packed)


def ready_line() -> bytes:
    return _line(["ready"])


def fault_line(cause: str, *, misnamed: bool = False) -> bytes:
    return _line(["misnamed" if misnamed else "fault", _shortened(cause)])


def command_line(command: Command) -> bytes:
    kind = type(command)
    try:
        return _line([kind.__name__, *(getattr(command, field.name) for field in fields(kind))])
    except (TypeError, ValueError, AttributeError):
        return fault_line(f"returned {command!r}, which has a field of the wrong type")


def read_answer(line: bytes) -> Command | None:
    """None says that the bot is ready. Raises a `BotFault` of the kind "crashed" for nonsense."""
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    match answer:
        case ["ready"]:
            return None
        case ["fault", str(cause)]:
            raise BotFault("raised", printable(cause))
        case ["misnamed", str(cause)]:
            raise Misnamed("raised", printable(cause))
        case [str(name), *values] if name in _COMMANDS:
            return _command(_COMMANDS[name], values)
    raise BotFault("crashed", "sent something that is not an answer")


def printable(cause: str) -> str:
    """On one line, and with nothing that steers a terminal."""
    return clean_line(_shortened(cause), _MOST_CAUSE_LENGTH)


def _shortened(cause: str) -> str:
    """The end often says where it happened."""
    half = _MOST_CAUSE_LENGTH // 2 - 2
    return cause if len(cause) <= _MOST_CAUSE_LENGTH else f"{cause[:half]}...{cause[-half:]}"


def _line(answer: list[object]) -> bytes:
    return json.dumps(answer, default=_plain).encode() + b"\n"


def _plain(value: Any) -> object:
    """Bots that learn often answer with numpy's numbers."""
    return value.tolist()


def _command(kind: Any, values: list[object]) -> Command:
    try:
        pairs = zip(fields(kind), values, strict=True)
        # As in the arena and on the network, None leaves a field at its default.
        given = {f.name: _checked(f.type, value) for f, value in pairs if value is not None}
        command: Command = kind(**given)
    except (ValueError, TypeError):
        cause = f"returned {kind.__name__} with a field of the wrong type"
        raise BotFault("illegal", cause) from None
    return command


def _checked(kind: object, value: object) -> object:
    match value:
        case int() if kind is int or kind is bool or kind is Defense:
            return kind(value)
        case str() if kind is str:
            return value
        case list() if kind == tuple[str, ...]:
            return tuple(_checked(str, item) for item in value)
        case dict() if kind == dict[str, int]:
            return {key: _checked(int, item) for key, item in value.items()}
    raise ValueError(value)
