"""What a game's watchers are sent after a move, encoded once for all who see it as one seat."""

import asyncio

from kamchatka import wire
from kamchatka.server.live.history import SHORT_PAGE
from kamchatka.server.live.paging import served_moves
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1.game_service_pb2 import WatchGameResponse

# Watchers that are served within this long get the same time, and so the very same bytes.
_SAME_TIME_MS = 50


def stamp(now_ms: int) -> bytes:
    """A response with the time alone. Responses add up when their bytes are joined."""
    response = WatchGameResponse()
    wire.fill(response.time, now_ms)
    return response.SerializeToString()


class Update:
    """Some moves, and the game as they leave it."""

    __slots__ = ("_data", "_time_ms", "end", "size")

    def __init__(self, data: bytes, end: Snapshot) -> None:
        self.end = end
        self.size = len(data)
        self._data = data
        self._time_ms = 0

    def stamped(self, now_ms: int) -> bytes:
        if now_ms - self._time_ms > _SAME_TIME_MS:
            self._data, self._time_ms = self._data[: self.size] + stamp(now_ms), now_ms
        return self._data


class Updates:
    """One game's. It keeps those that lead to the newest version that a watcher has asked for."""

    def __init__(self, cache: GameCache) -> None:
        self._cache = cache
        self._head_id = b""
        self._made: dict[tuple[bytes, int], Update] = {}
        self._making = asyncio.Lock()

    async def since(self, sent: Snapshot, head: Snapshot, seat: int) -> Update:
        if update := self._find(sent, head, seat):
            return update
        async with self._making:
            if not (update := self._find(sent, head, seat)):
                update = await self._make(sent, head, seat)
                if self._head_id != head.entry_id:
                    self._head_id, self._made = head.entry_id, {}
                self._made[sent.entry_id, seat] = update
        return update

    def _find(self, sent: Snapshot, head: Snapshot, seat: int) -> Update | None:
        return self._made.get((sent.entry_id, seat)) if self._head_id == head.entry_id else None

    async def _make(self, sent: Snapshot, head: Snapshot, seat: int) -> Update:
        if head.version == sent.version + 1 and not head.finished:
            # A PlayResponse reads as a WatchGameResponse with one move, and the mover has had it.
            (step,) = await self._cache.transitions(sent, head, 1)
            return Update(step.played(seat), step.after)
        moves, end = await served_moves(self._cache, sent, head, seat, SHORT_PAGE, head.finished)
        response = WatchGameResponse(moves=moves, game=end.served(seat, reveal=head.finished))
        return Update(response.SerializeToString(), end)
