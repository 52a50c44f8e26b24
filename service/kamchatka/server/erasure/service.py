"""PrivacyService, and the admins' way to erase a player."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from kamchatka.server.erasure.download import Download
from kamchatka.server.erasure.eraser import Eraser
from kamchatka.server.limits import Limits
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.players.members import Members
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.database import Database
from kamchatka.v1 import admin_pb2
from kamchatka.v1 import privacy_pb2 as pb

_CHUNK_BYTES = 128 << 10


class PrivacyService:
    def __init__(self, eraser: Eraser, download: Download, limits: Limits) -> None:
        self._eraser = eraser
        self._download = download
        self._limits = limits

    async def ExportPlayer(
        self, request: pb.ExportPlayerRequest, call: Call
    ) -> AsyncIterator[pb.ExportPlayerResponse]:
        player = await call.player()
        self._limits.spend("data_downloads", player.id)
        async with aclosing(self._download.parts(player)) as parts:
            async for part in parts:
                data = part.encode()
                for start in range(0, len(data), _CHUNK_BYTES):
                    yield pb.ExportPlayerResponse(chunk=data[start : start + _CHUNK_BYTES])

    async def DeletePlayer(
        self, request: pb.DeletePlayerRequest, call: Call
    ) -> pb.DeletePlayerResponse:
        await self._eraser.begin((await call.player()).id)
        return pb.DeletePlayerResponse()


class Erasing:
    def __init__(self, database: Database, eraser: Eraser) -> None:
        self._members = Members(database)
        self._acts = Acts(database)
        self._eraser = eraser

    async def ErasePlayer(
        self, request: admin_pb2.ErasePlayerRequest, by: Authority
    ) -> admin_pb2.ErasePlayerResponse:
        admin_id = await by.admin_id()
        member = await self._members.named_by(request.player_id)
        await self._acts.record(admin_id, admin_pb2.ACT_KIND_ERASE, player_id=member.id)
        await self._eraser.begin(member.id)
        return admin_pb2.ErasePlayerResponse(player_id=member.id)
