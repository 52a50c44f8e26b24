"""The record of what admins have done: a stream of `Act`s that name players by id alone."""

from kamchatka import wire
from kamchatka.server.live.paging import page_size
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.people import add_names
from kamchatka.server.players.members import Members
from kamchatka.server.store.chat import parse_chat_id
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.player_pb2 import Player

_ACTS = key("acts", "club")


class Acts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(
        self,
        admin_id: str,
        kind: pb.ActKind.ValueType,
        *,
        player_id: str = "",
        game_id: str = "",
        subject: str = "",
    ) -> None:
        act = pb.Act(
            kind=kind,
            admin=Player(id=admin_id) if admin_id else None,
            player=Player(id=player_id) if player_id else None,
            game_id=game_id,
            subject=subject,
        )
        await self._database.call("XADD", _ACTS, "*", "act", act.SerializeToString())

    async def ListActs(self, request: pb.ListActsRequest, by: Authority) -> pb.ListActsResponse:
        await by.admin_id()
        size = page_size(request.page_size, default=50, most=500)
        newest = parse_chat_id(request.page_token, "page_token") if request.page_token else "+"
        entries = await self._database.call("XREVRANGE", _ACTS, newest, "-", "COUNT", size + 1)
        response = pb.ListActsResponse(acts=[_decoded(*entry) for entry in entries[:size]])
        if len(entries) > size:
            response.next_page_token = entries[size][0].decode()
        named = [player for act in response.acts for player in (act.admin, act.player)]
        await add_names(Members(self._database), named)
        return response

    async def concerning(self, player_id: str) -> list[pb.Act]:
        """What was done to the player, oldest first, without who did it."""
        found, after = [], b"0-0"
        while entries := await self._database.call(
            "XRANGE", _ACTS, b"(" + after, "+", "COUNT", 500
        ):
            found += [a for a in (_decoded(*e) for e in entries) if a.player.id == player_id]
            after = entries[-1][0]
        for act in found:
            act.ClearField("admin")
        return found


def _decoded(entry_id: bytes, fields: list[bytes]) -> pb.Act:
    act = pb.Act.FromString(fields[1])
    act.id = entry_id.decode()
    wire.fill(act.time, int(act.id.partition("-")[0]))
    return act
