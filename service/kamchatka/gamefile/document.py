"""Writing and reading the file."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

import orjson
from google.protobuf import json_format

from kamchatka import wire
from kamchatka.boards import Drawing
from kamchatka.gamefile.archive import MAX_FILE_BYTES, unpacked, unreadable
from kamchatka.gamefile.drawings import board_of, read_drawing, written_drawing
from kamchatka.gamefile.verification import altered, edition_of, verify
from kamchatka.rules import Move, Refusal
from kamchatka.rules.edition import LATEST
from kamchatka.rules.table_commands import LinkRematch
from kamchatka.v1 import event_pb2

FORMAT = "kamchatka-game"
# The newest that this release reads. A file has the format of its game's edition.
FORMAT_VERSION = LATEST.format
# A real file of the largest size has 2 million and 3 million. Parsed, each takes 60 to 250 bytes.
_MOST_CONTAINERS = 3_000_000
_MOST_COMMAS = 6_000_000


class GameFile(NamedTuple):
    moves: list[Move]
    # None for the world.
    drawing: Drawing | None


def write_game(moves: Sequence[Move], drawing: Drawing | None = None) -> bytes:
    """The file for a finished game's moves, with their secrets. A built-in drawing is known."""
    lines = [
        _compact(
            json_format.MessageToDict(
                wire.encode(move, event_pb2.Move), preserving_proto_field_name=True
            )
        )
        for move in moves
        # The rematch is another game, on this server alone.
        if not isinstance(move.server_command, LinkRematch)
    ]
    head = {
        "format": FORMAT,
        "format_version": edition_of(moves[0]).format,
        "checksum": _checksum_of_lines(lines),
    }
    drawn = written_drawing(board_of(moves), drawing)
    body, tail = ",\n".join(lines), f', "drawing":\n{_compact(drawn)}\n' if drawn else ""
    return f'{json.dumps(head).removesuffix("}")}, "moves": [\n{body}\n]{tail}}}\n'.encode()


def read_game(data: bytes) -> list[Move]:
    """The moves of a file that is whole and as it was written. `verify` checks how they play."""
    return read_file(data).moves


def read_file(data: bytes) -> GameFile:
    try:
        return _read_document(_parse(unpacked(data)))
    except MemoryError:
        pass
    # Out here, what had been read is already freed.
    detail = "The file is too large for the memory at hand."
    raise Refusal("TOO_LARGE", detail, field="file", limit=len(data))


def _read_document(document: Any) -> GameFile:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise unreadable(f'This is not a game file: it lacks "format": "{FORMAT}".')
    version = document.get("format_version")
    if type(version) is not int or version < 1:
        raise unreadable("The file has no valid format_version.")
    if version > FORMAT_VERSION:
        shown = str(version)[:20]
        detail = f"The file is of a newer format, {shown}; this release reads {FORMAT_VERSION}."
        raise Refusal("FILE_TOO_NEW", f"{detail} Upgrade Kamchatka to open it.", format=shown)
    written = document.get("moves")
    if not isinstance(written, list) or not written:
        raise unreadable("The file has no moves.")
    moves = [_read_move(move, number) for number, move in enumerate(written, 1)]
    if not _has_checksum(written, document.get("checksum")):
        # If the change broke a rule or a roll, that says more than the checksum can.
        verify(moves)
        cause = "a name, a time or the like was changed, so they do not match its checksum"
        detail = f"The file was altered: its moves hold, but {cause}."
        raise Refusal("FILE_ALTERED", detail, version=0, field="checksum")
    try:
        return GameFile(moves, read_drawing(board_of(moves), document.get("drawing")))
    except Refusal:
        # A changed board no longer fits its drawing, and is then the cause to name.
        verify(moves)
        raise


def _parse(data: bytes) -> Any:
    if data.count(b"{") + data.count(b"[") > _MOST_CONTAINERS or data.count(b",") > _MOST_COMMAS:
        detail = "The file is too large: it has more values than any game file."
        raise Refusal("TOO_LARGE", detail, field="file", limit=MAX_FILE_BYTES)
    if data.startswith(b"--"):
        raise unreadable("This is a form, not a game file. Send the file itself as the body.")
    try:
        return json.loads(data, cls=_PaddedDecoder, parse_float=_number)
    except UnicodeDecodeError as error:
        if error.end >= len(error.object) and b"{" in data[:8]:
            raise unreadable("The file is cut short, in the middle of a character.") from None
        raise unreadable("This is not a game file: it is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        text = error.doc
        if not text:
            raise unreadable("The file is empty.") from None
        if not text.lstrip().startswith("{"):
            raise unreadable("This is not a game file: it is not a JSON object.") from None
        if text.count("{") > text.count("}") and "}" not in text[error.pos :]:
            raise unreadable(f"The file is cut short, at line {error.lineno}.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise unreadable(f"The file is damaged: it is not JSON at {where}.") from None
    except (RecursionError, ValueError):
        raise unreadable("This is not a game file: it nests or counts too far.") from None


class _PaddedDecoder(json.JSONDecoder):
    """Some Windows tools end a text file with Ctrl-Z, and some copies pad it with zeros."""

    def decode(self, s: str, *_: Any, **__: Any) -> Any:
        return super().decode(s.rstrip("\x1a\0 \t\r\n"))


def _number(text: str) -> float:
    """Some tools write 3 as 3.0, which must not change the checksum."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _read_move(written: Any, number: int) -> Move:
    if not isinstance(written, dict):
        raise altered(number, "it is not a JSON object")
    try:
        return wire.decode_json(written, event_pb2.Move, Move)
    except (json_format.ParseError, ValueError, TypeError, RecursionError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise altered(number, f"it cannot be read ({cause!a})") from None


def _compact(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _has_checksum(moves: list[Any], checksum: object) -> bool:
    """orjson is far quicker, and for a usual move in ASCII it writes the same bytes."""
    with suppress(orjson.JSONEncodeError):
        lines = [orjson.dumps(move, None, orjson.OPT_SORT_KEYS).decode() for move in moves]
        lines = [a if a.isascii() else _compact(b) for a, b in zip(lines, moves, strict=True)]
        if checksum == _checksum_of_lines(lines):
            return True
    return checksum == _checksum(moves)


def _checksum(moves: list[Any]) -> str:
    return _checksum_of_lines(map(_compact, moves))


def _checksum_of_lines(lines: Iterable[str]) -> str:
    return sha256(f"[{','.join(lines)}]".encode()).hexdigest()
