"""Codes by which the host gives a lost seat back, and by which nobody keeps a stolen one."""

from kamchatka import wire
from kamchatka.rules import Move, Refusal, SeatKind
from kamchatka.rules.seats import SeatState
from kamchatka.rules.table.strangers import check_command
from kamchatka.rules.table_commands import HandOverSeat
from kamchatka.server.codes import clean_code, digest, grouped, new_code
from kamchatka.server.limits import Limits
from kamchatka.server.live.presence import Presence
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
        self,
        database: Database,
        cache: GameCache,
        appender: Appender,
        presence: Presence,
        limits: Limits,
    ) -> None:
        self._database = database
        self._cache = cache
        self._appender = appender
        self._presence = presence
        self._limits = limits

    async def CreateSeatCode(
        self, request: pb.CreateSeatCodeRequest, call: Call
    ) -> pb.CreateSeatCodeResponse:
        player = await call.player()
        head = await self._cache.current(parse_game_id(request.game_id))
        head.refuse_if_imported()
        if player.id != head.state.host_player_id:
            raise Refusal("NOT_HOST", "Only the host can give a seat back.")
        check_command(head.state, player.id, HandOverSeat)
        seat = head.state.seat(request.seat)
        if head.finished:
            raise Refusal("GAME_FINISHED", "The game has ended.")
        if seat.kind is not SeatKind.PLAYER:
            detail = f"No player holds seat {seat.number}."
            raise Refusal("SEAT_NOT_PLAYER", detail, seat=seat.number)
        await self._check_lost(head, seat)
        self._limits.spend("new_codes", player.id)
        code, expiry_ms = new_code(_CODE_LENGTH), self._appender.now_ms(head) + _LIFE_MS
        await self._database.call(
            "SET", _key(head.game_id, code), f"{seat.number} {seat.player_id}", "PX", _LIFE_MS
        )
        await self._database.call("SET", _index_key(code), head.game_id, "PX", _LIFE_MS)
        return pb.CreateSeatCodeResponse(code=grouped(code), expire_time=wire.timestamp(expiry_ms))

    async def ReclaimSeat(
        self, request: pb.ReclaimSeatRequest, call: Call
    ) -> pb.ReclaimSeatResponse:
        player = await call.player()
        request.game_id = game_id = parse_game_id(request.game_id)
        request.code = clean_code(request.code)
        code_key = _key(game_id, request.code)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            if request.code or not request.seat:
                seat = await self._seat_for(head, code_key)
            else:
                seat = _former_seat(head, player.id, request.seat)
            if player.id not in (seat.player_id, *seat.former_player_ids):
                await self._check_lost(head, seat)
            command = HandOverSeat(seat.number, player.program)
            return head.game.decide_table(player.id, command, now_ms)

        with self._limits.guess(call.address):
            if request.preview:
                head = await self._cache.current(game_id)
                head.refuse_if_imported()
                move = await decision(head, self._appender.now_ms(head))
            else:
                asked = Request.of(player.id, request)
                step = await self._appender.submit(game_id, asked, decision)
                head, move = step.after, step.move
                await self._database.call("DEL", code_key)
                await self._database.call("DEL", _index_key(request.code))
        assert isinstance(move.server_command, HandOverSeat)
        return pb.ReclaimSeatResponse(game=head.served_to(player.id), seat=move.server_command.seat)

    async def game_of(self, code: str) -> str:
        """The id of the game that the code was made in, or none."""
        return (await self._database.call("GET", _index_key(code)) or b"").decode()

    async def _seat_for(self, head: Snapshot, code_key: str) -> SeatState:
        if stored := await self._database.call("GET", code_key):
            number, holder_id = stored.decode().split()
            if int(number) in head.seats_of(holder_id):
                return head.state.seat(int(number))
        raise Refusal("CODE_NOT_FOUND", "That code is wrong, used or expired; ask for another.")

    async def _check_lost(self, head: Snapshot, seat: SeatState) -> None:
        """The host may give away its own seats, but only such others as may really be lost."""
        if seat.player_id == head.state.host_player_id:
            return
        if seat.taken_back:
            detail = f"{seat.name} has taken this seat back, and no code can take it again."
            raise Refusal("SEAT_TAKEN_BACK", detail, seat=seat.number, name=seat.name)
        if seat.player_id in (await self._presence.read(head.game_id))[0]:
            detail = f"{seat.name} has the game open, and so has not lost the seat."
            raise Refusal("HOLDER_CONNECTED", detail, seat=seat.number, name=seat.name)


def _former_seat(head: Snapshot, player_id: str, number: int) -> SeatState:
    seat = head.state.seat(number)
    if player_id not in (seat.player_id, *seat.former_player_ids):
        detail = f"Seat {number} was not taken from you; ask the host for a code."
        raise Refusal("NOT_YOUR_SEAT", detail, seat=number)
    return seat


def _key(game_id: str, code: str) -> str:
    return f"{key('seat-code', game_id)}:{digest(code)}"


def _index_key(code: str) -> str:
    return key("seat-code-game", digest(code))
