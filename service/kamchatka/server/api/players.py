"""PlayerService: names, devices, signing in, and subscribing to notifications."""

from kamchatka import wire
from kamchatka.rules.table.naming import visible_name
from kamchatka.server.api.seat_codes import SeatCodes
from kamchatka.server.codes import clean_code
from kamchatka.server.limits import Limits, clean_text
from kamchatka.server.owner.invite_codes import InviteCodes
from kamchatka.server.players.accounts import Caller, Players
from kamchatka.server.players.recovery_keys import RecoveryKeys
from kamchatka.server.players.sign_in import SignIns, no_such_code
from kamchatka.server.players.subscriptions import PushServices, checked_subscription
from kamchatka.server.rpc.calls import Call
from kamchatka.server.store.database import Database
from kamchatka.v1 import player_pb2 as pb


class PlayerService:
    def __init__(
        self,
        database: Database,
        players: Players,
        seat_codes: SeatCodes,
        invite_codes: InviteCodes,
        limits: Limits,
        push_services: PushServices,
    ) -> None:
        self._players = players
        self._recovery_keys = RecoveryKeys(database)
        self._sign_ins = SignIns(database, players, self._recovery_keys)
        self._seat_codes = seat_codes
        self._invite_codes = invite_codes
        self._limits = limits
        self._push_services = push_services

    async def CreatePlayer(
        self, request: pb.CreatePlayerRequest, call: Call
    ) -> pb.CreatePlayerResponse:
        name, device_name = visible_name(request.name), _device_name(request.device_name)
        self._limits.spend("new_players", call.address)
        async with self._invite_codes.admitting(request.invite_code, call.address) as admin:
            player_id, token = await self._players.create(
                name, request.program, device_name, admin=admin
            )
        player = pb.Player(id=player_id, name=name, program=request.program, admin=admin)
        return pb.CreatePlayerResponse(player=player, token=token)

    async def GetPlayer(self, request: pb.GetPlayerRequest, call: Call) -> pb.GetPlayerResponse:
        return pb.GetPlayerResponse(player=_player(await call.player()))

    async def UpdatePlayer(
        self, request: pb.UpdatePlayerRequest, call: Call
    ) -> pb.UpdatePlayerResponse:
        player = _player(await call.player())
        player.name = visible_name(request.name)
        await self._players.rename(player.id, player.name)
        return pb.UpdatePlayerResponse(player=player)

    async def CreateTransferCode(
        self, request: pb.CreateTransferCodeRequest, call: Call
    ) -> pb.CreateTransferCodeResponse:
        player = await call.player()
        self._limits.spend("new_codes", player.id)
        code, expire_ms = await self._sign_ins.new_transfer_code(player.id, screen=request.screen)
        return pb.CreateTransferCodeResponse(code=code, expire_time=wire.timestamp(expire_ms))

    async def CreateRecoveryKey(
        self, request: pb.CreateRecoveryKeyRequest, call: Call
    ) -> pb.CreateRecoveryKeyResponse:
        player = await call.player()
        self._limits.spend("new_codes", player.id)
        made = await self._recovery_keys.create(player.id, keep_earlier=request.keep_earlier)
        return pb.CreateRecoveryKeyResponse(key=made)

    async def ConfirmRecoveryKey(
        self, request: pb.ConfirmRecoveryKeyRequest, call: Call
    ) -> pb.ConfirmRecoveryKeyResponse:
        player = await call.player()
        with self._limits.guess(call.address):
            await self._recovery_keys.confirm(player.id, clean_code(request.key))
        return pb.ConfirmRecoveryKeyResponse()

    async def FindCode(self, request: pb.FindCodeRequest, call: Call) -> pb.FindCodeResponse:
        code = clean_code(request.code)
        with self._limits.guess(call.address):
            if player_id := await self._sign_ins.owner(code):
                name, program = await self._players.profile(player_id)
                player = pb.Player(id=player_id, name=name, program=program)
                return pb.FindCodeResponse(player=player)
            if game_id := await self._seat_codes.game_of(code):
                return pb.FindCodeResponse(game_id=game_id)
            raise no_such_code()

    async def SignIn(self, request: pb.SignInRequest, call: Call) -> pb.SignInResponse:
        code, device_name = clean_code(request.code), _device_name(request.device_name)
        with self._limits.guess(call.address):
            token = await self._sign_ins.sign_in(
                code, device_name, request.request_id, request.former_token.strip()
            )
        caller = await self._players.authenticate(token)
        return pb.SignInResponse(player=_player(caller), token=token, screen=caller.screen)

    async def ListDevices(
        self, request: pb.ListDevicesRequest, call: Call
    ) -> pb.ListDevicesResponse:
        caller = await call.player()
        return pb.ListDevicesResponse(
            devices=[
                pb.Device(
                    id=device.id,
                    name=device.name,
                    create_time=wire.timestamp(device.create_ms),
                    current=device.id == caller.device_id,
                    push=device.subscription is not None,
                    screen=device.screen,
                )
                for device in await self._players.devices(caller.id)
            ],
            has_recovery_key=await self._recovery_keys.has_one(caller.id),
        )

    async def RevokeDevice(
        self, request: pb.RevokeDeviceRequest, call: Call
    ) -> pb.RevokeDeviceResponse:
        await self._players.revoke((await call.player()).id, request.device_id.strip().lower())
        return pb.RevokeDeviceResponse()

    async def SubscribePush(
        self, request: pb.SubscribePushRequest, call: Call
    ) -> pb.SubscribePushResponse:
        caller = await call.player()
        await self._players.subscribe(caller, checked_subscription(request, self._push_services))
        return pb.SubscribePushResponse()

    async def UnsubscribePush(
        self, request: pb.UnsubscribePushRequest, call: Call
    ) -> pb.UnsubscribePushResponse:
        await self._players.unsubscribe(await call.player())
        return pb.UnsubscribePushResponse()


def _player(caller: Caller) -> pb.Player:
    return pb.Player(
        id=caller.id,
        name=caller.name,
        program=caller.program,
        admin=caller.admin,
        banned=caller.banned,
    )


def _device_name(typed: str) -> str:
    return clean_text("device_name", typed, "device_name_characters")
