"""The calls that play a game and read it."""

import re

from kamchatka import wire
from kamchatka.rules import Move, Phase, Refusal, moved_on
from kamchatka.rules.refusal import check_range
from kamchatka.server.live.history import History
from kamchatka.server.live.paging import page_size
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, parse_game_id
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import game_service_pb2 as pb
from kamchatka.v1.command_pb2 import Command
from kamchatka.v1.table_pb2 import TableCommand


def located(refusal: Refusal, command: Command | TableCommand) -> Refusal:
    """The rules name a field within their command; callers know it by its whole path."""
    field, kind = refusal.metadata.get("field", ""), command.WhichOneof("kind") or ""
    if re.split(r"\W", field)[0] in getattr(command, kind).DESCRIPTOR.fields_by_name:
        refusal.metadata["field"] = f"command.{kind}.{field}"
    return refusal


class Playing:
    def __init__(self, cache: GameCache, history: History, appender: Appender) -> None:
        self._cache = cache
        self._history = history
        self._appender = appender

    async def Play(self, request: pb.PlayRequest, call: Call) -> bytes:
        player = await call.player()
        request.game_id = game_id = parse_game_id(request.game_id)
        command = wire.decode_command(request.command)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            seat = head.acting_seat(player.id, request.seat)
            if request.HasField("expected_version"):
                _check_version(head, seat, request.expected_version)
            try:
                return head.game.decide(seat, command, now_ms)
            except Refusal as refusal:
                raise located(refusal, request.command) from None

        step = await self._appender.submit(game_id, Request.of(player.id, request), decision)
        return step.played(step.move.seat)

    async def GetGame(self, request: pb.GetGameRequest, call: Call) -> pb.GetGameResponse:
        player_id = await call.reader_id(request.seat)
        past = head = await self._cache.current(parse_game_id(request.game_id))
        seat = head.viewer_seat(player_id, request.seat)
        if request.HasField("version"):
            check_range("version", request.version, 1)
            past = await self._history.at(call.address, head, request.version)
            if past.state.phase is Phase.LOBBY:
                seat = past.seat_followed(player_id, seat)
        if request.sight_seat:
            head.check_sight_seat(request.sight_seat)
            seat = request.sight_seat if request.sight_seat <= len(past.state.seats) else 0
        reveal = head.finished and not request.sight_seat
        return pb.GetGameResponse(game=past.served(seat, reveal))

    async def ListMoves(self, request: pb.ListMovesRequest, call: Call) -> bytes:
        player_id = await call.reader_id(request.seat)
        size = page_size(request.page_size, default=1000, most=10_000)
        check_range("after_version", request.after_version, 0)
        head = await self._cache.current(parse_game_id(request.game_id))
        seat = head.viewer_seat(player_id, request.seat)
        if request.sight_seat:
            head.check_sight_seat(seat := request.sight_seat)
        reveal = head.finished and not request.sight_seat
        start = await self._history.at(call.address, head, request.after_version)
        return (await self._history.page(call.address, start, head, seat, size, reveal)).reply


def _check_version(head: Snapshot, seat: int, expected: int) -> None:
    check_range("expected_version", expected, 0)
    if expected > head.version or moved_on(head.state, seat, expected):
        raise Refusal(
            "STALE_VERSION",
            f"The game is at version {head.version}, not {expected}; look at it again.",
            version=head.version,
        )
