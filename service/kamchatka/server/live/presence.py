"""Who has a game's stream open, on any server.

Each server writes one field of the game's hash: when it lapses, then a line for each stream, with
the player's id or empty. The field of a server that was killed is ignored once it has lapsed.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator

from kamchatka.server.codes import new_code
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import key
from kamchatka.server.store.wakeups import game_channel

_RENEW_SECONDS = 20
_LAPSE_SECONDS = 45
# A page that reloads comes back within this, and a crowd that arrives is announced once.
_GATHER_SECONDS = 0.1
# The longest pause between two messages of a stream.
_BEAT_MS = 15_000
# Far longer than guests wait for a host, since an outage does not count towards that wait.
_HOST_SEEN_MS = 14 * 24 * 3600_000

_WRITE = Script("""
if ARGV[2] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], (redis.call('TIME')[1] + ARGV[3]) .. ARGV[2])
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end
if ARGV[4] ~= '' then redis.call('PUBLISH', ARGV[4], 'presence') end
""")
_READ_OTHERS = Script("""#!lua flags=no-writes
local now, fields, live = tonumber(redis.call('TIME')[1]), redis.call('HGETALL', KEYS[1]), {}
for i = 1, #fields, 2 do
  if fields[i] ~= ARGV[1] and tonumber(string.match(fields[i + 1], '^%d+')) > now then
    live[#live + 1] = fields[i + 1]
  end
end
return live
""")


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = new_code(8)
        self._streams: dict[str, Counter[str]] = {}
        self._changed: set[str] = set()
        self._wake = asyncio.Event()

    @contextlib.contextmanager
    def enter(self, game_id: str, player_id: str) -> Iterator[None]:
        """Around a stream. `player_id` is empty for a caller without a token."""
        self._count(game_id, player_id, 1)
        try:
            yield
        finally:
            self._count(game_id, player_id, -1)

    async def read(self, game_id: str) -> tuple[frozenset[str], int]:
        """The players who are connected, and the number of streams without a player."""
        others = await self._database.run(_READ_OTHERS, [key("presence", game_id)], [self._server])
        streams = Counter(self._streams.get(game_id))
        for field in others:
            streams.update(field.decode().split("\n")[1:])
        anonymous = streams.pop("", 0)
        return frozenset(streams), anonymous

    async def note_host(self, game_id: str, host_id: str, now_ms: int) -> None:
        """A lobby's host is connected. Its stream says so again at every beat."""
        until_ms = now_ms + _BEAT_MS
        with contextlib.suppress(StoreUnavailable):
            await self._database.call(
                "SET", _host_key(game_id, host_id), until_ms, "PX", _HOST_SEEN_MS
            )

    async def host_seen(self, game_id: str, host_id: str) -> int:
        """Until when a lobby's host was connected, or 0 for long ago."""
        return int(await self._database.call("GET", _host_key(game_id, host_id)) or 0)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._renew())
            while True:
                await self._wake.wait()
                await asyncio.sleep(_GATHER_SECONDS)
                await self.announce()

    async def announce(self) -> None:
        """Tells every server of the changes here."""
        self._wake.clear()
        changed, self._changed = self._changed, set()
        await asyncio.gather(*(self._write(game_id, game_channel(game_id)) for game_id in changed))

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            # A few at a time, so that no move queues behind thousands of these.
            games = list(self._streams)
            for start in range(0, len(games), 32):
                await asyncio.gather(*(self._write(game, "") for game in games[start : start + 32]))

    async def _write(self, game_id: str, channel: str) -> None:
        streams = self._streams.get(game_id, Counter())
        lines = "".join(f"\n{player_id}" for player_id in streams.elements())
        # The next renewal or the lapse puts a lost write right.
        with contextlib.suppress(StoreUnavailable):
            await self._database.run(
                _WRITE, [key("presence", game_id)], [self._server, lines, _LAPSE_SECONDS, channel]
            )

    def _count(self, game_id: str, player_id: str, step: int) -> None:
        streams = self._streams.setdefault(game_id, Counter())
        streams[player_id] += step
        if not streams[player_id]:
            del streams[player_id]
        if not streams:
            del self._streams[game_id]
        self._changed.add(game_id)
        self._wake.set()


def _host_key(game_id: str, host_id: str) -> str:
    return f"{key('host-seen', game_id)}:{host_id}"
