"""Long work on a whole game, such as files and analysis, in a process that no bot waits for."""

from collections.abc import Callable
from typing import Any, TypeVar

from kamchatka.rules import Move
from kamchatka.server.scheduler.worker import Worker
from kamchatka.server.store.entry import decode_entry
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot

T = TypeVar("T")

_READ_AT_ONCE = 1000


class AnalysisWorker(Worker):
    def __init__(self, log: GameLog) -> None:
        super().__init__()
        self._log = log

    async def on_moves(self, head: Snapshot, function: Callable[[list[Move]], T]) -> T:
        """Runs a module's function on the game's moves, secrets and all."""
        items: list[Any] = []
        for first in range(1, head.version + 1, _READ_AT_ONCE):
            items += await self._log.read_stored(head.game_id, first, _READ_AT_ONCE)
        return await self.run(_on_stored_moves, function, head.game_id, items[: head.version])


def _on_stored_moves(function: Callable[[list[Move]], T], game_id: str, items: list[Any]) -> T:
    return function([decode_entry(game_id, n, item).move for n, item in enumerate(items, 1)])
