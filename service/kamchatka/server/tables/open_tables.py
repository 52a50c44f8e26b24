"""The listed tables, as pages and as a stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from math import inf
from time import monotonic

from kamchatka import wire
from kamchatka.server.live.inbox import Inboxes
from kamchatka.server.live.paging import page_size, place_in
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.table_index import TABLES_CHANNEL, TableIndex
from kamchatka.server.store.wakeups import Wakeups
from kamchatka.v1 import open_tables_pb2 as pb

_USUAL_PAGE = 50
_LONGEST_PAGE = 200
# However busy the tables are, a watcher gets no more than a few lists a second.
_REST_SECONDS = 0.25
# Without news, a watcher makes do with a list that was read this long ago.
_QUIET_SECONDS = 5


class OpenTables:
    def __init__(
        self, index: TableIndex, wakeups: Wakeups, inboxes: Inboxes, heartbeat: Heartbeat
    ) -> None:
        self._index = index
        self._wakeups = wakeups
        self._inboxes = inboxes
        self._heartbeat = heartbeat
        self._reading = asyncio.Lock()
        self._shared = pb.WatchTablesResponse()
        self._read_at = -inf

    async def ListTables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        await call.viewer()
        size = page_size(request.page_size, default=_USUAL_PAGE, most=_LONGEST_PAGE)
        return await self._page(size, place_in(request.page_token))

    async def WatchTables(
        self, request: pb.WatchTablesRequest, call: Call
    ) -> AsyncIterator[pb.WatchTablesResponse]:
        with self._inboxes.open() as inbox, self._wakeups.listen(TABLES_CHANNEL, inbox.put):
            sent, since, beat = None, monotonic(), True
            while True:
                tables = await self._read_since(since)
                if tables != sent or beat:
                    response = pb.WatchTablesResponse(
                        games=() if tables == sent else tables.games,
                        unchanged=tables == sent,
                        time=wire.timestamp(self._heartbeat.now_ms()),
                        ever_listed=tables.ever_listed,
                    )
                    sent = tables
                    yield response
                await asyncio.sleep(_REST_SECONDS)
                news, beat = await inbox.take()
                since = monotonic() - (0 if news else _QUIET_SECONDS)
                await call.viewer()

    async def _read_since(self, since: float) -> pb.WatchTablesResponse:
        """All the watchers that one change has woken share a reading."""
        async with self._reading:
            if self._read_at < since:
                started = monotonic()
                page = await self._page(_USUAL_PAGE, None)
                ever_listed = await self._index.ever_listed()
                self._shared = pb.WatchTablesResponse(games=page.games, ever_listed=ever_listed)
                self._read_at = started
            return self._shared

    async def _page(self, size: int, before: int | None) -> pb.ListTablesResponse:
        page, last_place = pb.ListTablesResponse(), 0
        async with aclosing(self._index.newest_first(before)) as tables:
            async for place, game in tables:
                if len(page.games) == size:
                    page.next_page_token = str(last_place)
                    break
                wire.add_waits(game)
                page.games.append(game)
                last_place = place
        return page
