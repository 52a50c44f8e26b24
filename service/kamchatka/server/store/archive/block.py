"""Consecutive entries, compressed together. Stored data depends on every constant here."""

import lzma
import struct
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any
from zlib import crc32

from kamchatka.server.store.entry import DAMAGED, LATER, MISSING, corrupt, stored_entry, stream_item
from kamchatka.storage.v1 import log_pb2

# A usual game fits in one block, and a block is unpacked in a millisecond or two.
MOVES_IN_BLOCK = 1024

_FORMAT = b"\x01"
_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 18, "pb": 0}]
_CHECKSUM = struct.Struct(">I")
_IDS = 1 << 64


class Block:
    """An unpacked block. `first` is the version of its first move."""

    def __init__(self, game_id: str, first: int, packed: bytes | None) -> None:
        data = unpack(game_id, first, packed)
        columns = log_pb2.Block.FromString(data)
        self.size = len(data)
        self._first = first
        self._ids = list(accumulate(columns.id_steps))
        self._times = list(accumulate(columns.time_steps))
        self._entries = columns.entries

    def items(self, first: int, last: int) -> list[Any]:
        """Those of these versions that it has, as XRANGE would give them."""
        wanted = slice(max(0, first - self._first), last + 1 - self._first)
        rows = zip(self._ids[wanted], self._times[wanted], self._entries[wanted], strict=True)
        items, stamp = [], log_pb2.Entry()
        move, time = stamp.move, stamp.move.time
        for version, (number, time_ms, entry) in enumerate(rows, self._first + wanted.start):
            move.version, time.seconds, time.nanos = (
                version,
                time_ms // 1000,
                time_ms % 1000 * 10**6,
            )
            # Protobuf reads two messages in a row as one that has the fields of both.
            data = stamp.SerializeToString() + entry
            items.append(stream_item(version, (number % _IDS).to_bytes(8), crc32(data), data))
        return items


def unpack(game_id: str, first: int, packed: bytes | None) -> bytes:
    """A serialised `Block` of log.proto."""
    if not packed:
        raise corrupt(game_id, first, MISSING)
    checksum, body = packed[: _CHECKSUM.size], packed[_CHECKSUM.size :]
    if checksum != _checksum(first, body):
        raise corrupt(game_id, first, DAMAGED)
    if not body.startswith(_FORMAT):
        raise corrupt(game_id, first, LATER)
    return lzma.decompress(body[len(_FORMAT) :], lzma.FORMAT_RAW, filters=_FILTERS)


def pack(game_id: str, first: int, items: Sequence[Any]) -> bytes:
    """Packs items of XRANGE. Damage is refused, since it would get a sound checksum here."""
    ids, times, entries = [0], [0], []
    for version, item in enumerate(items, first):
        entry_id, entry = stored_entry(game_id, version, item)
        ids.append(int.from_bytes(entry_id))
        times.append(entry.move.time.ToMilliseconds())
        entry.move.ClearField("version")
        entry.move.ClearField("time")
        entries.append(entry.SerializeToString())
    columns = log_pb2.Block(
        id_steps=[
            (after - before + _IDS // 2) % _IDS - _IDS // 2 for before, after in pairwise(ids)
        ],
        time_steps=[after - before for before, after in pairwise(times)],
        entries=entries,
    )
    body = _FORMAT + lzma.compress(columns.SerializeToString(), lzma.FORMAT_RAW, filters=_FILTERS)
    packed = _checksum(first, body) + body
    _check(game_id, first, items, Block(game_id, first, packed))
    return packed


def _check(game_id: str, first: int, items: Sequence[Any], block: Block) -> None:
    """The block is about to be the only copy."""
    pairs = zip(items, block.items(first, first + len(items) - 1), strict=True)
    for version, pair in enumerate(pairs, first):
        before, after = (stored_entry(game_id, version, item) for item in pair)
        # A time of 0 may have been left out.
        before[1].move.time.SetInParent()
        if before != after:
            raise corrupt(game_id, version, "would not read the same once archived")


def _checksum(first: int, body: bytes) -> bytes:
    """It starts from the version, so that a block in another's place is found out too."""
    return _CHECKSUM.pack(crc32(body, first))
