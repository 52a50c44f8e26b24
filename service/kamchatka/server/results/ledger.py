"""The one order of all results, and the only writer of the tally.

Any server may write. It reads the cursor, works out its commands, and has them run only if the
cursor is still the same. So each game is counted once, and on the ratings that all before it left.
"""

import logging
import os
from collections.abc import Iterable, Sequence
from typing import Any

from google.protobuf.message import DecodeError

from kamchatka.server.results.keys import CURSOR, FORGOTTEN, LEDGER, TALLY
from kamchatka.server.results.tally import Tally, marked
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.pipe import Command
from kamchatka.storage.v1.results_pb2 import Result

# So many take the event loop, and Redis, a few milliseconds.
AT_ONCE = 32

# ARGV: the cursor as it was read, the next, and then each command after its length.
_WRITE = Script("""#!lua
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
local at = 3
while at <= #ARGV do
  local last = at + ARGV[at]
  redis.call(unpack(ARGV, at + 1, last))
  at = last + 1
end
redis.call('SET', KEYS[1], ARGV[2])
return 1
""")
_READ = Script("""#!lua flags=no-writes
local found = {}
for index, entry in ipairs(ARGV) do
  local item = redis.call('XRANGE', KEYS[1], entry, entry)[1]
  found[index] = item and item[2][2] or ''
end
return found
""")

logger = logging.getLogger(__name__)


def parse_result(stored: bytes) -> Result | None:
    """None for a damaged one, which must not hold up those behind it."""
    try:
        result = Result.FromString(stored)
    except DecodeError:
        result = Result()
    if result.game_id and len(result.seats) > 1:
        return result
    logger.error("A stored result is damaged, and does not count")
    return None


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, results: Sequence[Result]) -> None:
        """Returns once each has been counted, by this call or an earlier one."""
        while True:
            cursor = await self.catch_up()
            tally, last = await Tally.open(self._database, results), _number(cursor)
            entries: list[Command] = []
            for result in results:
                if tally.count(last + 1, result):
                    last += 1
                    stored = result.SerializeToString()
                    entries.append(("XADD", LEDGER, f"{last}-0", "result", stored))
            if not entries or await self._write(cursor, last, [*entries, *tally.commands()]):
                return

    async def forget(self, player_id: str) -> None:
        """Its results stay, under its id alone, since the others' ratings rest on them."""
        while True:
            cursor = await self.catch_up()
            if await marked(self._database, FORGOTTEN, [player_id]):
                return
            tally, last = await Tally.open(self._database, ()), _number(cursor) + 1
            tally.forget(player_id)
            entry = "XADD", LEDGER, f"{last}-0", "forgotten", player_id
            if await self._write(cursor, last, [entry, *tally.commands()]):
                return

    async def catch_up(self) -> bytes:
        """Tallies the entries that a restore or a rebuild has left. Answers with the cursor."""
        while True:
            cursor: bytes = await self._database.call("GET", CURSOR) or b""
            items = await self._database.call(
                "XRANGE", LEDGER, _number(cursor) + 1, "+", "COUNT", AT_ONCE
            )
            if not items:
                return cursor
            await self._write(cursor, _number(items[-1][0]), await self._tallied(items))

    async def rebuild(self) -> None:
        """Works the tally out afresh. Standings are partial meanwhile."""
        await self._database.call("DEL", *TALLY)
        await self.catch_up()

    async def read(self, entries: Sequence[int]) -> list[Result]:
        stored = await self._database.run(_READ, [LEDGER], entries) if entries else ()
        return [Result.FromString(result) for result in stored]

    async def _tallied(self, items: list[Any]) -> Iterable[Command]:
        results = {
            entry_id: result
            for entry_id, (kind, value) in items
            if kind == b"result" and (result := parse_result(value))
        }
        tally = await Tally.open(self._database, list(results.values()))
        for entry_id, (kind, value) in items:
            if kind == b"forgotten":
                tally.forget(value.decode())
            elif entry_id in results:
                tally.count(_number(entry_id), results[entry_id])
        return tally.commands()

    async def _write(self, cursor: bytes, last: int, commands: Iterable[Command]) -> bool:
        # The number alone will not do: after a failover another entry may bear it.
        moved = f"{last}-{os.urandom(8).hex()}"
        words = [word for command in commands for word in (len(command), *command)]
        return bool(await self._database.run(_WRITE, [*TALLY, LEDGER], [cursor, moved, *words]))


def _number(cursor_or_id: bytes) -> int:
    return int(cursor_or_id.partition(b"-")[0] or 0)
