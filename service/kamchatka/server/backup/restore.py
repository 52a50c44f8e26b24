"""Putting a backup into a Redis."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from kamchatka.server.backup.contents import Contents
from kamchatka.server.backup.file import BackupError, Record, read_records
from kamchatka.server.results.ledger import Ledger
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.heartbeat import BEAT_SECONDS
from kamchatka.server.store.keys import PREFIX, RESTORING_KEY, key, kind_of

_HEARTBEAT = key("heartbeat", "service")
_BEATS_TO_WAIT = 3
_RECORDS_AT_ONCE = 64

# ARGV: the command, the expiry, then each item as its length and its values.
_ADD = Script("""#!lua
local at = 3
while at <= #ARGV do
  local last = at + ARGV[at]
  if ARGV[1] == 'ZADD' then
    redis.call('ZADD', KEYS[1], ARGV[last], ARGV[at + 1])
  else
    redis.call(ARGV[1], KEYS[1], unpack(ARGV, at + 1, last))
  end
  at = last + 1
end
if ARGV[2] ~= '0' then redis.call('PEXPIREAT', KEYS[1], ARGV[2]) end
""")
_COMMANDS = {
    "string": "SET",
    "list": "RPUSH",
    "set": "SADD",
    "hash": "HSET",
    "zset": "ZADD",
    "stream": "XADD",
}


def inspect_backup(path: Path) -> Contents:
    """Reads the whole file, so that a damaged one is refused before anything is changed."""
    return Contents.of(record.key for record in read_records(path))


async def restore_backup(database: Database, path: Path, replace: bool) -> Contents:
    """Returns what it replaced. Keys that are not Kamchatka's are left alone."""
    present = await database.scan(f"{PREFIX}*")
    replaced, in_use = Contents.of(present), await _server_runs(database)
    if replaced and not replace:
        raise BackupError(
            f"That Redis already holds {replaced}, so nothing was changed. Restore into an empty "
            "one, or add --replace to delete them first."
        )
    if replaced and in_use:
        raise BackupError("A server is using that Redis, so nothing was changed. Stop it first.")

    await database.call("SET", RESTORING_KEY, 1)
    doomed = [name for name in present if name != RESTORING_KEY]
    for start in range(0, len(doomed), 500):
        await asyncio.gather(*(database.call("DEL", name) for name in doomed[start : start + 500]))
    due: list[Record] = []
    await _write(database, _without_due_work(read_records(path), due))
    # A server sees the time since the backup as an outage, and gives it back to every clock. One
    # that runs must have seen that before any deadline falls due.
    if in_use:
        await asyncio.sleep(_BEATS_TO_WAIT * BEAT_SECONDS)
    await _write(database, due)
    await Ledger(database).rebuild()
    await database.call("DEL", RESTORING_KEY)
    return replaced


async def _server_runs(database: Database) -> bool:
    last = await database.call("GET", _HEARTBEAT)
    give_up_ms = int(last or 0) + _BEATS_TO_WAIT * BEAT_SECONDS * 1000
    for _ in range(10 * _BEATS_TO_WAIT):
        if await database.call("GET", _HEARTBEAT) != last:
            return True
        if await database.time_ms(_HEARTBEAT) > give_up_ms:
            break
        await asyncio.sleep(BEAT_SECONDS / 10)
    return False


def _without_due_work(records: Iterable[Record], due: list[Record]) -> Iterable[Record]:
    for record in records:
        if kind_of(record.key) == "due":
            due.append(record)
        else:
            yield record


async def _write(database: Database, records: Iterable[Record]) -> None:
    """Many keys share an fsync, but a key's own records go one after the other."""
    batch: dict[str, Record] = {}
    for record in records:
        if record.key in batch or len(batch) == _RECORDS_AT_ONCE:
            await _add(database, batch.values())
            batch.clear()
        batch[record.key] = record
    await _add(database, batch.values())


async def _add(database: Database, records: Iterable[Record]) -> None:
    async def add(record: Record) -> None:
        items = [value for item in record.items for value in (b"%d" % len(item), *item)]
        await database.run(_ADD, [record.key], [_COMMANDS[record.type], record.expire_ms, *items])

    await asyncio.gather(*map(add, records))
