"""What an admin can do about a player."""

import asyncio
from collections.abc import Callable
from typing import Literal

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server.live.paging import page_size
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.interventions import Interventions
from kamchatka.server.owner.invite_codes import InviteCodes
from kamchatka.server.owner.people import as_player
from kamchatka.server.players.accounts import TRUST_SECONDS, Players
from kamchatka.server.players.sign_in import SignIns
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.player_pb2 import Player

_RECOVERY_SECONDS = 24 * 3600
# For a move that was let in at the last moment in which its token was trusted.
_IN_FLIGHT_SECONDS = 0.2
_ACTS = {
    ("admin", True): pb.ACT_KIND_MAKE_ADMIN,
    ("admin", False): pb.ACT_KIND_UNMAKE_ADMIN,
    ("banned", True): pb.ACT_KIND_BAN,
    ("banned", False): pb.ACT_KIND_UNBAN,
}


class PlayerControls:
    def __init__(
        self,
        players: Players,
        sign_ins: SignIns,
        player_index: PlayerIndex,
        interventions: Interventions,
        invite_codes: InviteCodes,
        acts: Acts,
        public_url: Callable[[], str],
    ) -> None:
        self._players = players
        self._members = players.members
        self._sign_ins = sign_ins
        self._player_index = player_index
        self._interventions = interventions
        self._invite_codes = invite_codes
        self._acts = acts
        self._public_url = public_url

    async def ListAllPlayers(
        self, request: pb.ListAllPlayersRequest, by: Authority
    ) -> pb.ListAllPlayersResponse:
        await by.admin_id()
        size = page_size(request.page_size, default=50, most=500)
        members, token = await self._members.page(request.name, size, request.page_token)
        return pb.ListAllPlayersResponse(players=map(as_player, members), next_page_token=token)

    async def BanPlayer(self, request: pb.BanPlayerRequest, by: Authority) -> pb.BanPlayerResponse:
        admin_id = await by.admin_id()
        if (await self._members.named_by(request.player_id)).id == admin_id:
            raise Refusal("INVALID_FIELD", "You cannot ban yourself.", field="player_id")
        # An admin who closes the page must not leave half a ban.
        player = await asyncio.shield(self._ban(admin_id, request.player_id))
        return pb.BanPlayerResponse(player=player)

    async def UnbanPlayer(
        self, request: pb.UnbanPlayerRequest, by: Authority
    ) -> pb.UnbanPlayerResponse:
        player = await self._mark(await by.admin_id(), request.player_id, "banned", on=False)
        await asyncio.sleep(TRUST_SECONDS)
        return pb.UnbanPlayerResponse(player=player)

    async def MakeAdmin(self, request: pb.MakeAdminRequest, by: Authority) -> pb.MakeAdminResponse:
        player = await self._mark(await by.admin_id(), request.player_id, "admin", on=True)
        await asyncio.sleep(TRUST_SECONDS)
        return pb.MakeAdminResponse(player=player)

    async def UnmakeAdmin(
        self, request: pb.UnmakeAdminRequest, by: Authority
    ) -> pb.UnmakeAdminResponse:
        player = await self._mark(await by.admin_id(), request.player_id, "admin", on=False)
        await asyncio.shield(self._revoke_once_distrusted(player.id))
        return pb.UnmakeAdminResponse(player=player)

    async def RecoverPlayer(
        self, request: pb.RecoverPlayerRequest, by: Authority
    ) -> pb.RecoverPlayerResponse:
        admin_id, member = await by.admin_id(), await self._members.named_by(request.player_id)
        if admin_id and admin_id != member.id:
            await self._refuse_rival(admin_id, member.id)
        await self._acts.record(admin_id, pb.ACT_KIND_RECOVER, player_id=member.id)
        code, expire_ms = await self._sign_ins.new_transfer_code(
            member.id, seconds=_RECOVERY_SECONDS
        )
        return pb.RecoverPlayerResponse(
            code=code,
            link=f"{self._public_url()}/settings#code={code}",
            expire_time=wire.timestamp(expire_ms),
        )

    async def _ban(self, admin_id: str, typed_id: str) -> Player:
        """Repeating it finishes a ban that was cut short."""
        player = await self._mark(admin_id, typed_id, "banned", on=True)
        await self._players.end_refused_streams()
        await self._revoke_once_distrusted(player.id)
        await self._interventions.unseat(player.id)
        return player

    async def _revoke_once_distrusted(self, player_id: str) -> None:
        """Until no server goes by the former marks, the player could undo what comes next."""
        await asyncio.sleep(TRUST_SECONDS + _IN_FLIGHT_SECONDS)
        await self._invite_codes.revoke_made_by(player_id)

    async def _mark(
        self, admin_id: str, typed_id: str, mark: Literal["admin", "banned"], *, on: bool
    ) -> Player:
        player = as_player(await self._members.named_by(typed_id))
        if getattr(player, mark) != on:
            await self._acts.record(admin_id, _ACTS[mark, on], player_id=player.id)
            await self._players.mark(player.id, mark, on=on)
            setattr(player, mark, on)
        return player

    async def _refuse_rival(self, admin_id: str, player_id: str) -> None:
        """With the code, the admin could sign in as that player and see its seat's secrets."""
        if games := await self._player_index.unfinished_together(admin_id, player_id):
            detail = (
                f"You and that player both sit in game {games[0].id}. Another admin can make "
                "the code, and so can `kamchatka admin recover`."
            )
            raise Refusal("OWN_GAME", detail, game_id=games[0].id)
