"""A game's chat in Redis: a stream beside its log.

An entry has `message`, a ChatMessage without its id and time, and `to`, the only players beside
the sender who may read it, with spaces between, or nothing. Ids are times, so a gap betrays no
private message.
"""

import re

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


def chat_keys(game_id: str) -> tuple[str, str]:
    return key("chat", game_id), key("chat-requests", game_id)


def parse_chat_id(text: str, field: str) -> str:
    if not _ID.fullmatch(text.strip()):
        raise Refusal("INVALID_FIELD", f"{field} is not the id of a chat message.", field=field)
    return text.strip()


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
        messages = []
        for entry_id, fields in entries:
            message = _decoded(entry_id, fields)
            readers = fields[3].decode().split()
            if not readers or player_id in (*readers, message.player_id):
                messages.append(message)
        return messages, entries[-1][0].decode() if entries else after_id, len(entries) == PAGE_SIZE

    async def last_id(self, game_id: str) -> str:
        last = await self._database.call("XREVRANGE", chat_keys(game_id)[0], "+", "-", "COUNT", 1)
        return last[0][0].decode() if last else "0"

    async def _message_of(self, game_id: str, receipt: bytes, digest: str) -> ChatMessage:
        entry_id, its_digest = receipt.split()
        if its_digest.decode() != digest:
            raise Refusal(
                "REQUEST_ID_REUSED", "That request_id was used for another message; use a new one."
            )
        [(_, fields)] = await self._database.call(
            "XRANGE", chat_keys(game_id)[0], entry_id, entry_id
        )
        return _decoded(entry_id, fields)


def _decoded(entry_id: bytes, fields: list[bytes]) -> ChatMessage:
    _, data, _, recipient = fields
    message = ChatMessage.FromString(data)
    if not message.to_team:
        message.to_player_id = recipient.decode()
    message.id = entry_id.decode()
    message.time.CopyFrom(wire.timestamp(int(entry_id.partition(b"-")[0])))
    return message
