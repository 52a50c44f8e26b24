"""Codes by which the host gives a lost seat back."""

from kamchatka import wire
from kamchatka.rules import Move, Refusal, SeatKind
from kamchatka.rules.table_commands import HandOverSeat
from kamchatka.server.codes import clean_code, digest, grouped, new_code
from kamchatka.server.limits import Limits
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.database import Database
from kamchatka.server.store.ids import Request, parse_game_id
from kamchatka.server.store.keys import key
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import game_service_pb2 as pb

_CODE_LENGTH = 8
_LIFE_MS = 24 * 3600 * 1000


class SeatCodes:
    """A code names a seat and its holder, so the very move that uses it makes it void."""

    def __init__(
        self, database: Database, cache: GameCache, appender: Appender, limits: Limits
    ) -> None:
        self._database = database
        self._cache = cache
        self._appender = appender
        self._limits = limits

    async def CreateSeatCode(
        self, request: pb.CreateSeatCodeRequest, call: Call
    ) -> pb.CreateSeatCodeResponse:
        player = await call.player()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_if_imported()
        if player.id != head.state.host_player_id:
            raise Refusal("NOT_HOST", "Only the host can give a seat back.")
        seat = head.state.seat(request.seat)
        if head.finished:
            raise Refusal("GAME_FINISHED", "The game has ended.")
        if seat.kind is not SeatKind.PLAYER:
            detail = f"No player holds seat {seat.number}."
            raise Refusal("SEAT_NOT_PLAYER", detail, seat=seat.number)
        self._limits.spend("new_codes", player.id)
        code, expiry_ms = new_code(_CODE_LENGTH), self._appender.now_ms(head) + _LIFE_MS
        await self._database.call(
            "SET", _key(head.game_id, code), f"{seat.number} {seat.player_id}", "PXAT", expiry_ms
        )
        return pb.CreateSeatCodeResponse(code=grouped(code), expire_time=wire.timestamp(expiry_ms))

    async def ReclaimSeat(
        self, request: pb.ReclaimSeatRequest, call: Call
    ) -> pb.ReclaimSeatResponse:
        player = await call.player()
        request.game_id = game_id = parse_game_id(request.game_id)
        request.code = clean_code(request.code)
        code_key = _key(game_id, request.code)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            if stored := await self._database.call("GET", code_key):
                number, holder_id = stored.decode().split()
                if int(number) in head.seats_of(holder_id):
                    command = HandOverSeat(int(number), player.program)
                    return head.game.decide_table(player.id, command, now_ms)
            raise Refusal("CODE_NOT_FOUND", "That code is wrong, used or expired; ask for another.")

        with self._limits.guess(call.address):
            step = await self._appender.submit(game_id, Request.of(player.id, request), decision)
        await self._database.call("DEL", code_key)
        return pb.ReclaimSeatResponse(game=step.after.served_to(player.id))


def _key(game_id: str, code: str) -> str:
    return f"{key('seat-code', game_id)}:{digest(code)}"
