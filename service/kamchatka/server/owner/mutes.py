"""Whom a player has muted. `store/chat.py` leaves their messages out."""

from kamchatka.rules import Refusal
from kamchatka.server.codes import clean_code
from kamchatka.server.limits import SIZES, limit_reached
from kamchatka.server.players.members import Members, folded
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.chat import muted_key
from kamchatka.server.store.database import Database
from kamchatka.v1 import moderation_pb2 as pb
from kamchatka.v1.player_pb2 import Player


class Mutes:
    def __init__(self, database: Database, members: Members) -> None:
        self._database = database
        self._members = members

    async def MutePlayer(self, request: pb.MutePlayerRequest, call: Call) -> pb.MutePlayerResponse:
        player, other = await call.player(), await self._members.named_by(request.player_id)
        if other.id == player.id:
            raise Refusal("INVALID_FIELD", "You cannot mute yourself.", field="player_id")
        limit = SIZES["muted_per_player"]
        if await self._database.call("SCARD", muted_key(player.id)) >= limit:
            raise limit_reached("muted_per_player", limit)
        await self._database.call("SADD", muted_key(player.id), other.id)
        return pb.MutePlayerResponse()

    async def UnmutePlayer(
        self, request: pb.UnmutePlayerRequest, call: Call
    ) -> pb.UnmutePlayerResponse:
        player = await call.player()
        await self._database.call("SREM", muted_key(player.id), clean_code(request.player_id))
        return pb.UnmutePlayerResponse()

    async def ListMutedPlayers(
        self, request: pb.ListMutedPlayersRequest, call: Call
    ) -> pb.ListMutedPlayersResponse:
        muted = await self._members.among(await self.muted_by((await call.player()).id))
        return pb.ListMutedPlayersResponse(
            players=[
                Player(id=member.id, name=member.name, program=member.program)
                for member in sorted(muted.values(), key=lambda member: folded(member.name))
            ]
        )

    async def muted_by(self, player_id: str) -> list[str]:
        found = await self._database.call("SMEMBERS", muted_key(player_id))
        return sorted(other.decode() for other in found)

    async def forget(self, player_id: str) -> None:
        await self._database.call("DEL", muted_key(player_id))
