"""Long work on a whole game, such as files and analysis, in a process that no bot waits for."""

import pickle
from collections.abc import Callable, Hashable
from itertools import chain
from typing import Any

from kamchatka.crowds import Line, Shared
from kamchatka.rules import Move
from kamchatka.server.scheduler.worker import Worker
from kamchatka.server.store.entry import decode_entry
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot

_READ_AT_ONCE = 256


class AnalysisWorker:
    """Each result is worked out once and kept. `who` is the caller's address."""

    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._worker = Worker()
        line = Line("files_and_analyses", at_once=1, places=64, wait_seconds=30)
        self._results = Shared[bytes](line, kept_bytes=32 << 20, size=len)

    async def on_moves(
        self, who: str, head: Snapshot, function: Callable[..., bytes], *args: Hashable
    ) -> bytes:
        """What a module's `function(moves, *args)` makes of the game, secrets and all."""

        async def work() -> bytes:
            batches = []
            for first in range(1, head.version + 1, _READ_AT_ONCE):
                count = min(_READ_AT_ONCE, head.version + 1 - first)
                # Pickled a batch at a time, since all at once would hold up the event loop.
                batches.append(
                    pickle.dumps(await self._log.read_stored(head.game_id, first, count))
                )
            return await self._worker.run(_on_stored_moves, function, head.game_id, batches, args)

        return await self._results.get((function, head.game_id, head.entry_id, args), who, work)

    async def on_values(
        self, who: str, key: Hashable, function: Callable[..., bytes], *args: object
    ) -> bytes:
        """A module's `function(*args)`. The key stands for the arguments, which may be large."""
        return await self._results.get(
            (function, key), who, lambda: self._worker.run(function, *args)
        )

    async def stop(self) -> None:
        await self._worker.stop()


def _on_stored_moves(
    function: Callable[..., bytes], game_id: str, batches: list[bytes], args: tuple[Any, ...]
) -> bytes:
    items = chain.from_iterable(map(pickle.loads, batches))
    moves: list[Move] = [decode_entry(game_id, n, item).move for n, item in enumerate(items, 1)]
    return function(moves, *args)
