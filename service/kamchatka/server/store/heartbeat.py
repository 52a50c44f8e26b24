"""The service's time, which never turns back, and when the service was down."""

import asyncio
import logging
import time
from dataclasses import dataclass
from importlib.resources import files

from redis.exceptions import RedisError

from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import key

BEAT_SECONDS = 1.0
# A shorter gap between two beats is a busy machine, and no outage.
_OUTAGE_MS = 3_000
_OUTAGES_KEPT = 200
# While the service's time is ahead of Redis's clock, it runs slower by this share.
_SLEW = 0.01
# How far a beat may fall behind a server's own reckoning. Without it the lead could never shrink.
_SLACK_MS = 100

_LEAD = key("lead", "service")
_KEYS = (key("heartbeat", "service"), _LEAD, key("outages", "service"))
_BEAT = Script(files(__package__).joinpath("beat.lua").read_text())

logger = logging.getLogger(__name__)


async def lead_ms(database: Database) -> int:
    """How far the service's time is ahead of Redis's clock, by which keys expire."""
    return int(await database.call("GET", _LEAD) or 0)


@dataclass(frozen=True, slots=True)
class Beat:
    """A moment at which the service was up, and every outage until then, in order."""

    time_ms: int
    # (start, end)
    outages: tuple[tuple[int, int], ...]

    def seconds_down(self, since_ms: int, until_ms: int) -> int:
        """What a clock that ran from `since_ms` to a deadline at `until_ms` has lost."""
        lost = 0
        for start, end in self.outages:
            if end > since_ms and start < until_ms + lost:
                lost += end - max(start, since_ms)
                # Outages can overlap after a restore.
                since_ms = end
        return -(-lost // 1000)


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._offset_ms = time.time() * 1000 - time.monotonic() * 1000
        self.last = Beat(0, ())
        # A beat of this server's has ended an outage. Of all the servers, one learns that.
        self.outage_ended = False

    def now_ms(self) -> int:
        """The last beat's time, carried forward. Before the first, only this machine's guess."""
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
        at_least = self.now_ms() - _SLACK_MS if self.last.time_ms else 0
        now, lead, lead_gained, ends_outage, times = await self._database.run(
            _BEAT, _KEYS, (at_least, _OUTAGE_MS, _OUTAGES_KEPT, _SLEW)
        )
        if lead_gained > _OUTAGE_MS:
            logger.warning(
                "Redis's clock was set back by %d s. Games go on, by a time %d s ahead of it",
                *(lead_gained / 1000, lead / 1000),
            )
        # Redis read its clock between the question and the answer. An offset that agrees with
        # that stays, so that a slow answer cannot turn the time back.
        self._offset_ms = min(max(self._offset_ms, now - time.monotonic() * 1000), now + 1 - asked)
        outages = sorted(zip(map(int, times[::2]), map(int, times[1::2]), strict=True))
        self.last = Beat(now, tuple(outages))
        self.outage_ended |= bool(ends_outage)
        return self.last
