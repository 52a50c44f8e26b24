"""Choosing the Redis or Valkey program that runs a data folder."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kamchatka.hosting.failure import Failure
from kamchatka.hosting.programs import FetchError, fetch

FAMILIES = ("valkey", "redis")
OLDEST = (7, 0)


@dataclass(frozen=True)
class RedisProgram:
    path: Path
    family: str
    version: tuple[int, ...]


def identify(path: Path) -> RedisProgram | None:
    """Ask the program itself: Valkey is often installed under the name `redis-server`."""
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return None
    version = re.search(r"v=(\d+)\.(\d+)", said)
    if version is None:
        return None
    family = "redis" if said.startswith("Redis") else "valkey"
    return RedisProgram(path, family, tuple(map(int, version.groups())))


def choose(folder: Path) -> RedisProgram:
    """One that can read what is in the folder, which from now on remembers the choice.

    Redis and Valkey do not read all of each other's snapshots, nor those of their later releases.
    """
    record = folder / "written-by.json"
    family, oldest = _read_record(record)
    last_used = folder / "program"
    program = (
        _from_path(family, oldest) or _linked(last_used, family, oldest) or _fetched(family, oldest)
    )
    _link(last_used, program.path)
    if (program.family, program.version) != (family, oldest):
        draft = record.with_suffix(".new")
        with draft.open("w") as file:
            json.dump({"family": program.family, "version": program.version}, file)
            # Or a power cut could leave the record empty.
            file.flush()
            os.fsync(file.fileno())
        draft.replace(record)
    return program


def _read_record(record: Path) -> tuple[str | None, tuple[int, ...]]:
    if not record.exists():
        return None, OLDEST
    try:
        written = json.loads(record.read_text())
        return written["family"], tuple(written["version"])
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"{record} is damaged. Remove it to use the first Redis found.") from error


def _from_path(family: str | None, oldest: tuple[int, ...]) -> RedisProgram | None:
    for name in FAMILIES:
        path = shutil.which(f"{name}-server")
        program = identify(Path(path)) if path else None
        if program and family in (None, program.family) and program.version >= oldest:
            return program
    return None


def _linked(link: Path, family: str | None, oldest: tuple[int, ...]) -> RedisProgram | None:
    """A service has a PATH and a cache of its own, which its user's shell does not share."""
    # Root must not run what another user has named.
    if not link.is_symlink() or link.lstat().st_uid != os.geteuid():
        return None
    program = identify(link.readlink())
    return program if program and program.family == family and program.version >= oldest else None


def _link(link: Path, program: Path) -> None:
    # A full disk must not stop a backup.
    with suppress(OSError):
        if not link.is_symlink() or link.readlink() != program.absolute():
            link.unlink(missing_ok=True)
            link.symlink_to(program.absolute())


def _fetched(family: str | None, oldest: tuple[int, ...]) -> RedisProgram:
    name, at_least = f"{family or 'valkey'}-server", ".".join(map(str, oldest))
    wanted = f"{name} {at_least} or later, which wrote this data folder," if family else "Redis"
    try:
        program = identify(fetch(name))
        if program and program.version < oldest:
            program = identify(fetch(name, f"{name}>={at_least}"))
        if program is None:
            raise FetchError("the fetched program does not run here")
    except FetchError as error:
        raise Failure(
            f"{wanted} is not on PATH, and fetching it failed ({error}). Install it (apt install "
            f"{name}, brew install {name.removesuffix('-server')}), or give --redis-url."
        ) from error
    return program
