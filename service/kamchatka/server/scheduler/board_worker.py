"""Importing and generating boards, in a process of its own, since it opens strangers' files."""

import resource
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


class BoardWorker:
    """`who` is the caller's address."""

    def __init__(self) -> None:
        self._line = Line("boards", at_once=1, places=32, wait_seconds=30)

    async def imported(
        self, who: str, data: bytes, file_name: str
    ) -> tuple[StoredBoard, tuple[Flaw, ...]]:
        try:
            return await self._run(who, _imported, data, file_name)
        except WorkerDied:
            raise _too_costly() from None

    async def generated(self, who: str, territories: int, seed: str) -> StoredBoard:
        return await self._run(who, _generated, territories, seed)

    async def _run(self, who: str, function: Callable[..., T], *args: object) -> T:
        """Each job has a fresh process, with its own allowance, which leaves no memory behind."""
        async with self._line.turn(who):
            worker = Worker()
            try:
                return await worker.run(function, *args)
            finally:
                await worker.stop()


def _too_costly() -> Refusal:
    detail = (
        "The map takes too much time or memory to draw. Try it with a smaller picture, or none."
    )
    return Refusal("TOO_LARGE", detail, field="file", limit=MOST_CPU_SECONDS)


def _cap_this_process() -> None:
    for kind, most in (
        (resource.RLIMIT_CPU, MOST_CPU_SECONDS),
        (resource.RLIMIT_AS, _MOST_MEMORY_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        # macOS refuses a limit on memory, and a host may have set a lower one.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))


# The two import their libraries here, so that the server itself never loads them.


def _imported(data: bytes, file_name: str) -> tuple[StoredBoard, tuple[Flaw, ...]]:
    from kamchatka.mapmaking.importing import import_map

    _cap_this_process()
    try:
        imported = import_map(data, file_name)
    except MemoryError:
        raise _too_costly() from None
    return StoredBoard.of(imported.drawn), imported.flaws


def _generated(territories: int, seed: str) -> StoredBoard:
    from kamchatka.mapmaking.generating import generate

    _cap_this_process()
    return StoredBoard.of(generate(territories, seed))
