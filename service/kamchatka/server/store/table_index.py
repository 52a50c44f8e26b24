"""Which lobbies are listed.

The index lies in another cluster slot than the games, so each game's own listing decides. A table
enters before its first move and leaves after its last in the lobby, never to return. A crash can
thus leave an entry too many, which readers remove, but none too few.
"""

from collections.abc import AsyncGenerator
from contextlib import suppress

from kamchatka.rules import MOST_LOBBY_MOVES
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.keys import key
from kamchatka.server.store.player_index import PENDING_MS, PlayerIndex
from kamchatka.v1.game_pb2 import PHASE_LOBBY, SEAT_KIND_OPEN, GameSummary

# With a shorter clock, the players must be there when the game starts.
LIVE_TURN_SECONDS = 3600
TABLES_CHANNEL = key("table-news", "club")
INDEX_KEY = key("listed", "club")
_LAST_PLACE = key("last-listed", "club")
_READ_AT_ONCE = 64

# A place is a time, made unique so that it can be a page token.
_ENTER = Script("""
if redis.call('ZSCORE', KEYS[1], ARGV[1]) then return end
local place = string.format('%d', math.max(ARGV[2], (redis.call('GET', KEYS[2]) or 0) + 1))
redis.call('SET', KEYS[2], place)
redis.call('ZADD', KEYS[1], place, ARGV[1])
""")
_ANNOUNCE = Script("""
if ARGV[3] == '1' then redis.call('ZREM', KEYS[1], ARGV[1]) end
redis.call('PUBLISH', ARGV[2], ARGV[1])
""")


class TableIndex:
    def __init__(self, database: Database, player_index: PlayerIndex, heartbeat: Heartbeat) -> None:
        self._database = database
        self._player_index = player_index
        self._heartbeat = heartbeat

    async def enter(self, game_id: str) -> None:
        arguments = (game_id, self._heartbeat.now_ms())
        await self._database.run(_ENTER, (INDEX_KEY, _LAST_PLACE), arguments)

    async def announce(self, game_id: str, *, gone: bool) -> None:
        """Watchers look again by themselves, so news that is lost only comes late."""
        with suppress(StoreUnavailable):
            await self._database.run(_ANNOUNCE, [INDEX_KEY], (game_id, TABLES_CHANNEL, int(gone)))

    async def ever_listed(self) -> bool:
        return bool(await self._database.call("EXISTS", _LAST_PLACE))

    async def newest_first(
        self, before: int | None = None
    ) -> AsyncGenerator[tuple[int, GameSummary], None]:
        """The tables that can be joined, each with its place."""
        while True:
            page = await self._player_index.page_of(INDEX_KEY, before, _READ_AT_ONCE)
            stale, live = [], []
            for game_id, before, listing in page:
                if not listing:
                    stale += [game_id] * (before < self._heartbeat.now_ms() - PENDING_MS)
                elif listing.summary.phase != PHASE_LOBBY:
                    stale.append(game_id)
                elif _has_room(listing.summary):
                    live.append((before, listing.summary))
            if stale:
                # A Redis that cannot write can still answer the reader.
                with suppress(StoreUnavailable):
                    await self._database.call("ZREM", INDEX_KEY, *stale)
            for placed in live:
                yield placed
            if len(page) < _READ_AT_ONCE:
                return


def _has_room(lobby: GameSummary) -> bool:
    return lobby.version < MOST_LOBBY_MOVES and any(s.kind == SEAT_KIND_OPEN for s in lobby.seats)
