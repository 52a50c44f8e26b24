"""Importing and generating boards, in a process of its own, since it opens strangers' files."""

import asyncio
import resource
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from kamchatka.boards.flaws import Flaw
from kamchatka.crowds import Line
from kamchatka.rules import Refusal
from kamchatka.server.scheduler.worker import Worker, WorkerDied
from kamchatka.server.store.boards import StoredBoard

T = TypeVar("T")

MOST_CPU_SECONDS = 30
# Of address space, which is about twice what is in use.
_MOST_MEMORY_BYTES = 1500 << 20
# Starting the process takes longer than most jobs, and people try several boards in a row.
IDLE_SECONDS = 30


class BoardWorker:
    """`who` is the caller's address."""

    def __init__(self) -> None:
        self._line = Line("boards", at_once=1, places=32, wait_seconds=30)
        self._worker = Worker()
        self._retiring: asyncio.Task[None] | None = None

    async def imported(
        self, who: str, data: bytes, file_name: str
    ) -> tuple[StoredBoard, tuple[Flaw, ...]]:
        return await self.run(who, _imported, data, file_name)

    async def generated(self, who: str, territories: int, seed: str) -> StoredBoard:
        return await self.run(who, _generated, territories, seed)

    async def run(self, who: str, function: Callable[..., T], *args: object) -> T:
        async with self._line.turn(who):
            if self._retiring:
                self._retiring.cancel()
            try:
                return await self._worker.run(_capped, MOST_CPU_SECONDS, function, *args)
            except WorkerDied:
                raise _too_costly() from None
            finally:
                self._retiring = asyncio.create_task(self._retire())

    async def _retire(self) -> None:
        """Gives back the memory of the libraries and the pictures."""
        await asyncio.sleep(IDLE_SECONDS)
        await self._worker.stop()


def _too_costly() -> Refusal:
    detail = (
        "The board takes too much time or memory to draw. Try a map with a smaller picture, "
        "or with none."
    )
    return Refusal("TOO_LARGE", detail, field="work", limit=MOST_CPU_SECONDS)


def _capped(cpu_seconds: int, function: Callable[..., T], *args: object) -> T:
    """Past its CPU time the process is ended by SIGXCPU."""
    for kind, most in (
        (resource.RLIMIT_CPU, int(time.process_time()) + 1 + cpu_seconds),
        (resource.RLIMIT_AS, _MOST_MEMORY_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        # macOS refuses a limit on memory, and a host may have set a lower one.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    try:
        return function(*args)
    except MemoryError:
        raise _too_costly() from None


# The two import their libraries here, so that the server itself never loads them.


def _imported(data: bytes, file_name: str) -> tuple[StoredBoard, tuple[Flaw, ...]]:
    from kamchatka.mapmaking.importing import import_map

    imported = import_map(data, file_name)
    return StoredBoard.of(imported.drawn), imported.flaws


def _generated(territories: int, seed: str) -> StoredBoard:
    from kamchatka.mapmaking.generating import generate

    return StoredBoard.of(generate(territories, seed))
