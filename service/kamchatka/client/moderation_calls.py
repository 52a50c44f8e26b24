"""The calls by which a player mutes another, or reports a message."""

from kamchatka.client.addresses import GameRef, game_id_of
from kamchatka.client.connection import Connection
from kamchatka.client.records import Player
from kamchatka.v1 import moderation_pb2 as pb
from kamchatka.wire import decode


class ModerationCalls:
    _connection: Connection

    async def mute_player(self, player_id: str) -> None:
        """The caller gets none of that player's chat, on any device."""
        request = pb.MutePlayerRequest(player_id=player_id)
        await self._connection.call(request, pb.MutePlayerResponse)

    async def unmute_player(self, player_id: str) -> None:
        """The caller gets that player's chat again."""
        request = pb.UnmutePlayerRequest(player_id=player_id)
        await self._connection.call(request, pb.UnmutePlayerResponse)

    async def list_muted_players(self) -> list[Player]:
        """By name."""
        request = pb.ListMutedPlayersRequest()
        response = await self._connection.call(request, pb.ListMutedPlayersResponse)
        return [decode(player, Player) for player in response.players]

    async def report_message(self, game: GameRef, message_id: str) -> None:
        """Shows a chat message to the server's admins."""
        request = pb.ReportMessageRequest(game_id=game_id_of(game), message_id=message_id)
        await self._connection.call(request, pb.ReportMessageResponse)
