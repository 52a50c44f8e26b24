"""Boards whose title or credit names the erased player who brought them.

A board's id stands for its content. So such a board gets a successor, to which its games move.
"""

import asyncio
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kamchatka import wire
from kamchatka.boards import Drawing
from kamchatka.boards.identity import id_of, sealed
from kamchatka.boards.validation import MOST_CREDIT_LENGTH, MOST_NAME_LENGTH
from kamchatka.rules import Board
from kamchatka.server.erasure.mentions import Mentions
from kamchatka.server.erasure.search import keys_like
from kamchatka.server.erasure.stored_log import StoredLog, unless_unreadable
from kamchatka.server.store.boards import StoredBoard
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key
from kamchatka.server.store.log import GameLog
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
    def __init__(self, database: Database, log: GameLog) -> None:
        self._database = database
        self._log = log

    async def brought_by(self, player_id: str) -> list[str]:
        listed = await self._database.call("LRANGE", key("boards", player_id), 0, -1)
        return [board_id.decode() for board_id in listed]

    async def successor(
        self, board_id: str, mentions: Mentions, game_ids: Iterable[str]
    ) -> board_pb2.Board | None:
        """None if it needs none. The choice is stored, since the names are about to be lost."""
        former = key("board", board_id)
        chosen, stored, drawing = await self._database.call(
            "HMGET", former, "successor", "board", "drawing"
        )
        if chosen:
            return board_pb2.Board.FromString(chosen)
        # Of a board that an admin has removed, only its games and perhaps its drawing are left.
        board = stored or await self._as_in_games(board_id, game_ids)
        if not (board and (fields := await asyncio.to_thread(_cleared, board, drawing, mentions))):
            return None
        successor = board_pb2.Board.FromString(fields["board"])
        for name, value in fields.items():
            if stored or name == "drawing":
                await self._database.call("HSET", key("board", successor.id), name, value)
        await self._database.call("HSET", former, "successor", fields["board"])
        return successor

    async def retire(
        self, successors: Mapping[str, board_pb2.Board], erased_ids: Iterable[str]
    ) -> None:
        """For when no game is on those boards any more. Other players may have them listed."""
        if not successors:
            return
        ids = [part for former, board in successors.items() for part in (former, board.id)]
        # A later try finds the boards by these.
        own = {key("boards", player_id) for player_id in erased_ids}
        async for names in keys_like(self._database, "boards"):
            lists = set(names) - own
            await asyncio.gather(*(self._database.run(_RELIST, [name], ids) for name in lists))
        for former in successors:
            await self._database.call("DEL", key("board", former))

    async def _as_in_games(self, board_id: str, game_ids: Iterable[str]) -> bytes:
        for game_id in game_ids:
            stored = StoredLog(self._database, self._log, game_id)
            with unless_unreadable(game_id):
                await stored.catch_up()
                for event in (e for entry in stored.table_entries() for e in entry.move.events):
                    for board in (event.game_created.board, event.rules_changed.board):
                        if board.id == board_id:
                            return board.SerializeToString()
        return b""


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


def _cleared(stored: bytes, packed_drawing: bytes | None, mentions: Mentions) -> dict[str, bytes]:
    """The successor's fields, or none if the board names nobody."""

    def cleared(text: str, most: int = MOST_NAME_LENGTH) -> str:
        return mentions.taken_from(text)[:most].rstrip()

    former = wire.decode(board_pb2.Board.FromString(stored), Board)
    board = replace(former, title=cleared(former.title))
    if not packed_drawing:
        message = wire.encode(replace(board, id=id_of(board)), board_pb2.Board)
        return {} if board.title == former.title else {"board": message.SerializeToString()}
    drawing = wire.decode(drawing_pb2.Drawing.FromString(zlib.decompress(packed_drawing)), Drawing)
    if not any(map(mentions.are_in, (former.title, drawing.credit, *drawing.names.values()))):
        return {}
    names = {language: cleared(name) for language, name in drawing.names.items()}
    drawing = replace(drawing, names=names, credit=cleared(drawing.credit, MOST_CREDIT_LENGTH))
    made = StoredBoard.of(sealed(board, drawing))
    return {"board": made.board, "summary": made.summary, "drawing": made.drawing}
