"""The results file: JSON lines, first the terms and then each game as it ends."""

import fcntl
import json
import os
from codecs import BOM_UTF16_BE
from dataclasses import asdict
from enum import Enum
from hashlib import sha256
from io import StringIO
from pathlib import Path
from typing import Any

from kamchatka.hosting.failure import Failure
from kamchatka.tournament.messages import printable
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.terms import Terms

_KIND = "kamchatka tournament"
_FORMAT = 1
# Far more than the first line of the largest tournament.
_START_BYTES = 1 << 20


class ResultsFile:
    """A context, which holds the file against other tournaments. It changes no other file."""

    def __init__(self, path: Path, terms: Terms) -> None:
        self._path = path
        self._terms = terms
        self._heading = _heading(terms)
        self._encoding = "utf-8"
        self._is_new = True
        self.outcomes: dict[int, Outcome] = {}

    def __enter__(self) -> "ResultsFile":
        if self._path.exists() and not self._path.is_file():
            raise Failure(f"Cannot keep results in {self._path}: it is not a plain file.")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self._path.open("a+b", buffering=0)
        try:
            self._lock()
            self._read()
        except BaseException:
            self._file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, outcome: Outcome) -> None:
        """The terms wait for the first game, so that a mistyped command leaves nothing to undo."""
        lines = [self._heading] * self._is_new + [asdict(outcome)]
        self._write("".join(f"{json.dumps(line)}\n" for line in lines))
        self._is_new = False

    def _lock(self) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"Another tournament is writing to {self._path}.") from None

    def _write(self, text: str) -> None:
        data = text.encode(self._encoding)
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise Failure(f"Cannot write {self._path}: {error.strerror}.") from None

    def _read(self) -> None:
        self._file.seek(0)
        data = self._file.read(_START_BYTES)
        self._encoding = _encoding_of(data)
        # Either keeps the length of what cannot be decoded.
        errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        start = _bare(data.decode(self._encoding, errors))
        if len(data) < _START_BYTES and json.dumps(self._heading).startswith(start):
            # It is empty, or the first write was cut off.
            self._file.truncate(0)
            return
        self._check_heading(StringIO(start, newline="").readline())
        self._is_new = False
        data += self._file.read()
        lines = StringIO(data.decode(self._encoding, errors), newline="").readlines()
        numbered = [(n, line) for n, line in enumerate(lines, start=1) if _bare(line)]
        for number, line in numbered[1:]:
            record = _parsed(line)
            if record is None and number == numbered[-1][0] and _bare(line).startswith("{"):
                # Its writing was cut off, so its game is played again.
                whole = "".join(lines[: number - 1])
                self._file.truncate(len(whole.encode(self._encoding, errors)))
                return
            self._keep(record, number)
        if not lines[-1].endswith(("\n", "\r")):
            self._write("\n")

    def _check_heading(self, line: str) -> None:
        found = _parsed(line)
        if not isinstance(found, dict) or found.get("kind") != _KIND:
            raise Failure(f"{self._path} is not a tournament's results. Name another file.")
        if differing := [key for key, value in self._heading.items() if found.get(key) != value]:
            listed = ", ".join(key.replace("_", "-") for key in differing)
            raise Failure(
                f"{self._path} holds another tournament, which differs in: {listed}."
                " Give what its first line has, or name another file."
            )

    def _keep(self, record: Any, line_number: int) -> None:
        outcome = _outcome(record, self._terms)
        where = f"Line {line_number:,} of {self._path}"
        if outcome is None:
            raise Failure(f"{where} is not a game of this tournament. Delete it to play it again.")
        if self.outcomes.setdefault(outcome.game, outcome) != outcome:
            raise Failure(f"{where} is a second result for game {outcome.game}. Delete one.")


def _heading(terms: Terms) -> dict[str, Any]:
    """The seed is left out, since a bot can read files."""
    rules = {
        name.removesuffix("_id"): value.name.lower() if isinstance(value, Enum) else value
        for name, value in asdict(terms.rules).items()
    }
    seed = sha256(f"results {terms.seed}".encode(errors="replace")).hexdigest()
    return {
        "kind": _KIND,
        "format": _FORMAT,
        "entries": terms.entries,
        "seats": terms.seats,
        "move_seconds": terms.move_seconds,
        **rules,
        "seed": f"sha256:{seed[:16]}" if terms.seed else "",
    }


def _encoding_of(start: bytes) -> str:
    """One that keeps a byte order mark as a character, so that lengths agree and none is added."""
    found = json.detect_encoding(start)
    if found == "utf-16":
        return "utf-16-be" if start.startswith(BOM_UTF16_BE) else "utf-16-le"
    return "utf-8"


def _bare(text: str) -> str:
    """After a power cut, a file may end in zeros."""
    return text.strip("\ufeff\0 \t\r\n")


def _parsed(line: str) -> Any:
    try:
        return json.loads(_bare(line))
    except (ValueError, RecursionError):
        return None


def _outcome(record: Any, terms: Terms) -> Outcome | None:
    match record:
        case {
            "game": int(game),
            "seats": list(seats),
            "winners": list(winners),
            "rounds": int(rounds),
            "faults": list(faults),
        } if (
            game > 0
            and len(seats) == len(faults) == terms.seats
            and all(isinstance(name, str) and name in terms.entries for name in seats)
            and all(type(seat) is int and 0 < seat <= terms.seats for seat in winners)
            and all(isinstance(causes, list) for causes in faults)
        ):
            told = tuple(tuple(printable(str(cause)) for cause in causes) for causes in faults)
            return Outcome(game, tuple(seats), tuple(winners), rounds, told)
    return None
