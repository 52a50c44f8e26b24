"""A game's past: earlier versions and pages of moves, each worked out once for all who ask."""

from dataclasses import dataclass

from kamchatka.crowds import Line, Pace, Shared
from kamchatka.rules.events import TurnStarted
from kamchatka.server.live.paging import served_moves
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1.game_service_pb2 import ListMovesResponse

# So many moves are quickly served, and need not wait behind long pages.
SHORT_PAGE = 64
_SNAPSHOT_BYTES = 16 << 10
_SEARCH_AT_ONCE = 128


@dataclass(frozen=True, slots=True)
class Page:
    # A serialised ListMovesResponse.
    reply: bytes
    end: Snapshot


class History:
    """`who` is the caller's address."""

    def __init__(self, log: GameLog, cache: GameCache) -> None:
        self._log = log
        self._cache = cache
        self._pace = Pace()
        quick = Line("past_versions", at_once=4, places=512, wait_seconds=5)
        slow = Line("pages_of_moves", at_once=2, places=128, wait_seconds=5)
        self._versions = Shared[Snapshot](quick, kept_bytes=8 << 20, size=lambda _: _SNAPSHOT_BYTES)
        self._turn_starts = Shared[int](slow, kept_bytes=1 << 18, size=lambda _: 0)
        self._short_pages = Shared(quick, kept_bytes=4 << 20, size=_size_of)
        self._long_pages = Shared(slow, kept_bytes=24 << 20, size=_size_of)

    async def at(self, who: str, head: Snapshot, version: int) -> Snapshot:
        if not 0 < version < head.version:
            return await self._cache.at(head, version)

        async def work() -> Snapshot:
            await self._pace.step()
            return await self._cache.at(head, version)

        return await self._versions.get((head.game_id, head.entry_id, version), who, work)

    async def page(
        self, who: str, start: Snapshot, head: Snapshot, seat: int, most: int, reveal: bool
    ) -> Page:
        """The moves after `start`, as that seat sees them."""
        most = min(most, head.version - start.version)

        async def work() -> Page:
            moves, end = await served_moves(
                self._cache, start, head, seat, most, reveal, self._pace
            )
            reply = ListMovesResponse(moves=moves, version=head.version)
            return Page(reply.SerializeToString(), end)

        pages = self._short_pages if most <= SHORT_PAGE else self._long_pages
        asked = (head.game_id, start.entry_id, head.entry_id, seat, most, reveal)
        return await pages.get(asked, who, work)

    async def turn_start(self, who: str, head: Snapshot, version: int) -> int:
        """The last move up to that version that began a turn, or 0."""

        async def work() -> int:
            for last in range(version, 0, -_SEARCH_AT_ONCE):
                await self._pace.step()
                first = max(1, last + 1 - _SEARCH_AT_ONCE)
                for entry in reversed(await self._log.read(head.game_id, first, last + 1 - first)):
                    if any(isinstance(event, TurnStarted) for event in entry.move.events):
                        return entry.move.version
            return 0

        return await self._turn_starts.get((head.game_id, head.entry_id, version), who, work)


def _size_of(page: Page) -> int:
    return len(page.reply) + _SNAPSHOT_BYTES
