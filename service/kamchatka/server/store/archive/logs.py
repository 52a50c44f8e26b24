"""Reads and writes archived logs."""

import struct
from collections import OrderedDict
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import ResponseError

from kamchatka.server.store.archive.block import MOVES_IN_BLOCK, Block
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.entry import DAMAGED, corrupt, stream_item
from kamchatka.server.store.keys import key
from kamchatka.server.store.pipe import Argument

# Longer than the 30 days for which a repeated request still finds the game that it created.
REQUEST_SECONDS = 31 * 24 * 3600
HEAD_LUA = files(__package__).joinpath("head.lua").read_text()

_PUT_AWAY = Script(HEAD_LUA + files(__package__).joinpath("put_away.lua").read_text())
# What append.lua writes before each entry of the tail: its id, its CRC and its length.
_IN_TAIL = struct.Struct(">8sII")
_KEPT_BYTES = 8 << 20


class ArchivedLogs:
    """A reading method answers None for a game that is not archived."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # By their stored bytes, which are fetched each time, so that none can be stale.
        self._unpacked: OrderedDict[tuple[int, bytes | None], Block] = OrderedDict()
        self._room = _KEPT_BYTES

    async def put_away(
        self, game_id: str, version: int, head_id: bytes, blocks: Sequence[bytes]
    ) -> bool:
        """False if the log no longer ends with that entry."""
        keys = key("log", game_id), key("requests", game_id)
        arguments: list[Argument] = [version, head_id, REQUEST_SECONDS, *blocks]
        return bool(await self._database.run(_PUT_AWAY, keys, arguments))

    async def is_all_packed(self, game_id: str) -> bool:
        head_id, tail = await self._fields(game_id, "id", "tail")
        return bool(head_id and not tail)

    async def head_id(self, game_id: str) -> bytes | None:
        (head_id,) = await self._fields(game_id, "id")
        return head_id or None

    async def read(self, game_id: str, first: int, count: int) -> list[Any] | None:
        """Up to `count` entries from that version on, as XRANGE would give them."""
        numbers = range((first - 1) // MOVES_IN_BLOCK, (first + count - 2) // MOVES_IN_BLOCK + 1)
        stored, head_id, tail, *blocks = await self._fields(
            game_id, "version", "id", "tail", *numbers
        )
        if not (stored and head_id):
            return None
        try:
            version = int(stored)
            appended = _entries_of(tail or b"")
        except (ValueError, struct.error) as error:
            raise corrupt(game_id, first, DAMAGED) from error
        last, last_packed = min(version, first + count - 1), version - len(appended)

        items = []
        for number, packed in zip(numbers, blocks, strict=True):
            start = number * MOVES_IN_BLOCK + 1
            if max(start, first) <= min(last, last_packed):
                items += self._block(game_id, start, packed).items(first, min(last, last_packed))
        for number, fields in enumerate(appended, last_packed + 1):
            if first <= number <= last:
                items.append(stream_item(number, *fields))
        # An append is checked against these two fields, so they must agree with the entries.
        if version < 1 or len(items) != max(0, last + 1 - first):
            raise corrupt(game_id, first + len(items), DAMAGED)
        if items and last == version and items[-1][1][1] != head_id:
            raise corrupt(game_id, version, DAMAGED)
        return items

    async def _fields(self, game_id: str, *names: str | int) -> list[bytes | None]:
        try:
            return list(await self._database.call("HMGET", key("log", game_id), *names))
        except ResponseError:
            return [None] * len(names)

    def _block(self, game_id: str, first: int, packed: bytes | None) -> Block:
        if block := self._unpacked.get((first, packed)):
            self._unpacked.move_to_end((first, packed))
            return block
        block = self._unpacked[first, packed] = Block(game_id, first, packed)
        self._room -= block.size
        while self._room < 0 and len(self._unpacked) > 1:
            self._room += self._unpacked.popitem(last=False)[1].size
        return block


def _entries_of(tail: bytes) -> list[tuple[bytes, int, bytes]]:
    entries, at = [], 0
    while at < len(tail):
        entry_id, crc, length = _IN_TAIL.unpack_from(tail, at)
        at += _IN_TAIL.size + length
        entries.append((entry_id, crc, tail[at - length : at]))
    return entries
