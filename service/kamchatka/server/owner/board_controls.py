"""What an admin can do about the boards that players have brought."""

import asyncio

from kamchatka.boards import board_not_found, built_in_board
from kamchatka.rules import Refusal
from kamchatka.server.live.paging import page_size
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.stored import Stored
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.board_pb2 import BoardSummary


class BoardControls:
    def __init__(self, database: Database, stored: Stored, acts: Acts) -> None:
        self._database = database
        self._stored = stored
        self._acts = acts

    async def ListAllBoards(
        self, request: pb.ListAllBoardsRequest, by: Authority
    ) -> pb.ListAllBoardsResponse:
        await by.admin_id()
        size = page_size(request.page_size, default=50, most=100)
        ids = [one for one in await self._stored.board_ids() if one > request.page_token]
        summaries = await asyncio.gather(
            *(self._database.call("HGET", key("board", one), "summary") for one in ids[:size])
        )
        return pb.ListAllBoardsResponse(
            boards=map(BoardSummary.FromString, filter(None, summaries)),
            next_page_token=ids[size - 1] if len(ids) > size else "",
        )

    async def RemoveBoard(
        self, request: pb.RemoveBoardRequest, by: Authority
    ) -> pb.RemoveBoardResponse:
        admin_id, board_id = await by.admin_id(), request.board_id[:100].strip().lower()
        if built_in_board(board_id):
            raise Refusal("INVALID_FIELD", "A built-in board cannot be removed.", field="board_id")
        if not await self._database.call("EXISTS", key("board", board_id)):
            raise board_not_found(request.board_id)
        await self._acts.record(admin_id, pb.ACT_KIND_REMOVE_BOARD, subject=board_id)
        # First, so that no game comes to be on it during the search.
        await self._database.call("HDEL", key("board", board_id), "board", "summary")
        if board_id not in {game.board_id async for game in self._stored.games()}:
            await self._database.call("HDEL", key("board", board_id), "drawing")
        return pb.RemoveBoardResponse()
