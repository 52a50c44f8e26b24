"""Long work on a game, such as files and analysis, in processes that no bot waits for."""

import pickle
from collections.abc import Callable, Hashable
from itertools import chain
from typing import Any

from kamchatka.crowds import Line, Shared
from kamchatka.rules import Move, State
from kamchatka.server.scheduler.worker import Worker
from kamchatka.server.store.entry import decode_entry
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot

_READ_AT_ONCE = 256


class AnalysisWorker:
    """Each result is worked out once and kept. `who` is the caller's address."""

    def __init__(self, log: GameLog, queue: str, processes: int = 1) -> None:
        self._log = log
        self._workers = [Worker() for _ in range(processes)]
        self._idle = self._workers[:]
        line = Line(queue, at_once=processes, places=64, wait_seconds=30)
        self._results = Shared[bytes](line, kept_bytes=32 << 20, size=len)

    async def on_moves(
        self, who: str, head: Snapshot, function: Callable[..., bytes], *args: Hashable
    ) -> bytes:
        """What a module's `function(moves, *args)` makes of the game, secrets and all."""

        async def work() -> bytes:
            batches = await self._read(head.game_id, 1, head.version)
            return await self._run(_on_moves, function, head.game_id, batches, args)

        return await self._results.get((function, head.game_id, head.entry_id, args), who, work)

    async def on_stretch(
        self, who: str, start: Snapshot, last: int, function: Callable[[State, list[Move]], bytes]
    ) -> bytes:
        """A module's `function(state, moves)`, for the moves after `start` up to version `last`."""

        async def work() -> bytes:
            batches = await self._read(start.game_id, start.version + 1, last)
            return await self._run(_on_stretch, function, start.game_id, batches, start.state)

        return await self._results.get((function, start.game_id, start.entry_id, last), who, work)

    async def on_values(
        self, who: str, key: Hashable, function: Callable[..., bytes], *args: object
    ) -> bytes:
        """A module's `function(*args)`. The key stands for the arguments, which may be large."""
        return await self._results.get((function, key), who, lambda: self._run(function, *args))

    async def stop(self) -> None:
        for worker in self._workers:
            await worker.stop()

    async def _run(self, function: Callable[..., bytes], *args: object) -> bytes:
        """The line lets no more in than there are workers. A second starts only when needed."""
        worker = self._idle.pop()
        try:
            return await worker.run(function, *args)
        finally:
            self._idle.append(worker)

    async def _read(self, game_id: str, first: int, last: int) -> list[bytes]:
        """Pickled a batch at a time, since all at once would hold up the event loop."""
        return [
            pickle.dumps(
                await self._log.read_stored(game_id, at, min(_READ_AT_ONCE, last + 1 - at))
            )
            for at in range(first, last + 1, _READ_AT_ONCE)
        ]


def _on_moves(
    function: Callable[..., bytes], game_id: str, batches: list[bytes], args: tuple[Any, ...]
) -> bytes:
    return function(_decoded(game_id, 1, batches), *args)


def _on_stretch(
    function: Callable[[State, list[Move]], bytes], game_id: str, batches: list[bytes], start: State
) -> bytes:
    return function(start, _decoded(game_id, start.version + 1, batches))


def _decoded(game_id: str, first: int, batches: list[bytes]) -> list[Move]:
    items = chain.from_iterable(map(pickle.loads, batches))
    return [decode_entry(game_id, version, item).move for version, item in enumerate(items, first)]
