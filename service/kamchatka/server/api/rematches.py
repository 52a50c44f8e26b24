"""Another game for the same table, to which nobody is committed before saying yes."""

from dataclasses import replace

from kamchatka.rules import Ending, Move, Occupant, Refusal, SeatKind
from kamchatka.rules.table.naming import seat_name
from kamchatka.rules.table.seating import occupants
from kamchatka.rules.table_commands import Accept, Create, LinkRematch
from kamchatka.server.limits import Limits
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.ids import Request, new_game_id, parse_game_id
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.server.tables.invitations import Invitations
from kamchatka.server.tables.new_games import admit, new_game
from kamchatka.v1 import game_service_pb2 as pb

# A link that is older than this and has no lobby is not waiting for one: that has expired.
_OPENING_MS = 60_000


class Rematches:
    def __init__(
        self,
        log: GameLog,
        cache: GameCache,
        appender: Appender,
        player_index: PlayerIndex,
        invitations: Invitations,
        limits: Limits,
    ) -> None:
        self._log = log
        self._cache = cache
        self._appender = appender
        self._player_index = player_index
        self._invitations = invitations
        self._limits = limits

    async def Rematch(self, request: pb.RematchRequest, call: Call) -> pb.RematchResponse:
        """Links first and creates after: the link is what two who ask at once can race for."""
        player = await call.player()
        request.game_id = game_id = parse_game_id(request.game_id)

        async def link(head: Snapshot, now_ms: int) -> Move:
            if player.id not in head.player_ids:
                raise Refusal("NOT_IN_GAME", "Only a player of this game can ask for a rematch.")
            command = LinkRematch(new_game_id(), await self._lapsed_rematch(head, now_ms))
            move = head.game.decide_table(player.id, command, now_ms)
            rematch = await self._same_table(head, player.id)
            await admit(self._player_index, self._limits, player.id, rematch)
            return move

        try:
            linked = await self._appender.submit(game_id, Request.of(player.id, request), link)
        except Refusal as refusal:
            if refusal.reason != "NO_CHANGE":
                raise
            lobby = await self._open(await self._cache.current(game_id))
            lobby = await self._accept(lobby.game_id, player.id)
        else:
            lobby = await self._open(linked.after)
        return pb.RematchResponse(game=lobby.served_to(player.id))

    async def _lapsed_rematch(self, head: Snapshot, now_ms: int) -> str:
        """The id of the game's rematch, if that was called off or has expired."""
        if not (rematch_id := head.state.rematch_id):
            return ""
        if not await self._log.head_id(rematch_id):
            return rematch_id if now_ms > head.time_ms + _OPENING_MS else ""
        rematch = await self._cache.current(rematch_id)
        return rematch_id if rematch.state.ending is Ending.CALLED_OFF else ""

    async def _open(self, linked: Snapshot) -> Snapshot:
        """Whoever comes upon a link without its lobby opens it, for the player who asked first."""
        if await self._log.head_id(linked.state.rematch_id):
            # The request that opened it is forgotten a month after the rematch has ended.
            return await self._cache.at(await self._cache.current(linked.state.rematch_id), 1)
        (linking,) = await self._log.read(linked.game_id, linked.version, 1)
        state, host_id = linked.state, linking.move.player_id
        command = await self._same_table(linked, host_id)

        async def opening(_: Snapshot, now_ms: int) -> Move:
            return new_game(now_ms, host_id, command, state.board)

        opened = Request.with_content(host_id, f"rematch of {linked.game_id}", "Rematch", b"")
        return (await self._appender.found(state.rematch_id, opened, opening)).after

    async def _same_table(self, ended: Snapshot, host_id: str) -> Create:
        state, seats = ended.state, []
        for seat in occupants(state):
            # Whoever never said yes to an invitation has not played here.
            unanswered = seat.invited and seat.player_id in state.invited_player_ids
            if seat.player_id not in ("", host_id) and (
                unanswered or not await self._invitations.can_be_asked(seat.player_id)
            ):
                seats.append(Occupant(SeatKind.OPEN, seat.color))
            else:
                seats.append(_invited(seat, host_id, state.among_strangers))
        # A table of the host and its bots has no seat to offer.
        listed = state.listed and any(s.invited or s.kind is SeatKind.OPEN for s in seats)
        return Create(state.rules, tuple(seats), None, ended.game_id, listed, state.rated)

    async def _accept(self, game_id: str, player_id: str) -> Snapshot:
        async def accepting(head: Snapshot, now_ms: int) -> Move:
            return head.game.decide_table(player_id, Accept(), now_ms)

        try:
            request = Request.with_content(player_id, "", "Rematch", b"")
            return (await self._appender.submit(game_id, request, accepting)).after
        except Refusal as refusal:
            if refusal.reason not in ("NO_CHANGE", "NOT_IN_GAME", "GAME_STARTED", "GAME_FINISHED"):
                raise
            return await self._cache.current(game_id)


def _invited(seat: Occupant, host_id: str, among_strangers: bool) -> Occupant:
    """Among friends a program is not asked, and plays whatever game it finds itself in."""
    if not seat.player_id:
        return seat
    invited = seat.player_id != host_id and (among_strangers or not seat.program)
    return replace(seat, name=seat_name(seat.name), invited=invited)
