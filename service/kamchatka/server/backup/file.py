"""The backup file: gzipped lines of JSON, as docs/operations.md describes.

It holds values and not Redis's own dumps, which Redis and Valkey do not read from each other.
"""

import base64
import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from kamchatka.server.store.keys import PREFIX

FORMAT = 1
_MARK = "kamchatka_backup"
_MOST_LINE_CHARACTERS = 64 << 20
# How many values an item of each type has. A stream's has its id, then fields and their values.
_WIDTHS = {"string": 1, "list": 1, "set": 1, "hash": 2, "zset": 2, "stream": None}


class BackupError(Exception):
    """The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class Record:
    """Some of a key's items. The records of one key add up."""

    key: str
    type: str
    items: list[list[bytes]]
    expire_ms: int = 0


class Writer:
    def __init__(self, file: IO[bytes], time_ms: int) -> None:
        self._file = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
        self._digest = hashlib.sha256()
        self._line({_MARK: FORMAT, "time_ms": time_ms})

    def write(self, record: Record) -> None:
        items = [[base64.b64encode(value).decode() for value in item] for item in record.items]
        self._line(
            {"key": record.key, "type": record.type, "items": items, "expire_ms": record.expire_ms}
        )

    def finish(self) -> None:
        self._line({"sha256": self._digest.hexdigest()})
        self._file.close()

    def _line(self, value: dict[str, Any]) -> None:
        line = _canonical(value)
        self._digest.update(line)
        self._file.write(line)


def read_records(path: Path) -> Iterator[Record]:
    """Damage may show only at the end, so read a file through once before acting on it."""
    try:
        with path.open("rb") as raw:
            packed = raw.peek(2).startswith(b"\x1f\x8b")
            file = io.BufferedReader(gzip.GzipFile(fileobj=raw)) if packed else raw
            # A backup may be larger than memory, and `json.loads` cannot read a stream.
            text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
            yield from _records(path, text)
    except EOFError:
        raise _cut_short(path) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"{path} is damaged: it cannot be unpacked ({error}).") from None
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None


def _records(path: Path, text: IO[str]) -> Iterator[Record]:
    numbered = enumerate(iter(lambda: text.readline(_MOST_LINE_CHARACTERS), ""), 1)
    lines = ((number, line) for number, line in numbered if line.strip())
    digest = hashlib.sha256(_canonical(_header(path, next(lines, (0, ""))[1])))
    for number, line in lines:
        value = _parsed(line)
        if "sha256" in value:
            if value["sha256"] != digest.hexdigest():
                raise BackupError(f"{path} is damaged or was altered: its checksum does not match.")
            if after := next(lines, None):
                raise BackupError(f"{path} goes on past the end of the backup, at line {after[0]}.")
            return
        if not (record := _record(value)):
            if not line.endswith("\n"):
                break
            raise BackupError(f"{path} is damaged: line {number} cannot be read.")
        digest.update(_canonical(value))
        yield record
    raise _cut_short(path)


def _header(path: Path, line: str) -> dict[str, Any]:
    if not line:
        raise BackupError(f"{path} is empty.")
    header = _parsed(line)
    version = header.get(_MARK)
    if not isinstance(version, int) or version < 1:
        raise BackupError(
            f"{path} is not a Kamchatka backup, or its first line is damaged. "
            "(The file of a single game is imported in the app.)"
        )
    if version > FORMAT:
        raise BackupError(
            f"A later release wrote {path} (format {version}; this one reads {FORMAT}). "
            "Upgrade Kamchatka."
        )
    return header


def _record(value: dict[str, Any]) -> Record | None:
    try:
        items = [[base64.b64decode(text) for text in item] for item in value["items"]]
        record = Record(value["key"], value["type"], items, int(value["expire_ms"]))
        width = _WIDTHS[record.type]
        sound = record.key.startswith(PREFIX) and all(width in (None, len(i)) for i in items)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        return None
    return record if sound else None


def _parsed(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _canonical(value: dict[str, Any]) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode() + b"\n"


def _cut_short(path: Path) -> BackupError:
    return BackupError(f"{path} is cut short: its end is missing. Copy it again.")
