"""The owner's controls put together, for a server and for `kamchatka admin` alike."""

from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToDict

from kamchatka.server.limits import Limits
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.board_controls import BoardControls
from kamchatka.server.owner.game_controls import GameControls
from kamchatka.server.owner.interventions import Interventions
from kamchatka.server.owner.invite_codes import InviteCodes
from kamchatka.server.owner.mutes import Mutes
from kamchatka.server.owner.player_controls import PlayerControls
from kamchatka.server.owner.reports import Reports
from kamchatka.server.owner.stored import Stored
from kamchatka.server.players.accounts import Players
from kamchatka.server.players.recovery_keys import RecoveryKeys
from kamchatka.server.players.sign_in import SignIns
from kamchatka.server.rpc.router import Router
from kamchatka.server.settings import Settings
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.chat import Chat
from kamchatka.server.store.database import Database
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1 import admin_pb2, moderation_pb2


class GameStore(NamedTuple):
    log: GameLog
    appender: Appender
    player_index: PlayerIndex
    chat: Chat


class Controls:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        limits: Limits,
        players: Players,
        store: GameStore,
    ) -> None:
        members, index, url = players.members, store.player_index, settings.public_url_now
        sign_ins = SignIns(database, players, RecoveryKeys(database))
        self.acts = acts = Acts(database)
        self.interventions = moves = Interventions(store.appender, index)
        self.stored = stored = Stored(database, members, index)
        self.invite_codes = invites = InviteCodes(
            database, members, acts, limits, url, required=settings.members_only
        )
        self.players = PlayerControls(players, sign_ins, index, moves, invites, acts, url)
        self.games = GameControls(store.log, index, members, stored, moves, acts)
        self.boards = BoardControls(database, stored, acts)
        self.reports = Reports(database, store.chat, index, members, acts, limits)
        self._mutes = Mutes(database, members)
        self._members = members

    def register(self, router: Router, *more: object) -> None:
        """`more` are the parts of AdminService that other features bring."""
        parts = self.acts, self.stored, self.invite_codes, self.players, self.games, self.boards
        admin = admin_pb2.DESCRIPTOR.services_by_name["AdminService"]
        router.add(admin, *parts, self.reports, *more)
        moderation = moderation_pb2.DESCRIPTOR.services_by_name["ModerationService"]
        router.add(moderation, self._mutes, self.reports)

    async def forget(self, player_id: str) -> None:
        """The record of acts stays: it has only the id, which then names nobody."""
        await self._members.forget(player_id)
        await self._mutes.forget(player_id)
        await self.reports.forget(player_id)
        await self.invite_codes.revoke_made_by(player_id)

    async def data_of(self, player_id: str) -> dict[str, Any]:
        """As JSON."""
        reports, acts = await self.reports.made_by(player_id), await self.acts.concerning(player_id)
        return {
            "muted_player_ids": await self._mutes.muted_by(player_id),
            "reports": [{"game_id": game, "message_id": message} for message, game, _ in reports],
            "acts": [MessageToDict(act, preserving_proto_field_name=True) for act in acts],
        }
