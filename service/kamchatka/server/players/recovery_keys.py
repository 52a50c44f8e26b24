"""Recovery keys: the one that a player has, and new ones that may never have reached it.

The player's hash has their digests in `recovery` and `unconfirmed`, and decides. The index from a
digest to its player lies in another slot, so it is written first and cleared last.
"""

from kamchatka.rules import Refusal
from kamchatka.server.codes import digest, grouped, new_code
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key

_LENGTH = 24
# Several, since a try that was given up may reach the server after the one that was answered.
_MOST_UNCONFIRMED = 16

# Both answer with the digests that have stopped working.
_ADD = Script("""
local kept, dropped = {ARGV[1]}, {}
for other in string.gmatch(redis.call('HGET', KEYS[1], 'unconfirmed') or '', '%S+') do
  table.insert(#kept < tonumber(ARGV[2]) and kept or dropped, other)
end
redis.call('HSET', KEYS[1], 'unconfirmed', table.concat(kept, ' '))
return dropped
""")
_CONFIRM = Script("""
local current, unconfirmed = unpack(redis.call('HMGET', KEYS[1], 'recovery', 'unconfirmed'))
if current == ARGV[1] then return {} end
local found, dropped = ARGV[2] == 'new', {current or nil}
for other in string.gmatch(unconfirmed or '', '%S+') do
  if other == ARGV[1] then found = true else table.insert(dropped, other) end
end
if not found then return false end
redis.call('HSET', KEYS[1], 'recovery', ARGV[1])
redis.call('HDEL', KEYS[1], 'unconfirmed')
return dropped
""")


class RecoveryKeys:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, player_id: str, *, keep_earlier: bool) -> str:
        code, player = new_code(_LENGTH), [key("player", player_id)]
        await self._database.call("SET", key("recovery", digest(code)), player_id)
        if keep_earlier:
            dropped = await self._database.run(_ADD, player, [digest(code), _MOST_UNCONFIRMED])
        else:
            dropped = await self._database.run(_CONFIRM, player, [digest(code), "new"])
        await self._unlist(dropped)
        return grouped(code)

    async def confirm(self, player_id: str, code: str) -> None:
        dropped = await self._database.run(_CONFIRM, [key("player", player_id)], [digest(code), ""])
        if dropped is None:
            detail = "That is not your recovery key, or another has replaced it; make a new one."
            raise Refusal("CODE_NOT_FOUND", detail)
        await self._unlist(dropped)

    async def has_one(self, player_id: str) -> bool:
        return bool(await self._database.call("HEXISTS", key("player", player_id), "recovery"))

    async def owner(self, code: str) -> str:
        """The player's id, or none."""
        call = self._database.call
        player_id = (await call("GET", key("recovery", digest(code))) or b"").decode()
        fields = await call("HMGET", key("player", player_id), "recovery", "unconfirmed")
        working = b" ".join(filter(None, fields)).decode().split()
        return player_id if digest(code) in working else ""

    async def forget(self, player_id: str) -> None:
        """For a player whose hash is about to be deleted."""
        player = key("player", player_id)
        fields = await self._database.call("HMGET", player, "recovery", "unconfirmed")
        await self._unlist(b" ".join(filter(None, fields)).split())

    async def _unlist(self, digests: list[bytes]) -> None:
        for dropped in digests:
            await self._database.call("DEL", key("recovery", dropped.decode()))
