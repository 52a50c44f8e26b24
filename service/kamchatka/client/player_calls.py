"""The calls about the caller and its devices."""

from kamchatka.client.connection import Connection
from kamchatka.client.records import Code, Device, Player
from kamchatka.v1 import player_pb2 as pb
from kamchatka.wire import decode


class PlayerCalls:
    _connection: Connection

    @property
    def token(self) -> str:
        """Who the client is. Keep it, to be the same player in a later run."""
        return self._connection.token

    async def create_player(
        self, name: str, *, program: bool = True, device_name: str = "Python"
    ) -> Player:
        """Becomes a new player. Say `program=False` if a person makes the moves."""
        request = pb.CreatePlayerRequest(name=name, program=program, device_name=device_name)
        response = await self._connection.call(request, pb.CreatePlayerResponse)
        self._connection.token = response.token
        return decode(response.player, Player)

    async def sign_in(self, code: str, *, device_name: str = "Python") -> Player:
        """Becomes the player that a transfer code or a recovery key belongs to."""
        request = pb.SignInRequest(code=code, device_name=device_name)
        response = await self._connection.call(request, pb.SignInResponse)
        self._connection.token = response.token
        return decode(response.player, Player)

    async def get_player(self) -> Player:
        """The player that the token belongs to."""
        response = await self._connection.call(pb.GetPlayerRequest(), pb.GetPlayerResponse)
        return decode(response.player, Player)

    async def update_player(self, name: str) -> Player:
        """Changes the name for seats taken from now on."""
        request = pb.UpdatePlayerRequest(name=name)
        response = await self._connection.call(request, pb.UpdatePlayerResponse)
        return decode(response.player, Player)

    async def create_transfer_code(self) -> Code:
        """A short-lived code that signs one more device in."""
        request = pb.CreateTransferCodeRequest()
        return decode(await self._connection.call(request, pb.CreateTransferCodeResponse), Code)

    async def create_recovery_key(self) -> str:
        """A lasting key that signs devices in. It replaces the earlier one."""
        request = pb.CreateRecoveryKeyRequest()
        return (await self._connection.call(request, pb.CreateRecoveryKeyResponse)).key

    async def list_devices(self) -> list[Device]:
        """The devices that are signed in as this player."""
        response = await self._connection.call(pb.ListDevicesRequest(), pb.ListDevicesResponse)
        return [decode(device, Device) for device in response.devices]

    async def revoke_device(self, device_id: str) -> None:
        """Makes that device's token stop working."""
        request = pb.RevokeDeviceRequest(device_id=device_id)
        await self._connection.call(request, pb.RevokeDeviceResponse)

    async def subscribe_push(
        self, endpoint: str, *, p256dh: str, auth: str, language: str = ""
    ) -> None:
        """Sends this device's notifications to a Web Push subscription."""
        request = pb.SubscribePushRequest(
            endpoint=endpoint, p256dh=p256dh, auth=auth, language=language
        )
        await self._connection.call(request, pb.SubscribePushResponse)

    async def unsubscribe_push(self) -> None:
        """Stops this device's notifications."""
        await self._connection.call(pb.UnsubscribePushRequest(), pb.UnsubscribePushResponse)
