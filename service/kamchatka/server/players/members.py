"""Every player by name: for lists, for searching, and to keep names unique.

The index lies in another cluster slot than the players' hashes, which decide. Release 1 keeps no
index, so the first use after a server's start or a restore compares it with the hashes.
"""

import asyncio
import logging
import unicodedata
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from redis.exceptions import NoPermissionError, RedisError

from kamchatka.rules import Refusal
from kamchatka.server.codes import clean_code
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.ids import bad_page_token
from kamchatka.server.store.keys import PREFIX, key

# A sorted set of `FOLDED-NAME NUL PLAYER`, and a hash from each player to its folded name.
_INDEX = key("names", "club"), key("members", "club")
_WHOLE = key("members-whole", "club")

# ARGV: the player, its folded name or nothing to remove it, and whether no other may have it.
_PLACE = Script("""
local player, name = ARGV[1], ARGV[2]
local former = redis.call('HGET', KEYS[2], player)
if former == name then return 1 end
if ARGV[3] == '1' then
  local same = redis.call(
    'ZRANGE', KEYS[1], '[' .. name .. '\\0', '(' .. name .. '\\1', 'BYLEX', 'LIMIT', 0, 1)
  if same[1] then return 0 end
end
if former then redis.call('ZREM', KEYS[1], former .. '\\0' .. player) end
if name == '' then
  redis.call('HDEL', KEYS[2], player)
else
  redis.call('ZADD', KEYS[1], 0, name .. '\\0' .. player)
  redis.call('HSET', KEYS[2], player, name)
end
return 1
""")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    program: bool
    admin: bool
    banned: bool


def folded(name: str) -> str:
    """What two names share if they differ only in letter case, spaces or invisible marks."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in plain if c.isprintable() and not c.isspace())


async def doubt_index(database: Database) -> None:
    """For a server that starts: one of release 1 may have made players since the last start."""
    await database.call("DEL", _WHOLE)


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._completing = asyncio.Lock()

    async def get(self, player_id: str) -> Member | None:
        name, program, admin, banned = await self._database.call(
            "HMGET", key("player", player_id), "name", "program", "admin", "banned"
        )
        if name is None:
            return None
        return Member(player_id, name.decode(), program == b"1", bool(admin), bool(banned))

    async def named_by(self, typed_id: str) -> Member:
        """The player of an id in a request, or a refusal."""
        if member := await self.get(clean_code(typed_id[:200])):
            return member
        detail = f"There is no player with the id {typed_id[:40]!r}."
        raise Refusal("PLAYER_NOT_FOUND", detail, player_id=typed_id[:40])

    async def among(self, player_ids: Iterable[str]) -> dict[str, Member]:
        """Those that exist, in the order given."""
        found = await asyncio.gather(*map(self.get, dict.fromkeys(filter(None, player_ids))))
        return {member.id: member for member in found if member}

    async def count(self) -> int:
        await self._complete()
        return int(await self._database.call("HLEN", _INDEX[1]))

    async def page(self, start: str, size: int, page_token: str = "") -> tuple[list[Member], str]:
        """Those whose names begin so, by name, and the next page's token if there are more."""
        await self._complete()
        prefix = folded(start[:200]).encode()
        try:
            after = bytes.fromhex(page_token)
        except ValueError:
            raise bad_page_token() from None
        span = b"(" + max(after, prefix), b"(" + prefix + b"\xff"
        entries = await self._database.call(
            "ZRANGE", _INDEX[0], *span, "BYLEX", "LIMIT", 0, size + 1
        )
        found = await self.among(entry.rpartition(b"\0")[2].decode() for entry in entries[:size])
        return list(found.values()), entries[size - 1].hex() if len(entries) > size else ""

    @asynccontextmanager
    async def naming(self, player_id: str, name: str, *, unique: bool) -> AsyncIterator[None]:
        """Around the write that gives a player its name. A unique name is reserved first."""
        if unique:
            await self._complete()
            if not await self._place(player_id, name, unique=True):
                detail = "Another member has that name; choose a different one."
                raise Refusal("NAME_TAKEN", detail, field="name")
        try:
            yield
        except Refusal:
            await self._mend(player_id)
            raise
        await self._place(player_id, name)

    async def forget(self, player_id: str) -> None:
        await self._database.run(_PLACE, _INDEX, [player_id, "", 0])

    async def _place(self, player_id: str, name: str, *, unique: bool = False) -> bool:
        arguments = player_id, folded(name) or " ", int(unique)
        return bool(await self._database.run(_PLACE, _INDEX, arguments))

    async def _mend(self, player_id: str) -> None:
        member = await self.get(player_id)
        await (self._place(player_id, member.name) if member else self.forget(player_id))

    async def _complete(self) -> None:
        if await self._database.call("EXISTS", _WHOLE):
            return
        async with self._completing:
            if await self._database.call("EXISTS", _WHOLE):
                return
            try:
                await self._compare_with_hashes()
            except NoPermissionError:
                _log.warning("Older players are not listed: the Redis user may not run SCAN")
            except RedisError as error:
                raise StoreUnavailable(error) from error
            await self._database.call("SET", _WHOLE, 1)

    async def _compare_with_hashes(self) -> None:
        unseen = {player.decode() for player in await self._database.call("HKEYS", _INDEX[1])}
        async for names in self._database.scan_pages(f"{PREFIX}*}}:player:*"):
            player_ids = {name.rpartition(":")[2] for name in names}
            await asyncio.gather(*map(self._mend, player_ids))
            unseen -= player_ids
        await asyncio.gather(*map(self._mend, unseen))
