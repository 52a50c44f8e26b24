"""PrivacyService and the admins' ErasePlayer, with all the parts that keep data about a player."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

from kamchatka.rules import Refusal
from kamchatka.server.erasure.download import Download
from kamchatka.server.erasure.eraser import Eraser
from kamchatka.server.limits import Limits
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.controls import Controls, GameStore
from kamchatka.server.players.members import Members
from kamchatka.server.results.service import Results
from kamchatka.server.rpc.calls import Call
from kamchatka.server.settings import Settings
from kamchatka.server.store.database import Database
from kamchatka.v1 import admin_pb2
from kamchatka.v1 import privacy_pb2 as pb

_CHUNK_BYTES = 128 << 10


class PrivacyService:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        limits: Limits,
        store: GameStore,
        controls: Controls,
        results: Results,
    ) -> None:
        self._members = Members(database)
        self._player_index = store.player_index
        self._limits = limits
        self._controls = controls
        self._results = results
        self._download = Download(database, store.player_index, self._club_data)
        self.eraser = Eraser(database, store, self._forget, settings.remove_leftovers)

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
        await self.eraser.begin((await call.player()).id)
        return pb.DeletePlayerResponse()

    async def ErasePlayer(
        self, request: admin_pb2.ErasePlayerRequest, by: Authority
    ) -> admin_pb2.ErasePlayerResponse:
        admin_id, member = await by.admin_id(), await self._members.named_by(request.player_id)
        if admin_id not in ("", member.id):
            await self._refuse_rival(admin_id, member.id)
        await self._controls.acts.record(admin_id, admin_pb2.ACT_KIND_ERASE, player_id=member.id)
        await self.eraser.begin(member.id)
        return admin_pb2.ErasePlayerResponse(player_id=member.id)

    async def _refuse_rival(self, admin_id: str, player_id: str) -> None:
        """The erased player would resign, and the admin gain rating by it."""
        for game in await self._player_index.unfinished_together(admin_id, player_id):
            if game.rated:
                detail = (
                    f"You and that player both sit in the rated game {game.id}. Another admin "
                    "can erase the player, and so can `kamchatka admin erase`."
                )
                raise Refusal("OWN_GAME", detail, game_id=game.id)

    async def _forget(self, player_id: str) -> None:
        await self._controls.forget(player_id)
        # The games that it has just resigned are rated by the rating that it had.
        await self._results.counting.count_all()
        await self._results.forget(player_id)

    async def _club_data(self, player_id: str) -> dict[str, Any]:
        record, results = await self._results.data_of(player_id)
        return {"record": record, "results": results, **await self._controls.data_of(player_id)}
