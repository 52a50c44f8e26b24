"""Game files, which travel in chunks."""

import gzip
import pickle
import zlib
from collections.abc import AsyncIterator
from hashlib import sha256

from kamchatka import wire
from kamchatka.boards import BUILT_IN, Drawing, DrawnBoard
from kamchatka.crowds import Line, Pace
from kamchatka.gamefile import read_file, verify, write_game
from kamchatka.rules import Move
from kamchatka.server.api.uploads import Uploads
from kamchatka.server.erasure.imports import without_erased_names
from kamchatka.server.players.erased import ErasedPlayers
from kamchatka.server.rpc.calls import Call
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.boards import BoardStore, StoredBoard
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, new_game_id, parse_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import drawing_pb2, event_pb2
from kamchatka.v1 import game_service_pb2 as pb

_CHUNK_BYTES = 128 << 10
_APPEND_AT_ONCE = 64


class Files:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        appender: Appender,
        analysis_worker: AnalysisWorker,
        boards: BoardStore,
        uploads: Uploads,
        erased: ErasedPlayers,
    ) -> None:
        self._erased = erased
        self._log = log
        self._cache = cache
        self._appender = appender
        self._analysis_worker = analysis_worker
        self._boards = boards
        self._uploads = uploads
        self._downloads = Line("downloads", at_once=512, places=512)
        self._imports = Line("imports", at_once=2, places=32, wait_seconds=30)
        self._pace = Pace()

    async def ExportGame(
        self, request: pb.ExportGameRequest, call: Call
    ) -> AsyncIterator[pb.ExportGameResponse]:
        """A reader holds only its place in the kept file, so a slow one keeps no file in memory."""
        await call.viewer()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_unless_finished("exported")
        who, offset, board_id = call.address, 0, head.state.board.id
        drawing = b"" if board_id in BUILT_IN else await self._boards.drawing(board_id)
        unpacker = None if call.accepts_gzip else zlib.decompressobj(wbits=31)
        async with self._downloads.turn(who):
            while True:
                file = await self._analysis_worker.on_moves(who, head, _gzipped_file, drawing)
                chunk = file[offset : offset + _CHUNK_BYTES]
                del file
                await self._pace.step()
                offset += len(chunk)
                if unpacker:
                    chunk = unpacker.decompress(chunk, _CHUNK_BYTES)
                    offset -= len(unpacker.unconsumed_tail)
                if not chunk:
                    return
                yield pb.ExportGameResponse(chunk=chunk)

    async def ImportGame(
        self, requests: AsyncIterator[pb.ImportGameRequest], call: Call
    ) -> pb.ImportGameResponse:
        async with (
            self._uploads.received(requests, call, "imports", "file_bytes") as upload,
            self._imports.turn(call.address),
        ):
            request_id, data = upload.first.request_id if upload.first else "", upload.data
            verified = await self._analysis_worker.on_values(
                call.address, sha256(data).digest(), _verified_file, data
            )
            moves, board = pickle.loads(verified)
            moves = await without_erased_names(self._erased, moves)
            if board:
                await self._boards.add(board, upload.player_id)
            asked = Request.with_content(upload.player_id, request_id, "ImportGame", data)
            game_id = await self._log.bind(asked) if request_id else new_game_id()
            head = await self._store(game_id, asked, moves)
        return pb.ImportGameResponse(game=head.served(0))

    async def _store(self, game_id: str, asked: Request, moves: list[bytes]) -> Snapshot:
        """Appends in batches. Nobody learns the id before the last, and a retry goes on."""

        async def first_move(*_: object) -> Move:
            return _move(moves[0])

        await self._appender.found(game_id, asked, first_move, imported=True)
        head = await self._cache.current(game_id)
        while batch := moves[head.version : head.version + _APPEND_AT_ONCE]:
            await self._pace.step()
            await self._appender.offer(head, [_move(move) for move in batch])
            head = await self._cache.current(game_id)
        return head


def _gzipped_file(moves: list[Move], drawing: bytes) -> bytes:
    """The same bytes each time, since a download may go on in a file that was made again."""
    drawn = wire.decode(drawing_pb2.Drawing.FromString(drawing), Drawing) if drawing else None
    return gzip.compress(write_game(moves, drawn), 6, mtime=0)


def _verified_file(data: bytes) -> bytes:
    """A pickle of the board and of serialised moves, which the server takes a batch at a time."""
    moves, drawing = read_file(data)
    board = verify(moves).board
    serialised = [wire.encode(move, event_pb2.Move).SerializeToString() for move in moves]
    return pickle.dumps((serialised, drawing and StoredBoard.of(DrawnBoard(board, drawing))))


def _move(serialised: bytes) -> Move:
    return wire.decode(event_pb2.Move.FromString(serialised), Move)
