"""Signing a device in, with a transfer code or a recovery key.

A sign-in leaves a receipt for ten minutes: the player, a random salt, and whether the device has
been added. The token is derived from the salt, the code and the request's id, so a repeat gets the
same token, although Redis holds neither it nor the code.
"""

import hmac
import secrets

from kamchatka.rules import Refusal
from kamchatka.server.codes import digest, grouped, new_code
from kamchatka.server.players.accounts import SCREEN_MARK, Caller, Players
from kamchatka.server.players.recovery_keys import RecoveryKeys
from kamchatka.server.players.subscriptions import base64url
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.heartbeat import lead_ms
from kamchatka.server.store.keys import key

_TRANSFER_SECONDS = 600
_TRANSFER_CODE_LENGTH = 8
_RECEIPT_SECONDS = 600

# Spends a transfer code and writes the receipt in one step. ARGV[1] is a recovery key's owner.
_REDEEM = Script("""
local receipt = redis.call('GET', KEYS[2])
if receipt then return receipt end
local player = ARGV[1] ~= '' and ARGV[1] or redis.call('GETDEL', KEYS[1])
if not player then return false end
receipt = player .. ' ' .. ARGV[2]
redis.call('SET', KEYS[2], receipt, 'EX', ARGV[3])
return receipt
""")


def no_such_code() -> Refusal:
    detail = "That code is wrong, used or expired; check it, or make a new one."
    return Refusal("CODE_NOT_FOUND", detail)


class SignIns:
    def __init__(self, database: Database, players: Players, recovery_keys: RecoveryKeys) -> None:
        self._database = database
        self._players = players
        self._recovery_keys = recovery_keys

    async def new_transfer_code(
        self, player_id: str, *, screen: bool = False, seconds: int = _TRANSFER_SECONDS
    ) -> tuple[str, int]:
        """The code, and when it expires. It holds what its token is to begin with."""
        owner = player_id + SCREEN_MARK * screen
        while True:
            code = new_code(_TRANSFER_CODE_LENGTH)
            place = key("transfer", digest(code))
            expire_ms = await self._database.time_ms(place) + seconds * 1000
            if await self._database.call("SET", place, owner, "NX", "PXAT", expire_ms):
                return grouped(code), expire_ms + await lead_ms(self._database)

    async def owner(self, code: str) -> str:
        """The id of the player whose code or key that is, or none. A TV's code is nobody's."""
        if len(code) != _TRANSFER_CODE_LENGTH:
            return await self._recovery_keys.owner(code)
        owner = (await self._database.call("GET", key("transfer", digest(code))) or b"").decode()
        return (
            ""
            if owner.endswith(SCREEN_MARK) or not await self._players.members.get(owner)
            else owner
        )

    async def sign_in(self, code: str, device_name: str, request_id: str, former_token: str) -> str:
        """The token that the device is to use from now on."""
        former, owner = await self._holder(former_token), await self.owner(code)
        if former and former.id == owner and not former.screen:
            return former_token
        lasting_owner = "" if len(code) == _TRANSFER_CODE_LENGTH else owner
        token = await self._redeem(
            code, lasting_owner, device_name, request_id or secrets.token_hex()
        )
        if former and token != former_token:
            await self._players.forget(former.id, former.device_id)
        return token

    async def _redeem(self, code: str, owner: str, device_name: str, request_id: str) -> str:
        place = f"{key('sign-in', digest(code))}:{digest(request_id)}"
        receipt = await self._database.run(
            _REDEEM,
            [key("transfer", digest(code)), place],
            [owner, secrets.token_hex(), _RECEIPT_SECONDS],
        )
        if not receipt:
            raise no_such_code()
        player_id, salt, *added = receipt.split()
        secret = hmac.digest(salt, f"{code} {request_id}".encode(), "sha256")
        token = f"{player_id.decode()}.{base64url(secret)}"
        if not added:
            await self._players.add_device(token, device_name)
            await self._database.call("SET", place, receipt + b" added", "XX", "KEEPTTL")
        if not await self._holder(token):
            # The player has been erased, or this is a repeat and the device has been signed out.
            raise no_such_code()
        return token

    async def _holder(self, token: str) -> Caller | None:
        try:
            return await self._players.authenticate(token) if token else None
        except Refusal as refusal:
            if refusal.reason != "TOKEN_INVALID":
                raise
            return None
