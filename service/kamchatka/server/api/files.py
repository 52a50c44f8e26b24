"""Game files, which travel in chunks."""

from collections.abc import AsyncIterator

from kamchatka import wire
from kamchatka.gamefile import MAX_FILE_BYTES, read_game, verify, write_game
from kamchatka.rules import Move, Refusal
from kamchatka.server.limits import Limits
from kamchatka.server.rpc.calls import Call
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, new_game_id, parse_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.v1 import event_pb2
from kamchatka.v1 import game_service_pb2 as pb

_CHUNK_BYTES = 256 << 10
_APPEND_AT_ONCE = 128


class Files:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        appender: Appender,
        analysis_worker: AnalysisWorker,
        limits: Limits,
    ) -> None:
        self._log = log
        self._cache = cache
        self._appender = appender
        self._analysis_worker = analysis_worker
        self._limits = limits

    async def ExportGame(
        self, request: pb.ExportGameRequest, call: Call
    ) -> AsyncIterator[pb.ExportGameResponse]:
        await call.viewer()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_unless_finished("exported")
        data = await self._analysis_worker.on_moves(head, write_game)
        for start in range(0, len(data), _CHUNK_BYTES):
            yield pb.ExportGameResponse(chunk=data[start : start + _CHUNK_BYTES])

    async def ImportGame(
        self, requests: AsyncIterator[pb.ImportGameRequest], call: Call
    ) -> pb.ImportGameResponse:
        """Appends in batches. Nobody learns the id before the last, and a retry goes on."""
        try:
            player = await call.player()
            self._limits.spend("imports", player.id)
        except Refusal:
            await _discard(requests)
            raise
        request_id, data = await _received(requests)
        moves = await self._analysis_worker.run(_verified_moves, data)
        asked = Request.with_content(player.id, request_id, "ImportGame", data)
        game_id = await self._log.bind(asked) if request_id else new_game_id()

        async def first_move(*_: object) -> Move:
            return _move(moves[0])

        await self._appender.found(game_id, asked, first_move, imported=True)
        head = await self._cache.current(game_id)
        while batch := moves[head.version : head.version + _APPEND_AT_ONCE]:
            await self._appender.offer(head, [_move(move) for move in batch])
            head = await self._cache.current(game_id)
        return pb.ImportGameResponse(game=head.served(0))


async def _received(requests: AsyncIterator[pb.ImportGameRequest]) -> tuple[str, bytes]:
    request_id, data = None, bytearray()
    async for part in requests:
        if request_id is None:
            request_id = part.request_id
        data += part.chunk
        if len(data) > MAX_FILE_BYTES:
            detail = f"The file has more than {MAX_FILE_BYTES} bytes, which no game has."
            raise Refusal("TOO_LARGE", detail, field="file", limit=MAX_FILE_BYTES)
    return request_id or "", bytes(data)


async def _discard(requests: AsyncIterator[pb.ImportGameRequest]) -> None:
    """A grpc.aio client that is refused in mid-write loses the status, and reports INTERNAL."""
    size = 0
    async for part in requests:
        if (size := size + len(part.chunk)) > MAX_FILE_BYTES:
            return


def _verified_moves(data: bytes) -> list[bytes]:
    """Serialised, so that the server can take them up a batch at a time."""
    moves = read_game(data)
    verify(moves)
    return [wire.encode(move, event_pb2.Move).SerializeToString() for move in moves]


def _move(serialised: bytes) -> Move:
    return wire.decode(event_pb2.Move.FromString(serialised), Move)
