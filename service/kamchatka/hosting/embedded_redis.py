"""The Redis that the product runs for itself: durable, and reachable only by this user."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kamchatka.hosting import redis_program
from kamchatka.hosting.data_folder import DataFolder, FolderInUse
from kamchatka.hosting.supervisor import Part, Supervisor

# With `everysec`, a full disk loses writes that were already acknowledged.
DURABLE = (
    *("--appendonly", "yes"),
    *("--appendfsync", "always"),
    *("--save", ""),
    *("--maxmemory-policy", "noeviction"),
)


def start_redis(folder: DataFolder, supervisor: Supervisor) -> str:
    """Returns its URL once it has loaded its data."""
    path = folder.socket("redis")
    command = [
        str(redis_program.choose(folder.redis).path),
        *("--port", "0"),
        *("--unixsocket", str(path)),
        *("--unixsocketperm", "600"),
        *("--dir", str(folder.redis)),
        *("--loglevel", "warning"),
        *DURABLE,
    ]
    supervisor.start(Part("Redis", command, lambda: _answers(path), log=folder.path / "redis.log"))
    return f"unix://{path}"


@contextmanager
def reach_redis(redis_url: str | None, data_dir: Path | None) -> Iterator[str]:
    """The URL of the outside Redis, or of the folder's own, which is started if nobody runs it."""
    if redis_url:
        yield redis_url
        return
    folder = DataFolder(data_dir)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(folder.claim())
        except FolderInUse:
            if not _answers(folder.socket("redis")):
                raise
            url = f"unix://{folder.socket('redis')}"
        else:
            url = start_redis(folder, stack.enter_context(Supervisor(lock)))
        yield url


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(5)
        try:
            connection.connect(str(path))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        except OSError:
            return False
