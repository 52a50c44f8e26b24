"""Redis's time, and when the service was down."""

import asyncio
import time
from dataclasses import dataclass

from redis.exceptions import RedisError

from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import key

BEAT_SECONDS = 1.0
# A shorter gap between two beats is a busy machine, and no outage.
_OUTAGE_MS = 3_000
_OUTAGES_KEPT = 200

_KEYS = (key("heartbeat", "service"), key("outages", "service"))
_BEAT = Script("""
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call('SET', KEYS[1], now, 'GET') or now)
local first_to_know = now - last > tonumber(ARGV[1])
if first_to_know then
  redis.call('RPUSH', KEYS[2], last, now)
  redis.call('LTRIM', KEYS[2], -2 * ARGV[2], -1)
end
return {now, first_to_know and 1 or 0, redis.call('LRANGE', KEYS[2], 0, -1)}
""")


@dataclass(frozen=True, slots=True)
class Beat:
    """A moment at which the service was up, and every outage until then, as (start, end)."""

    time_ms: int
    outages: tuple[tuple[int, int], ...]

    def seconds_down(self, since_ms: int, until_ms: int) -> int:
        """What a clock that ran from `since_ms` to a deadline at `until_ms` has lost."""
        lost = 0
        for start, end in self.outages:
            if end > since_ms and start < until_ms + lost:
                lost += end - max(start, since_ms)
        return -(-lost // 1000)


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._offset_ms = time.time() * 1000 - time.monotonic() * 1000
        self.last = Beat(0, ())
        # A beat of this server's has ended an outage. Of all the servers, one learns that.
        self.outage_ended = False

    def now_ms(self) -> int:
        """Redis's time, carried forward from the last beat."""
        return int(time.monotonic() * 1000 + self._offset_ms)

    async def recent(self) -> Beat:
        """A beat so young that no outage can lie between it and now."""
        return self.last if self.now_ms() - self.last.time_ms < _OUTAGE_MS else await self.beat()

    async def beat(self) -> Beat:
        # While one node of a cluster is away its games cannot be played, so that is an outage too.
        if len(nodes := self._database.primaries()) > 1:
            try:
                await asyncio.gather(*(node.send(("PING",)) for node in nodes))
            except RedisError as error:
                raise StoreUnavailable(error) from error
        asked = time.monotonic() * 1000
        now, ends_outage, times = await self._database.run(
            _BEAT, _KEYS, (_OUTAGE_MS, _OUTAGES_KEPT)
        )
        # Redis read its clock between the question and the answer. An offset that agrees with
        # that stays, so that a slow answer cannot turn the time back.
        self._offset_ms = min(max(self._offset_ms, now - time.monotonic() * 1000), now + 1 - asked)
        outages = tuple(zip(map(int, times[::2]), map(int, times[1::2]), strict=True))
        self.last = Beat(now, outages)
        self.outage_ended |= bool(ends_outage)
        return self.last
