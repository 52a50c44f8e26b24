"""JSON for the server's long replies, made in slices and once for all who get the same.

Results are kept by the content of the reply, which each caller has had from the server with its
own token. So nobody can be given what it may not see.
"""

import asyncio
import gzip
from collections.abc import Sequence
from hashlib import sha256

from google.protobuf.message import Message

from kamchatka.crowds import Line, Pace, Shared
from kamchatka.gateway import proto_json

_ITEMS_AT_ONCE = 24


class LongReplies:
    """`who` is the caller's address."""

    def __init__(self) -> None:
        self._pace = Pace()
        # Replies wait in it unparsed, when they are several times smaller.
        self._line = Line("long_replies", at_once=2, places=2048, wait_seconds=30)
        self._bodies = Shared[bytes](self._line, kept_bytes=16 << 20, size=len)
        lists = Line("long_replies", at_once=64, places=64)
        self._lists = Shared[bytes](lists, kept_bytes=16 << 20, size=len)

    async def body(self, who: str, kind: type[Message], reply: bytes, gzipped: bool) -> bytes:
        async def work() -> bytes:
            await self._pace.step()
            body = await self._encode(kind.FromString(reply))
            return await asyncio.to_thread(gzip.compress, body, 4) if gzipped else body

        return await self._bodies.get((kind.__name__, sha256(reply).digest(), gzipped), who, work)

    async def event(self, who: str, kind: type[Message], reply: bytes) -> tuple[Message, bytes]:
        """The message without its long lists, and all of its JSON.

        No two events are alike, since each has the time, but their lists of moves are.
        """
        async with self._line.turn(who):
            await self._pace.step()
            message = kind.FromString(reply)
            return message, await self._encode(message)

    async def _encode(self, message: Message) -> bytes:
        lists = {}
        for field, value in message.ListFields():
            of_messages = field.is_repeated and field.message_type and not proto_json.is_map(field)
            if of_messages and len(value) > _ITEMS_AT_ONCE:
                lists[field.name] = await self._encode_list(field.full_name, value)
                message.ClearField(field.name)
        return proto_json.encode_with(message, lists)

    async def _encode_list(self, name: str, items: Sequence[Message]) -> bytes:
        async def work() -> bytes:
            parts: list[bytes] = []
            for start in range(0, len(items), _ITEMS_AT_ONCE):
                await self._pace.step()
                parts += map(proto_json.encode, items[start : start + _ITEMS_AT_ONCE])
            return b"[%b]" % b",".join(parts)

        digest = sha256()
        for item in items:
            data = item.SerializeToString()
            digest.update(b"%d:%b" % (len(data), data))
        return await self._lists.get((name, digest.digest()), "", work)
