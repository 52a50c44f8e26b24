"""The calls by which a player gets its data, or is rid of it."""

from kamchatka.client.connection import Connection
from kamchatka.v1 import privacy_pb2 as pb


class PrivacyCalls:
    _connection: Connection

    async def export_player(self) -> bytes:
        """What the server keeps about the player, as a JSON file."""
        parts = await self._connection.download(pb.ExportPlayerRequest(), pb.ExportPlayerResponse)
        return b"".join(part.chunk for part in parts)

    async def delete_player(self) -> None:
        """Erases the player for good. The client is a spectator afterwards."""
        await self._connection.call(pb.DeletePlayerRequest(), pb.DeletePlayerResponse, once=True)
        self._connection.token = ""
