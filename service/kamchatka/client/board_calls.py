"""The calls about boards, beside `get_board`."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from kamchatka.boards.drawing import Drawing
from kamchatka.boards.summary import BoardSummary
from kamchatka.client.connection import Connection
from kamchatka.client.files import chunks_of
from kamchatka.rules import Board
from kamchatka.v1 import board_pb2 as pb
from kamchatka.wire import decode


@dataclass(slots=True)
class MapFlaw:
    cause: str
    line: int
    name: str


@dataclass(slots=True)
class ImportedBoard:
    board: Board
    warnings: tuple[str, ...]
    flaws: tuple[MapFlaw, ...]


class BoardCalls:
    _connection: Connection

    async def list_boards(self) -> list[BoardSummary]:
        """The built-in boards, and then the caller's own, newest first."""
        response = await self._connection.call(pb.ListBoardsRequest(), pb.ListBoardsResponse)
        return [decode(board, BoardSummary) for board in response.boards]

    async def get_drawing(self, board_id: str = "world") -> Drawing:
        """What a screen needs to show a board."""
        request = pb.GetDrawingRequest(board_id=board_id)
        response = await self._connection.call(request, pb.GetDrawingResponse)
        return decode(response.drawing, Drawing)

    async def import_board(self, file: bytes | str | Path, file_name: str = "") -> ImportedBoard:
        """Makes a board of a .map file, or of a zip with its pictures. Give bytes or a path."""
        name = file_name or (Path(file).name if isinstance(file, str | Path) else "")
        requests = [pb.ImportBoardRequest(chunk=chunk, file_name=name) for chunk in chunks_of(file)]
        response = await self._connection.upload(requests, pb.ImportBoardResponse)
        return decode(response, ImportedBoard, tolerant=True)

    async def generate_board(self, territories: int, seed: str = "") -> Board:
        """Makes up a board. The same size and seed give the same one."""
        # Chosen here, so that a retry does not make a second board.
        seed = seed.strip() or secrets.token_hex(8)
        request = pb.GenerateBoardRequest(territories=territories, seed=seed)
        response = await self._connection.call(request, pb.GenerateBoardResponse, slow=True)
        return decode(response.board, Board, tolerant=True)
