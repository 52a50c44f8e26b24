"""The sorted sets of due work, four to each hash tag, and leases on their members.

A lease is nothing but a later due time. So work whose server dies falls due again by itself.
"""

import asyncio
from dataclasses import dataclass
from enum import Enum

from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import TAGS, tag_of

# Those who saw a game end look at it again at once, and may ask for a rematch.
ARCHIVE_AFTER_MS = 30_000


class Work(Enum):
    """In order of urgency."""

    CLOCK = "due:clock"
    BOTS = "due:bots"
    NOTICES = "due:notices"
    ARCHIVE = "due:archive"


# A notice waits for a push service, and must not be sent twice meanwhile.
_LEASE_MS = {Work.CLOCK: 5_000, Work.BOTS: 5_000, Work.NOTICES: 30_000, Work.ARCHIVE: 60_000}
_PER_TAG = dict.fromkeys(Work, 16) | {Work.ARCHIVE: 1}

_TAKE = Script("""
local taken = {}
for kind, due in ipairs(KEYS) do
  local most, lease = ARGV[2 * kind], ARGV[2 * kind + 1]
  taken[kind] = redis.call('ZRANGE', due, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, most)
  for _, member in ipairs(taken[kind]) do redis.call('ZADD', due, lease, member) end
end
return taken
""")
_RELEASE = Script("""
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return 0 end
if ARGV[3] == '0' then return redis.call('ZREM', KEYS[1], ARGV[1]) end
return redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
""")


@dataclass(frozen=True, slots=True)
class Lease:
    work: Work
    # The game's id, and for a notice what follows it after a space.
    member: str
    until_ms: int

    @property
    def game_id(self) -> str:
        return self.member.partition(" ")[0]


class DueQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, now_ms: int, wanted: set[Work]) -> list[Lease]:
        """Leases some of what is due, the most urgent first."""
        arguments = [now_ms]
        for work in Work:
            arguments += [_PER_TAG[work] if work in wanted else 0, now_ms + _LEASE_MS[work]]
        taken = await asyncio.gather(
            *(self._database.run(_TAKE, [t + work.value for work in Work], arguments) for t in TAGS)
        )
        return [
            Lease(work, member.decode(), now_ms + _LEASE_MS[work])
            for index, work in enumerate(Work)
            for of_tag in taken
            for member in of_tag[index]
        ]

    async def release(self, lease: Lease, due_ms: int) -> None:
        """Sets the next due time, 0 for none, unless a move has set a newer one meanwhile."""
        due = tag_of(lease.game_id) + lease.work.value
        await self._database.run(_RELEASE, [due], (lease.member, lease.until_ms, due_ms))

    async def add(self, work: Work, times: dict[str, int]) -> int:
        """Gives a due time to those of the games that have none. Answers with how many."""
        added = await asyncio.gather(
            *(
                self._database.call("ZADD", tag_of(game_id) + work.value, "NX", due_ms, game_id)
                for game_id, due_ms in times.items()
            )
        )
        return sum(added)

    async def clocks(self, tag: str) -> list[str]:
        """Every game of the tag that waits for a time, the nearest first."""
        members = await self._database.call("ZRANGE", tag + Work.CLOCK.value, 0, -1)
        return [member.decode() for member in members]
