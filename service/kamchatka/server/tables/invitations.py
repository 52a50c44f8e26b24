"""Whom a player can invite, and keeping a seat for one of them."""

from collections.abc import Sequence
from contextlib import aclosing

from kamchatka.rules import Move, Occupant, Refusal, SeatKind
from kamchatka.rules.table.naming import guest_with_own_name, seat_name
from kamchatka.rules.table_commands import Invite
from kamchatka.server.limits import Limits, clean_text
from kamchatka.server.players.members import Member, Members, folded
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.ids import Request, parse_game_id
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.v1 import open_tables_pb2 as pb
from kamchatka.v1.game_pb2 import PHASE_LOBBY, GameSummary

_MOST_OPPONENTS = 20
_LATEST_GAMES = 50


class Invitations:
    def __init__(
        self, members: Members, appender: Appender, player_index: PlayerIndex, limits: Limits
    ) -> None:
        self._members = members
        self._appender = appender
        self._player_index = player_index
        self._limits = limits

    async def ListOpponents(
        self, request: pb.ListOpponentsRequest, call: Call
    ) -> pb.ListOpponentsResponse:
        player = await call.player()
        name = clean_text("name", request.name, "name_characters")
        self._limits.spend("player_searches", player.id)
        recent = await self._members.among(await self._recent_ids(player.id))
        found = [m for m in recent.values() if folded(m.name).startswith(folded(name))]
        if folded(name):
            # Twice as many, since some will be left out.
            named, _ = await self._members.page(name, 2 * _MOST_OPPONENTS)
            found += [member for member in named if member.id not in recent]
        opponents = [
            pb.Opponent(player_id=m.id, name=m.name, program=m.program, recent=m.id in recent)
            for m in found
            if m.id != player.id and not m.banned
        ]
        return pb.ListOpponentsResponse(opponents=opponents[:_MOST_OPPONENTS])

    async def InvitePlayer(
        self, request: pb.InvitePlayerRequest, call: Call
    ) -> pb.InvitePlayerResponse:
        player = await call.player()
        request.game_id = parse_game_id(request.game_id)

        async def decision(head: Snapshot, now_ms: int) -> Move:
            guest = guest_with_own_name(head.state, await self.guest(request.player_id))
            move = head.game.decide_table(player.id, Invite(request.seat, guest), now_ms)
            await self.admit(player.id, [guest])
            return move

        asked = Request.of(player.id, request)
        step = await self._appender.submit(request.game_id, asked, decision)
        return pb.InvitePlayerResponse(game=step.after.served_to(player.id))

    async def guest(self, typed_id: str) -> Occupant:
        """The player of an id in a request, as it would sit in a seat that is kept for it."""
        member = await self._members.named_by(typed_id)
        if member.banned:
            detail = f"There is no player with the id {typed_id[:40]!r}."
            raise Refusal("PLAYER_NOT_FOUND", detail, player_id=typed_id[:40])
        return _as_guest(member)

    async def can_be_asked(self, player_id: str) -> bool:
        member = await self._members.get(player_id)
        return member is not None and not member.banned

    async def admit(self, host_id: str, seats: Sequence[Occupant]) -> None:
        """Holds the invitations among those seats to the host's rate and the guests' quotas."""
        for seat in seats:
            if seat.invited:
                await self._check_unanswered(seat.player_id)
                self._limits.spend("invitations", host_id)

    async def _check_unanswered(self, guest_id: str) -> None:
        def asks(game: GameSummary) -> bool:
            return any(seat.invited and seat.player_id == guest_id for seat in game.seats)

        await self._player_index.check_count(guest_id, "unanswered_invitations_per_player", asks)

    async def _recent_ids(self, player_id: str) -> list[str]:
        ids: list[str] = []
        looked = 0
        games = self._player_index.newest_first(player_id, unfinished=False, wanted=_LATEST_GAMES)
        async with aclosing(games):
            async for _, game, _ in games:
                # The ids in a file are whatever its maker wrote.
                if game.phase != PHASE_LOBBY and not game.imported:
                    ids += [seat.player_id for seat in game.seats if not seat.invited]
                if (looked := looked + 1) == _LATEST_GAMES:
                    break
        return ids


def _as_guest(member: Member) -> Occupant:
    name = seat_name(member.name)
    return Occupant(
        SeatKind.PLAYER, name=name, player_id=member.id, program=member.program, invited=True
    )
