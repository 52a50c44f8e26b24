"""The calls about the caller and its devices."""

from kamchatka.client.connection import Connection
from kamchatka.client.records import Code, Device, Player
from kamchatka.rules import Refusal
from kamchatka.v1 import player_pb2 as pb
from kamchatka.wire import decode


class PlayerCalls:
    _connection: Connection

    @property
    def token(self) -> str:
        """Who the client is. Keep it, to be the same player in a later run."""
        return self._connection.token

    async def create_player(
        self, name: str, *, program: bool = True, device_name: str = "Python", invite_code: str = ""
    ) -> Player:
        """Becomes a new player. Say `program=False` if a person makes the moves."""
        request = pb.CreatePlayerRequest(
            name=name, program=program, device_name=device_name, invite_code=invite_code
        )
        response = await self._connection.call(request, pb.CreatePlayerResponse)
        self._connection.token = response.token
        return decode(response.player, Player)

    async def find_code(self, code: str) -> Player | str:
        """The player of a transfer code or a recovery key, or the id of a seat code's game."""
        response = await self._connection.call(pb.FindCodeRequest(code=code), pb.FindCodeResponse)
        return response.game_id or decode(response.player, Player)

    async def sign_in(
        self, code: str, *, device_name: str = "Python", end_former: bool = False
    ) -> Player:
        """Becomes the player that a transfer code or a recovery key belongs to.

        With `end_former` the client's present token stops working, unless it is that player's.
        """
        former = self.token if end_former else ""
        request = pb.SignInRequest(code=code, device_name=device_name, former_token=former)
        try:
            response = await self._connection.call(request, pb.SignInResponse)
        except Refusal as refusal:
            if refusal.reason != "UNKNOWN_FIELD":
                raise
            # A server of release 1 takes no request id here.
            request.request_id = ""
            response = await self._connection.call(request, pb.SignInResponse, once=True)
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

    async def create_transfer_code(self, *, screen: bool = False) -> Code:
        """A short-lived code that signs one more device in, or lets a TV watch."""
        request = pb.CreateTransferCodeRequest(screen=screen)
        return decode(await self._connection.call(request, pb.CreateTransferCodeResponse), Code)

    async def create_recovery_key(self, *, keep_earlier: bool = False) -> str:
        """A lasting key that signs devices in. It replaces the earlier one.

        With `keep_earlier` it does so only at `confirm_recovery_key`.
        """
        request = pb.CreateRecoveryKeyRequest(keep_earlier=keep_earlier)
        return (await self._connection.call(request, pb.CreateRecoveryKeyResponse)).key

    async def confirm_recovery_key(self, key: str) -> None:
        """Makes that key the only one that works. Call it once the key is saved."""
        request = pb.ConfirmRecoveryKeyRequest(key=key)
        await self._connection.call(request, pb.ConfirmRecoveryKeyResponse)

    async def list_devices(self) -> list[Device]:
        """The devices that are signed in as this player."""
        response = await self._connection.call(pb.ListDevicesRequest(), pb.ListDevicesResponse)
        return [decode(device, Device) for device in response.devices]

    async def revoke_device(self, device_id: str) -> None:
        """Makes that device's token stop working."""
        request = pb.RevokeDeviceRequest(device_id=device_id)
        await self._connection.call(request, pb.RevokeDeviceResponse, once=True)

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
