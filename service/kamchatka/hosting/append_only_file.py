"""Finding where Redis's newest append-only file stops making sense, and cutting it there.

Redis answers a write only once it is on disk. So an unfinished write at the very end, a torn tail,
was acknowledged to nobody. Anything that a whole command follows may have been.
"""

import mmap
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kamchatka.hosting.disk import sync

_FILES = "appendonlydir"
_INCREMENT = re.compile(rb"^file (\S+) seq \d+ type i\b", re.MULTILINE)
_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"

_Bytes = mmap.mmap | bytes


@dataclass(frozen=True)
class Flaw:
    file: Path
    # The bytes up to the end of the last whole command or transaction, and those after it.
    sound: int
    lost: int
    is_torn_tail: bool


def find_flaw(folder: Path) -> Flaw | None:
    """Reads the whole file. `folder` is Redis's `dir`."""
    if not (file := _newest(folder)):
        return None
    with _mapped(file) as data:
        at, sound, in_transaction = 0, 0, False
        while end := _end_of_command(data, at):
            if end - at <= len(_MULTI):
                command = data[at:end]
                in_transaction = command == _MULTI or (in_transaction and command != _EXEC)
            at = end
            if not in_transaction:
                sound = end
        if sound == len(data):
            return None
        goes_on = any(_end_of_command(data, m.start()) for m in _COMMAND.finditer(data, at))
        return Flaw(file, sound, len(data) - sound, is_torn_tail=not goes_on)


def flaw_at_end(folder: Path) -> Flaw | None:
    """As `find_flaw`, but it spares the reading if the file ends as it should."""
    if not (file := _newest(folder)):
        return None
    with _mapped(file) as data:
        last = data.rfind(b"\r\n*") + 2
        if _end_of_command(data, last) == len(data) and data.rfind(_MULTI) <= data.rfind(_EXEC):
            return None
    return find_flaw(folder)


def cut(flaw: Flaw) -> Path:
    """Returns the copy of what it cut off, which is on disk before anything is cut."""
    folder = flaw.file.parents[1]
    handle, name = tempfile.mkstemp(".aof", f"cut-{_timestamp()}-", folder)
    try:
        with os.fdopen(handle, "wb") as copy, flaw.file.open("rb") as file:
            file.seek(flaw.sound)
            shutil.copyfileobj(file, copy)
    except OSError:
        Path(name).unlink()
        raise
    sync(Path(name))
    sync(folder)
    os.truncate(flaw.file, flaw.sound)
    sync(flaw.file)
    return Path(name)


def cut_at_damage(folder: Path) -> str:
    """Says what it did, if anything."""
    flaw = find_flaw(folder)
    return f"Moved the last {flaw.lost} bytes of {flaw.file} to {cut(flaw)}." if flaw else ""


def set_aside(folder: Path) -> Path:
    """Leaves Redis with no data. Returns where its files are now."""
    aside = Path(tempfile.mkdtemp(prefix=f"damaged-{_timestamp()}-", dir=folder))
    return (folder / _FILES).replace(aside)


def _newest(folder: Path) -> Path | None:
    """None where there is none to look at. A broken manifest is Redis's to report."""
    manifest = folder / _FILES / "appendonly.aof.manifest"
    names = _INCREMENT.findall(manifest.read_bytes()) if manifest.is_file() else []
    file = manifest.parent / os.fsdecode(names[-1]) if names else None
    return file if file and file.is_file() and file.stat().st_size else None


@contextmanager
def _mapped(file: Path) -> Iterator[_Bytes]:
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def _end_of_command(data: _Bytes, at: int) -> int:
    """0 if no whole command begins there."""
    if not (header := _COMMAND.match(data, at)):
        return 0
    at = header.end()
    for _ in range(int(header[1])):
        if not (argument := _ARGUMENT.match(data, at)):
            return 0
        at = argument.end() + int(argument[1]) + 2
        if data[at - 2 : at] != b"\r\n":
            return 0
    return at


def _timestamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")
