"""A game's chat in Redis: a stream beside its log.

An entry has `message`, a ChatMessage without its id and time, and `to`, the only players beside
the sender who may read it, with spaces between, or nothing. Ids are times, so a gap betrays no
private message.
"""

import re
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server.limits import SIZES, limit_reached
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key
from kamchatka.server.store.wakeups import game_channel
from kamchatka.v1.chat_pb2 import ChatMessage

PAGE_SIZE = 200
_ID = re.compile(r"[0-9]{1,15}(-[0-9]{1,15})?")

# KEYS: the stream, the request ids. ARGV: request, its digest, message, recipient, limit, channel.
_APPEND = Script("""
local earlier = redis.call('HGET', KEYS[2], ARGV[1])
if earlier then return earlier end
if redis.call('XLEN', KEYS[1]) >= tonumber(ARGV[5]) then return false end
local id = redis.call('XADD', KEYS[1], '*', 'message', ARGV[3], 'to', ARGV[4])
local receipt = id .. ' ' .. ARGV[2]
if ARGV[1] ~= '' then redis.call('HSET', KEYS[2], ARGV[1], receipt) end
redis.call('PUBLISH', ARGV[6], 'chat')
return receipt
""")
# `changed` has new bytes by a message's id, or '' to remove it. The stream is written anew, since
# XDEL would leave the text in Redis's memory and files.
REWRITE_LUA = """
local function rewrite(stream, changed)
  local entries = redis.call('XRANGE', stream, '-', '+')
  redis.call('DEL', stream)
  for _, entry in ipairs(entries) do
    local id, fields = unpack(entry)
    fields[2] = changed[id] or fields[2]
    if changed[id] ~= '' then redis.call('XADD', stream, id, unpack(fields)) end
  end
end
"""
_REMOVE = Script(f"""#!lua{REWRITE_LUA}
rewrite(KEYS[1], {{[ARGV[1]] = ''}})
redis.call('PUBLISH', ARGV[2], ARGV[3])
""")
# Begins the news of a removal. The message's id follows, and then its readers if it was private.
_REMOVED = b"removed "


def chat_keys(game_id: str) -> tuple[str, str]:
    return key("chat", game_id), key("chat-requests", game_id)


def muted_key(player_id: str) -> str:
    """The set of those whose messages the player does not get."""
    return key("muted", player_id)


def removed_in(news: Iterable[bytes], player_id: str) -> list[str]:
    """The ids of the messages that, by this news, the player is to stop showing."""
    removals = (item.decode().split()[1:] for item in news if item.startswith(_REMOVED))
    return [found for found, *readers in removals if not readers or player_id in readers]


def no_such_message() -> Refusal:
    return Refusal("MESSAGE_NOT_FOUND", "That game's chat has no such message; it may be removed.")


def parse_chat_id(text: str, field: str) -> str:
    if not _ID.fullmatch(text.strip()):
        raise Refusal("INVALID_FIELD", f"{field} is not the id of a chat message.", field=field)
    return text.strip()


class Said(NamedTuple):
    message: ChatMessage
    # Its sender among them. Empty if anyone may read it.
    readers: list[str]

    def is_open_to(self, player_id: str) -> bool:
        return not self.readers or player_id in self.readers


class Chat:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def recall(self, game_id: str, request: str, digest: str) -> ChatMessage | None:
        """What that request said, if it has been made before."""
        receipt = await self._database.call("HGET", chat_keys(game_id)[1], request)
        return await self._message_of(game_id, receipt, digest) if receipt else None

    async def append(
        self, game_id: str, message: ChatMessage, readers: list[str], request: str, digest: str
    ) -> ChatMessage:
        limit, recipient = SIZES["chat_messages_per_game"], " ".join(readers)
        receipt = await self._database.run(
            _APPEND,
            chat_keys(game_id),
            [request, digest, message.SerializeToString(), recipient, limit, game_channel(game_id)],
        )
        if not receipt:
            raise limit_reached("chat_messages_per_game", limit)
        return await self._message_of(game_id, receipt, digest)

    async def read(
        self, game_id: str, after_id: str, player_id: str
    ) -> tuple[list[ChatMessage], str, bool]:
        """What the player may read of the next page, where that page ends, and if more follows."""
        entries = await self._database.call(
            "XRANGE", chat_keys(game_id)[0], f"({after_id}", "+", "COUNT", PAGE_SIZE
        )
        page = [_said(*entry) for entry in entries]
        messages = [said.message for said in page if said.is_open_to(player_id)]
        if player_id and (others := list({m.player_id for m in messages} - {player_id})):
            marks = await self._database.call("SMISMEMBER", muted_key(player_id), *others)
            muted = set(compress(others, marks))
            messages = [message for message in messages if message.player_id not in muted]
        return messages, entries[-1][0].decode() if entries else after_id, len(entries) == PAGE_SIZE

    async def find(self, game_id: str, message_id: str) -> Said | None:
        stream = chat_keys(game_id)[0]
        entries = await self._database.call("XRANGE", stream, message_id, message_id, "COUNT", 1)
        return _said(*entries[0]) if entries else None

    async def remove(self, game_id: str, said: Said) -> None:
        news = _REMOVED + " ".join([said.message.id, *said.readers]).encode()
        arguments = said.message.id, game_channel(game_id), news
        await self._database.run(_REMOVE, chat_keys(game_id)[:1], arguments)

    async def last_id(self, game_id: str) -> str:
        last = await self._database.call("XREVRANGE", chat_keys(game_id)[0], "+", "-", "COUNT", 1)
        return last[0][0].decode() if last else "0"

    async def _message_of(self, game_id: str, receipt: bytes, digest: str) -> ChatMessage:
        entry_id, its_digest = receipt.split()
        if its_digest.decode() != digest:
            raise Refusal(
                "REQUEST_ID_REUSED", "That request_id was used for another message; use a new one."
            )
        if not (said := await self.find(game_id, entry_id.decode())):
            raise no_such_message()
        return said.message


def _said(entry_id: bytes, fields: list[bytes]) -> Said:
    message, readers = _decoded(entry_id, fields), fields[3].decode().split()
    return Said(message, [*readers, message.player_id] if readers else [])


def _decoded(entry_id: bytes, fields: list[bytes]) -> ChatMessage:
    _, data, _, recipient = fields
    message = ChatMessage.FromString(data)
    if not message.to_team:
        message.to_player_id = recipient.decode()
    message.id = entry_id.decode()
    message.time.CopyFrom(wire.timestamp(int(entry_id.partition(b"-")[0])))
    return message
