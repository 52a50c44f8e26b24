"""Taking a backup while games go on.

Each game is copied as it stood at one instant, though not all at the same one. Players are copied
last, so that everyone who sits in a copied game is there.
"""

import os
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis.exceptions import ResponseError

from kamchatka.server.backup.contents import Contents
from kamchatka.server.backup.erasures import due_again, listing_only, names_behind, origins_first
from kamchatka.server.backup.file import BackupError, Record, Writer
from kamchatka.server.backup.results import RESULT_KEYS, is_in_play, without_games
from kamchatka.server.players.erased import DONE, ERASED_KEY, ErasedPlayers
from kamchatka.server.results.keys import TALLY_KIND
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.keys import (
    FORMAT_KEY,
    LAST_BACKUP_KEY,
    PREFIX,
    RESTORING_KEY,
    TAGS,
    key,
    kind_of,
    tag_of,
)
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.table_index import INDEX_KEY

_ITEMS_PER_RECORD = 500
_GAME_KINDS = ("log", "requests", "listing")
_GAME_WORK = (Work.CLOCK, Work.BOTS, Work.ARCHIVE)
# What is copied with its game, and what is not worth keeping.
_COPIED_APART = {tag + work.value for tag in TAGS for work in _GAME_WORK}
_COPIED_APART |= {*RESULT_KEYS, LAST_BACKUP_KEY, ERASED_KEY}
_KINDS_APART = {*_GAME_KINDS, TALLY_KIND, "presence", "host-seen", "members-whole"}

# Reads keys at one instant. Of a stream it gives only the last entry, up to which it is read later.
# With a game's id, it reads only that member of the keys from the given one on.
_CUT = Script("""#!lua flags=no-writes
local read = {
  none = function() return {} end,
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key)
    local last = redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)[1]
    return last or {}
  end,
}
local cut = {}
for index, key in ipairs(KEYS) do
  local kind, values = redis.call('TYPE', key).ok
  if index > tonumber(ARGV[1]) then
    local score = redis.call('ZSCORE', key, ARGV[2])
    values = score and {ARGV[2], score} or {}
  else
    values = read[kind](key)
  end
  cut[index] = {kind, redis.call('PEXPIRETIME', key), values}
end
return cut
""")


class _LogChanged(Exception):
    """The log was deleted while it was being read, or an erasure wrote it anew."""


async def take_backup(database: Database, path: Path) -> Contents:
    """The file appears whole or not at all, and only its owner may read it: it holds seeds."""
    if not await database.call("EXISTS", FORMAT_KEY):
        raise BackupError(
            "No server has ever stored anything there. Give the --data-dir or --redis-url that "
            "the server uses."
        )
    if await database.call("EXISTS", RESTORING_KEY):
        raise BackupError("A restore into that Redis has not finished, so it holds only a part.")
    written, time_ms = set(), await database.time_ms()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            writer = Writer(file, time_ms)
            writer.write(Record(LAST_BACKUP_KEY, "string", [[b"%d" % time_ms]]))
            async for record in _everything(database):
                writer.write(record)
                written.add(record.key)
            writer.finish()
            file.flush()
            os.fsync(file.fileno())
        _put_in_place(Path(file.name), path)
    # The backup is good even from a Redis that is full, or that this user may only read.
    with suppress(StoreUnavailable, ResponseError):
        await database.call("SET", LAST_BACKUP_KEY, time_ms)
    return Contents.of(written)


def _put_in_place(finished: Path, path: Path) -> None:
    finished.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


async def _everything(database: Database) -> AsyncIterator[Record]:
    erased_before = await ErasedPlayers(database).that_are(DONE)
    # A game that starts or ends after it was copied leaves these, and must be in them all the same.
    for name in [*await database.scan(f"{PREFIX}*:unfinished:*"), INDEX_KEY]:
        async for record in _copy(database, [name]):
            yield record
    # An erasure may delete these after a game on one of the boards has been copied.
    lists = await database.scan(f"{PREFIX}*}}:boards:*")
    names = await names_behind(database, lists)
    listed = [record for name in lists async for record in _copy(database, [name])]
    boards = set()
    for name in await database.scan(f"{PREFIX}*}}:board:*"):
        async for record in _copy(database, [name]):
            boards.add(name)
            yield record
    for record in listed:
        yield listing_only(record, boards)
    # The second round finds the rematches that games of the first have come to link to.
    copied: set[str] = set()
    in_play: set[str] = set()
    for _ in range(2):
        logs = set(await database.scan(f"{PREFIX}*}}:log:*")) - copied
        copied |= logs
        game_ids = [name.rpartition(":")[2] for name in logs]
        async for game_id in origins_first(GameLog(database), game_ids):
            for record in await _copy_game(database, game_id):
                if is_in_play(record):
                    in_play.add(game_id)
                yield record
    for name in RESULT_KEYS:
        async for record in _copy(database, [name]):
            yield without_games(record, in_play)
    apart = {*_COPIED_APART, *lists, *boards}
    for name in await database.scan(f"{PREFIX}*"):
        if name not in apart and kind_of(name) not in _KINDS_APART:
            async for record in _copy(database, [name]):
                yield record
    async for erased in _copy(database, [ERASED_KEY]):
        for record in due_again(erased, erased_before, names):
            yield record


async def _copy_game(database: Database, game_id: str) -> list[Record]:
    whole = [key(kind, game_id) for kind in _GAME_KINDS]
    due = [tag_of(game_id) + work.value for work in _GAME_WORK]
    try:
        return [record async for record in _copy(database, whole, due, game_id)]
    except ResponseError:
        # It was archived while its stream was being read. An archive is read at one instant.
        return [record async for record in _copy(database, whole, due, game_id)]
    except _LogChanged:
        return await _copy_game(database, game_id)


async def _copy(
    database: Database, whole: Sequence[str], due: Sequence[str] = (), game_id: str = ""
) -> AsyncIterator[Record]:
    names = [*whole, *due]
    cut = await database.run(_CUT, names, [len(whole), game_id])
    for name, (kind, expire_ms, values) in zip(names, cut, strict=True):
        async for items in _pages(database, name, kind, values):
            yield Record(name, kind.decode(), items, max(0, expire_ms))


async def _pages(
    database: Database, name: str, kind: bytes, values: list[Any]
) -> AsyncIterator[list[list[bytes]]]:
    if kind != b"stream":
        width = 2 if kind in (b"hash", b"zset") else 1
        items = [values[start : start + width] for start in range(0, len(values), width)]
        for start in range(0, len(items), _ITEMS_PER_RECORD):
            yield items[start : start + _ITEMS_PER_RECORD]
    elif values:
        after, last = b"0-0", None
        while entries := await database.call(
            "XRANGE", name, b"(" + after, values[0], "COUNT", _ITEMS_PER_RECORD
        ):
            yield [[entry_id, *fields] for entry_id, fields in entries]
            last = entries[-1]
            after = last[0]
        if last != values and kind_of(name) == "log":
            raise _LogChanged
