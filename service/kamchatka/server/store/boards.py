"""The boards that were imported or generated, or came with a game file."""

import asyncio
import re
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Self

from kamchatka import wire
from kamchatka.boards import (
    BUILT_IN,
    DrawnBoard,
    board_not_found,
    built_in_board,
    built_in_drawing,
    shared,
)
from kamchatka.boards.summary import summary_of
from kamchatka.rules import Board
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key
from kamchatka.v1 import board_pb2, drawing_pb2

MOST_LISTED = 100
_ID = re.compile(r"[a-z0-9_]{1,24}-[0-9a-f]{20}")

# ARGV: the board's id, and how many a list keeps.
_LIST_FIRST = Script("""#!lua
redis.call('LREM', KEYS[1], 0, ARGV[1])
redis.call('LPUSH', KEYS[1], ARGV[1])
redis.call('LTRIM', KEYS[1], 0, ARGV[2] - 1)
""")


@dataclass(frozen=True, slots=True)
class StoredBoard:
    """Three serialised messages. A worker process makes them, so the server need not."""

    id: str
    board: bytes
    summary: bytes
    # Compressed with zlib.
    drawing: bytes

    @classmethod
    def of(cls, drawn: DrawnBoard) -> Self:
        return cls(
            drawn.board.id,
            wire.encode(drawn.board, board_pb2.Board).SerializeToString(),
            wire.encode(summary_of(drawn), board_pb2.BoardSummary).SerializeToString(),
            zlib.compress(wire.encode(drawn.drawing, drawing_pb2.Drawing).SerializeToString()),
        )


@cache
def _built_in(board_id: str) -> StoredBoard:
    return StoredBoard.of(DrawnBoard(BUILT_IN[board_id], built_in_drawing(board_id)))


class BoardStore:
    """It answers for the built-in boards too."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, stored: StoredBoard, player_id: str) -> None:
        """An id stands for its content, so adding a board again changes only the player's list."""
        if stored.id in BUILT_IN:
            return
        fields = ("board", stored.board, "summary", stored.summary, "drawing", stored.drawing)
        await self._database.call("HSET", key("board", stored.id), *fields)
        await self._database.run(_LIST_FIRST, [key("boards", player_id)], [stored.id, MOST_LISTED])

    async def board(self, typed_id: str) -> Board:
        if board := built_in_board(typed_id):
            return board
        message = board_pb2.Board.FromString(await self._field(typed_id, "board"))
        return shared(wire.decode(message, Board))

    async def drawing(self, typed_id: str) -> bytes:
        """A serialised `Drawing`."""
        if board := built_in_board(typed_id):
            return zlib.decompress(_built_in(board.id).drawing)
        return zlib.decompress(await self._field(typed_id, "drawing"))

    async def summaries(self, player_id: str) -> list[board_pb2.BoardSummary]:
        ids = await self._database.call("LRANGE", key("boards", player_id), 0, -1)
        own = await asyncio.gather(
            *(self._database.call("HGET", key("board", i.decode()), "summary") for i in ids)
        )
        # A backup may have caught a list a moment before its newest board.
        found = [*(_built_in(board_id).summary for board_id in BUILT_IN), *filter(None, own)]
        return [board_pb2.BoardSummary.FromString(summary) for summary in found]

    async def _field(self, typed_id: str, name: str) -> bytes:
        board_id = typed_id.strip().lower()
        value: bytes | None = None
        if _ID.fullmatch(board_id):
            value = await self._database.call("HGET", key("board", board_id), name)
        if value is None:
            raise board_not_found(typed_id)
        return value
