"""Takes erased players' messages and names out of a game's chat."""

from collections.abc import Container

from kamchatka.server.erasure.renaming import Renaming
from kamchatka.server.store.chat import PAGE_SIZE, REWRITE_LUA, chat_keys
from kamchatka.server.store.database import Database, Script
from kamchatka.v1.chat_pb2 import ChatMessage

# ARGV: the ids of the messages that change, each with its new bytes, or none to remove it.
_REWRITE = Script(f"""{REWRITE_LUA}
if not redis.acl_check_cmd('XADD', KEYS[1], '*', 'to', '') then
  return redis.error_reply('NOPERM The Redis user may not run XADD')
end
local changed = {{}}
for at = 1, #ARGV, 2 do changed[ARGV[at]] = ARGV[at + 1] end
local receipts = redis.call('HGETALL', KEYS[2])
rewrite(KEYS[1], changed)
for at = 1, #receipts, 2 do
  local id = string.match(receipts[at + 1], '^%S+')
  if changed[id] == '' then redis.call('HDEL', KEYS[2], receipts[at]) end
end
""")


async def clear_chat(
    database: Database, game_id: str, erased_ids: Container[str], renaming: Renaming
) -> None:
    """It rewrites an unchanged chat too, which may hold the bytes of a removed message."""
    keys, after = chat_keys(game_id), b"0"
    changes: list[bytes] = []
    while entries := await database.call("XRANGE", keys[0], b"(" + after, "+", "COUNT", PAGE_SIZE):
        for after, (_, stored, _, readers) in entries:
            message = ChatMessage.FromString(stored)
            if message.player_id in erased_ids:
                changes += after, b""
                continue
            message.name = renaming.name_for(message.player_id, message.name)
            message.to_name = renaming.name_for(readers.decode(), message.to_name)
            message.text = renaming.mentions.taken_from(message.text)
            if (cleared := message.SerializeToString()) != stored:
                changes += after, cleared
    await database.run(_REWRITE, keys, changes)
