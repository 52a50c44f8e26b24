"""The Redis that the product runs for itself: durable, and reachable only by this user."""

import os
import re
import shlex
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kamchatka.hosting import append_only_file, redis_program
from kamchatka.hosting.data_folder import DataFolder, FolderInUse
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.supervisor import Part, Supervisor

# With `everysec`, a full disk loses writes that were already acknowledged.
DURABLE = (
    *("--appendonly", "yes"),
    *("--appendfsync", "always"),
    *("--save", ""),
    *("--maxmemory-policy", "noeviction"),
)
# Redis would cut without keeping a copy, and also where a damaged length only looks like the end.
NEVER_TRIM = ("--aof-load-truncated", "no")

# How long the Redis of a running `serve` may take to come back, or to load its data.
_COMEBACK_SECONDS = 15
_ABOUT_ITS_FILES = re.compile(r"\bAOF\b|\bRDB\b|append.only|manifest", re.IGNORECASE)
_RESTORE = "restore a backup with --replace"


class Damaged(Failure):
    """Redis cannot read what it stored."""


def start_redis(folder: DataFolder, supervisor: Supervisor) -> str:
    """Returns its URL once it has loaded its data."""
    path, log = folder.socket("redis"), folder.path / "redis.log"
    logged = log.stat().st_size if log.exists() else 0
    try:
        command = [
            str(redis_program.choose(folder.redis).path),
            *("--port", "0"),
            *("--unixsocket", str(path)),
            *("--unixsocketperm", "600"),
            *("--dir", str(folder.redis)),
            *("--loglevel", "warning"),
            *DURABLE,
            *NEVER_TRIM,
        ]
        # Redis 8 exits if the environment names a locale that is not installed.
        env = os.environ | {"LC_ALL": "C"}
        supervisor.start(
            Part("Redis", command, lambda: _answers(path), env, log, prepare=lambda: _mend(folder))
        )
    except Damaged:
        raise
    except (Failure, OSError) as error:
        if full := folder.lack_of_room():
            raise Failure(full) from error
        said = log.read_bytes()[logged:].decode(errors="replace") if log.exists() else ""
        if _ABOUT_ITS_FILES.search(said):
            _refuse_damage(folder, append_only_file.find_flaw(folder.redis))
            raise Damaged(f"{error} If its files are damaged, {_RESTORE}.") from error
        raise
    return f"unix://{path}"


@contextmanager
def reach_redis(
    redis_url: str | None, data_dir: Path | None, *, set_damage_aside: bool = False
) -> Iterator[str]:
    """The URL of the outside Redis, or of the folder's own, which is started if nobody runs it."""
    if redis_url:
        yield redis_url
        return
    folder = DataFolder(data_dir)
    try:
        with ExitStack() as stack:
            try:
                lock = stack.enter_context(folder.claim())
            except FolderInUse:
                url = _running_redis(folder)
            else:
                try:
                    url = start_redis(folder, stack.enter_context(Supervisor(lock)))
                except Damaged:
                    if not set_damage_aside:
                        raise
                    _say(
                        f"The damaged files are now in {append_only_file.set_aside(folder.redis)}."
                    )
                    url = start_redis(folder, stack.enter_context(Supervisor(lock)))
            yield url
    except Damaged:
        raise
    except Failure as error:
        if full := folder.lack_of_room():
            raise Failure(full) from error
        raise


def _running_redis(folder: DataFolder) -> str:
    path, give_up = folder.socket("redis"), time.monotonic() + _COMEBACK_SECONDS
    while not _answers(path):
        if folder.lack_of_room() or time.monotonic() > give_up:
            raise Failure(
                f"another kamchatka is using {folder.path}, but its Redis does not answer. "
                f"See {folder.path / 'redis.log'}."
            )
        time.sleep(0.2)
    return f"unix://{path}"


def _mend(folder: DataFolder) -> None:
    # On a full disk Redis cannot even log why it stops.
    if full := folder.lack_of_room():
        _say(full)
    if flaw := append_only_file.flaw_at_end(folder.redis):
        _refuse_damage(folder, flaw)
        try:
            copy = append_only_file.cut(flaw)
        except OSError:
            if full:
                return
            raise
        _say(
            f"Redis's last write was left unfinished, as by a power cut. Its {flaw.lost} bytes "
            f"were moved to {copy}. No acknowledged move is lost."
        )


def _refuse_damage(folder: DataFolder, flaw: append_only_file.Flaw | None) -> None:
    if flaw and not flaw.is_torn_tail:
        # As it was run, since neither `kamchatka` nor Redis's own tools need be on PATH.
        repair = [sys.executable, "-m", "kamchatka.cli", "repair", "--data-dir", str(folder.path)]
        raise Damaged(
            f"{flaw.file} is damaged {flaw.lost} bytes before its end, and was left as it is. "
            f"Either {_RESTORE}, or give up all that was stored after the damage with: "
            f"{shlex.join(repair)}"
        )


def _say(sentence: str) -> None:
    print(f"kamchatka: {sentence}", file=sys.stderr, flush=True)


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(5)
        try:
            connection.connect(str(path))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        except OSError:
            return False
