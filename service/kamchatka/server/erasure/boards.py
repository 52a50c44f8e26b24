"""Boards whose title or credit names the erased player who brought them.

A board's id stands for its content. So such a board gets a successor, to which its games move.
"""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kamchatka import wire
from kamchatka.boards import Drawing
from kamchatka.boards.identity import sealed
from kamchatka.boards.validation import MOST_CREDIT_LENGTH, MOST_NAME_LENGTH
from kamchatka.rules import Board
from kamchatka.server.erasure.mentions import Mentions
from kamchatka.server.erasure.search import keys_like
from kamchatka.server.store.boards import BoardStore, StoredBoard
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key
from kamchatka.v1 import board_pb2, drawing_pb2
from kamchatka.v1.event_pb2 import Move

# ARGV: each former id, and its successor's.
_RELIST = Script("""
for at = 1, #ARGV, 2 do
  if redis.call('LREM', KEYS[1], 0, ARGV[at]) > 0 then
    redis.call('LREM', KEYS[1], 0, ARGV[at + 1])
    redis.call('RPUSH', KEYS[1], ARGV[at + 1])
  end
end
""")


class NamedBoards:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = BoardStore(database)

    async def brought_by(self, player_id: str) -> list[str]:
        listed = await self._database.call("LRANGE", key("boards", player_id), 0, -1)
        return [board_id.decode() for board_id in listed]

    async def successor(self, board_id: str, mentions: Mentions) -> board_pb2.Board | None:
        """None if it needs none. The choice is stored, since the names are about to be lost."""
        board_key = key("board", board_id)
        stored, chosen = await self._database.call("HMGET", board_key, "board", "successor")
        if stored and not chosen:
            drawing = await self._store.drawing(board_id)
            if cleared := await asyncio.to_thread(_cleared, stored, drawing, mentions):
                await self._store.keep(cleared)
                await self._database.call("HSET", board_key, "successor", chosen := cleared.board)
        return board_pb2.Board.FromString(chosen) if chosen else None

    async def retire(self, successors: Mapping[str, board_pb2.Board]) -> None:
        """For when no game is on those boards any more. Other players may have them listed."""
        if not successors:
            return
        ids = [part for former, board in successors.items() for part in (former, board.id)]
        async for lists in keys_like(self._database, "boards"):
            await asyncio.gather(*(self._database.run(_RELIST, [name], ids) for name in lists))
        for former in successors:
            await self._database.call("DEL", key("board", former))


def move_to_successors(moves: Iterable[Move], successors: Mapping[str, board_pb2.Board]) -> None:
    for move in moves:
        for event in move.events:
            for change in (event.game_created, event.rules_changed):
                if not (board := successors.get(change.rules.board_id)):
                    continue
                change.rules.board_id = board.id
                if change.HasField("board"):
                    change.board.CopyFrom(board)
                # A command has the id as it was typed.
                for asked in (move.server_command.create, move.table_command.change_rules):
                    if asked.rules.board_id:
                        asked.rules.board_id = board.id


def _cleared(stored: bytes, stored_drawing: bytes, mentions: Mentions) -> StoredBoard | None:
    def cleared(text: str, most: int = MOST_NAME_LENGTH) -> str:
        return mentions.taken_from(text)[:most].rstrip()

    board = wire.decode(board_pb2.Board.FromString(stored), Board)
    drawing = wire.decode(drawing_pb2.Drawing.FromString(stored_drawing), Drawing)
    if not any(map(mentions.are_in, (board.title, drawing.credit, *drawing.names.values()))):
        return None
    names = {language: cleared(name) for language, name in drawing.names.items()}
    drawing = replace(drawing, names=names, credit=cleared(drawing.credit, MOST_CREDIT_LENGTH))
    return StoredBoard.of(sealed(replace(board, title=cleared(board.title)), drawing))
