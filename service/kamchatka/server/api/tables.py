"""The calls that open a game, seat its players and start it."""

from collections.abc import Sequence
from dataclasses import replace

from kamchatka import wire
from kamchatka.rules import (
    Board,
    Move,
    Occupant,
    Phase,
    Position,
    Refusal,
    Rules,
    SeatKind,
    State,
    TableCommand,
    position_of,
)
from kamchatka.rules import table_commands as commands
from kamchatka.rules.opening.position import rules_of_fork
from kamchatka.rules.refusal import check_range
from kamchatka.rules.seats import ARMY_COLORS, Color
from kamchatka.rules.table.naming import seat_name, with_own_name
from kamchatka.rules.table.seating import occupants
from kamchatka.server.api.play import located
from kamchatka.server.limits import Limits
from kamchatka.server.live.history import History
from kamchatka.server.live.presence import Presence
from kamchatka.server.players.accounts import Caller
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, new_game_id, parse_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.server.tables.invitations import Invitations
from kamchatka.server.tables.new_games import admit, new_game
from kamchatka.v1 import game_pb2
from kamchatka.v1 import game_service_pb2 as pb


class Tables:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        history: History,
        appender: Appender,
        player_index: PlayerIndex,
        presence: Presence,
        boards: BoardStore,
        invitations: Invitations,
        limits: Limits,
    ) -> None:
        self._log = log
        self._cache = cache
        self._history = history
        self._appender = appender
        self._player_index = player_index
        self._presence = presence
        self._boards = boards
        self._invitations = invitations
        self._limits = limits

    async def CreateGame(self, request: pb.CreateGameRequest, call: Call) -> pb.CreateGameResponse:
        player = await call.player()
        command = commands.Create(
            wire.decode(request.rules, Rules),
            await self._occupants(request.seats, player),
            wire.decode(request.position, Position) if request.HasField("position") else None,
            listed=request.listed,
            rated=request.rated,
        )
        board = await self._boards.board(request.rules.board_id)
        return pb.CreateGameResponse(game=await self._create(player, request, command, board))

    async def ForkGame(self, request: pb.ForkGameRequest, call: Call) -> pb.ForkGameResponse:
        player = await call.player()
        request.game_id = parse_game_id(request.game_id)
        check_range("version", request.version, 1)
        head = await self._cache.current(request.game_id)
        head.refuse_unless_finished("played on from")
        state = await self._start_of_turn(call.address, head, request.version)
        seats = await self._occupants(request.seats, player)
        if len(seats) != (wanted := len(occupants(state))):
            detail = f"seats has {len(seats)} items, but that game had {wanted} seats."
            raise Refusal("INVALID_FIELD", detail, field="seats")
        command = commands.Create(rules_of_fork(state), seats, position_of(state), head.game_id)
        return pb.ForkGameResponse(game=await self._create(player, request, command, state.board))

    async def JoinGame(self, request: pb.JoinGameRequest, call: Call) -> pb.JoinGameResponse:
        player = await call.player()
        request.game_id = parse_game_id(request.game_id)
        name = request.name if request.name.strip() else seat_name(player.name)
        command = commands.Join(
            request.seat, name, Color(request.color), player.program, request.entropy
        )

        async def decision(head: Snapshot, now_ms: int) -> Move:
            move = head.game.decide_table(player.id, with_own_name(head.state, command), now_ms)
            if player.id not in head.player_ids:
                await self._player_index.check_room(player.id, new_game=True, with_bots=False)
            return move

        step = await self._appender.submit(
            request.game_id, Request.of(player.id, request), decision
        )
        return pb.JoinGameResponse(game=step.after.served_to(player.id))

    async def StartGame(self, request: pb.StartGameRequest, call: Call) -> pb.StartGameResponse:
        player = await call.player()
        request.game_id = parse_game_id(request.game_id)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            return await self._as_asked(head, player.id, commands.Start(request.entropy), now_ms)

        step = await self._appender.submit(
            request.game_id, Request.of(player.id, request), decision
        )
        return pb.StartGameResponse(game=step.after.served_to(player.id))

    async def ChangeTable(
        self, request: pb.ChangeTableRequest, call: Call
    ) -> pb.ChangeTableResponse:
        player = await call.player()
        request.game_id = parse_game_id(request.game_id)
        command = wire.decode_table_command(request.command)
        seats_bot = isinstance(command, commands.SeatBot) or (
            isinstance(command, commands.AddSeat) and bool(command.bot)
        )

        async def decision(head: Snapshot, now_ms: int) -> Move:
            try:
                named = with_own_name(head.state, command)
                move = await self._as_asked(head, player.id, named, now_ms)
            except Refusal as refusal:
                raise located(refusal, request.command) from None
            if seats_bot and not any(seat.bot for seat in head.state.seats):
                await self._player_index.check_room(player.id, new_game=False, with_bots=True)
            return move

        step = await self._appender.submit(
            request.game_id, Request.of(player.id, request), decision
        )
        seat = step.after.viewer_seat(player.id)
        return pb.ChangeTableResponse(move=step.served(seat), game=step.after.served(seat))

    async def _create(
        self,
        player: Caller,
        request: pb.CreateGameRequest | pb.ForkGameRequest,
        command: commands.Create,
        board: Board,
    ) -> game_pb2.Game:
        async def decision(_: Snapshot, now_ms: int) -> Move:
            move = new_game(now_ms, player.id, command, board)
            await admit(self._player_index, self._limits, player.id, command)
            await self._invitations.admit(player.id, command.seats)
            return move

        asked = Request.of(player.id, request)
        game_id = await self._log.bind(asked) if request.request_id else new_game_id()
        step = await self._appender.found(game_id, asked, decision)
        return step.after.served_to(player.id)

    async def _occupants(
        self, seats: Sequence[pb.SeatRequest], caller: Caller
    ) -> tuple[Occupant, ...]:
        table = [_occupant(seat, caller) for seat in seats]
        # The rules refuse more seats than that, so nobody need be looked up for them.
        for i, seat in enumerate(seats[: len(ARMY_COLORS)]):
            if not seat.player_id.strip():
                continue
            if seat.bot or SeatKind(seat.kind) in (SeatKind.BOT, SeatKind.NEUTRAL):
                field = f"seats[{i}].player_id"
                detail = f"{field} is set, but the seat is not for a player."
                raise Refusal("INVALID_FIELD", detail, field=field)
            guest = await self._invitations.guest(seat.player_id)
            table[i] = replace(guest, color=table[i].color, invited=guest.player_id != caller.id)
        return tuple(table)

    async def _as_asked(
        self, head: Snapshot, player_id: str, command: TableCommand | commands.Start, now_ms: int
    ) -> Move:
        """Whether a guest may start, or seat a bot, depends on when the host was last there."""
        host_id, host_seen = head.state.host_player_id, None
        if player_id != host_id and isinstance(command, commands.Start | commands.SeatBot):
            connected, _ = await self._presence.read(head.game_id)
            if host_id not in connected:
                host_seen = await self._presence.host_seen(head.game_id, host_id)
        board = None
        if isinstance(command, commands.ChangeRules) and command.rules:
            board = await self._board_if_known(command.rules.board_id)
        move = head.game.decide_table(player_id, command, now_ms, host_seen=host_seen, board=board)
        if player_id != host_id:
            await self._appender.check_wait(head, move, host_seen)
        return move

    async def _board_if_known(self, typed_id: str) -> Board | None:
        """The rules refuse an unknown board, with the reason that programs have always had here."""
        try:
            return await self._boards.board(typed_id) if typed_id.strip() else None
        except Refusal as refusal:
            if refusal.reason != "BOARD_NOT_FOUND":
                raise
            return None

    async def _start_of_turn(self, who: str, head: Snapshot, version: int) -> State:
        state = (await self._history.at(who, head, version)).state
        in_turn = state.round and state.phase is not Phase.FINISHED
        if in_turn and (start := await self._history.turn_start(who, head, version)):
            return (await self._history.at(who, head, start)).state
        detail = f"No turn was being played after move {version}; pick one within a turn."
        raise Refusal("NO_TURN_THERE", detail)


def _occupant(seat: pb.SeatRequest, caller: Caller) -> Occupant:
    kind, color = SeatKind(seat.kind), Color(seat.color)
    if kind is not SeatKind.PLAYER:
        return Occupant(kind, color, seat.name, "", seat.bot)
    name = seat.name if seat.name.strip() else seat_name(caller.name)
    return Occupant(kind, color, name, caller.id, seat.bot, caller.program)
