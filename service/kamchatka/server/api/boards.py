"""The calls about boards."""

import secrets
from collections.abc import AsyncIterator

from kamchatka import wire
from kamchatka.boards.validation import FEWEST_TERRITORIES, MOST_TERRITORIES
from kamchatka.rules.modes.catalog import mode_options
from kamchatka.rules.refusal import check_range
from kamchatka.rules.seats import ARMY_COLORS, BOT_LEVELS
from kamchatka.server.api.uploads import Uploads
from kamchatka.server.limits import Limits, clean_text
from kamchatka.server.rpc.calls import Call
from kamchatka.server.scheduler.board_worker import BoardWorker
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import parse_game_id
from kamchatka.v1 import board_pb2 as pb
from kamchatka.v1 import drawing_pb2, game_pb2, game_service_pb2


class Boards:
    def __init__(
        self, store: BoardStore, cache: GameCache, uploads: Uploads, limits: Limits
    ) -> None:
        self._store = store
        self._cache = cache
        self._uploads = uploads
        self._limits = limits
        self._worker = BoardWorker()

    async def ListBoards(self, request: pb.ListBoardsRequest, call: Call) -> pb.ListBoardsResponse:
        viewer = await call.viewer()
        return pb.ListBoardsResponse(
            boards=await self._store.summaries(viewer.id if viewer else "")
        )

    async def GetBoard(self, request: pb.GetBoardRequest, call: Call) -> pb.GetBoardResponse:
        await call.viewer()
        if request.game_id:
            board = (await self._cache.current(parse_game_id(request.game_id))).state.board
        else:
            board = await self._store.board(request.board_id)
        return pb.GetBoardResponse(board=wire.encode(board, pb.Board))

    async def GetDrawing(self, request: pb.GetDrawingRequest, call: Call) -> pb.GetDrawingResponse:
        await call.viewer()
        drawing = drawing_pb2.Drawing.FromString(await self._store.drawing(request.board_id))
        return pb.GetDrawingResponse(drawing=drawing)

    async def GetOptions(
        self, request: game_service_pb2.GetOptionsRequest, call: Call
    ) -> game_service_pb2.GetOptionsResponse:
        await call.viewer()
        options = mode_options(len((await self._store.board(request.board_id)).territories))
        return game_service_pb2.GetOptionsResponse(
            modes=[wire.encode(option, game_service_pb2.ModeOption) for option in options],
            bot_levels=BOT_LEVELS,
            colors=[game_pb2.Color.ValueType(color) for color in ARMY_COLORS],
        )

    async def ImportBoard(
        self, requests: AsyncIterator[pb.ImportBoardRequest], call: Call
    ) -> pb.ImportBoardResponse:
        async with self._uploads.received(requests, call, "new_boards", "map_bytes") as upload:
            name = upload.first.file_name if upload.first else ""
            name = clean_text("file_name", name, "file_name_characters")
            stored, flaws = await self._worker.imported(call.address, upload.data, name)
        await self._store.add(stored, upload.player_id)
        return pb.ImportBoardResponse(
            board=pb.Board.FromString(stored.board),
            warnings=[flaw.sentence for flaw in flaws],
            flaws=[wire.encode(flaw, pb.MapFlaw) for flaw in flaws],
        )

    async def GenerateBoard(
        self, request: pb.GenerateBoardRequest, call: Call
    ) -> pb.GenerateBoardResponse:
        player = await call.player()
        check_range("territories", request.territories, FEWEST_TERRITORIES, MOST_TERRITORIES)
        seed = clean_text("seed", request.seed, "board_seed_characters") or secrets.token_hex(8)
        self._limits.spend("new_boards", player.id)
        stored = await self._worker.generated(call.address, request.territories, seed)
        await self._store.add(stored, player.id)
        return pb.GenerateBoardResponse(board=pb.Board.FromString(stored.board))
