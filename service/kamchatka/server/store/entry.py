"""A move as it is stored."""

import os
from dataclasses import dataclass
from itertools import count
from typing import Any
from zlib import crc32

from kamchatka import wire
from kamchatka.boards import shared
from kamchatka.rules import Move, Refusal
from kamchatka.rules.edition import LATEST
from kamchatka.rules.events import GameCreated, RulesChanged
from kamchatka.storage.v1 import log_pb2

DAMAGED = "is damaged; the host can restore a backup"
MISSING = "is missing; the host can restore a backup"
LATER = "was stored by a later release; upgrade the server"

# Counting on from a random start makes ids as unique as random ones, and lets them compress.
_entry_ids = count(int.from_bytes(os.urandom(8)))


@dataclass(slots=True)
class Entry:
    # Unique, so that two different moves never pass for each other.
    id: bytes
    move: Move
    request_id: str = ""
    fingerprint: bytes = b""
    importer_id: str = ""
    revision: int = 0


def new_entry_id() -> bytes:
    return (next(_entry_ids) % (1 << 64)).to_bytes(8)


def corrupt(game_id: str, version: int, cause: str) -> Refusal:
    return Refusal(
        "GAME_CORRUPT",
        f"Move {version} of game {game_id} {cause}. Other games are not affected.",
        game_id=game_id,
        version=version,
    )


def encode_entry(entry: Entry, format_: int) -> tuple[bytes, int, bytes]:
    """The values of the stream's fields `id`, `crc` and `entry`."""
    stored = log_pb2.Entry(format=format_)
    wire.fill(stored.move, entry.move)
    if entry.request_id:
        stored.request_id = entry.request_id
        stored.fingerprint = entry.fingerprint
        stored.importer_id = entry.importer_id
    data = stored.SerializeToString()
    return entry.id, crc32(data), data


def stream_item(version: int, entry_id: bytes, crc: int, data: bytes) -> list[Any]:
    """As XRANGE gives one."""
    return [b"%d-0" % version, [b"id", entry_id, b"crc", b"%d" % crc, b"entry", data]]


def stored_entry(game_id: str, version: int, item: list[Any]) -> tuple[bytes, log_pb2.Entry]:
    """The id and the message in an item of XRANGE, which should be that move of that game."""
    try:
        _, (_, entry_id, _, crc, _, data) = item
        if crc32(data) != int(crc):
            raise ValueError("The checksum differs")
        stored = log_pb2.Entry.FromString(data)
    except Exception as error:
        raise corrupt(game_id, version, DAMAGED) from error
    if stored.format > LATEST.format:
        raise corrupt(game_id, version, LATER)
    if stored.move.version != version:
        raise corrupt(game_id, version, MISSING)
    return entry_id, stored


def decode_entry(game_id: str, version: int, item: list[Any]) -> Entry:
    entry_id, stored = stored_entry(game_id, version, item)
    try:
        move = wire.decode(stored.move, Move)
    except Exception as error:
        raise corrupt(game_id, version, DAMAGED) from error
    if not move.command:
        _share_board(move)
    return Entry(
        entry_id, move, stored.request_id, stored.fingerprint, stored.importer_id, stored.revision
    )


def _share_board(move: Move) -> None:
    for event in move.events:
        if isinstance(event, GameCreated | RulesChanged) and event.board:
            event.board = shared(event.board)
