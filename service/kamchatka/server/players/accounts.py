"""Players in Redis: a name, a token for each device, and the codes that sign a device in.

A player is one hash: `name`, `program`, `recovery`, and `device:ID` and `push:ID` as JSON. A token
begins with its player's id, so that one read checks it. Only digests of secrets are stored.
"""

import asyncio
import hmac
import json
import secrets
import time
from dataclasses import asdict, dataclass

from kamchatka.rules import Refusal
from kamchatka.server.codes import clean_code, digest, grouped, new_code
from kamchatka.server.limits import SIZES
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.heartbeat import lead_ms
from kamchatka.server.store.keys import key

TRANSFER_SECONDS = 600
_ID_LENGTH = 16
_TRANSFER_CODE_LENGTH = 8
_RECOVERY_KEY_LENGTH = 24
# How long a server trusts a token without asking Redis again.
_TRUST_SECONDS = 1.0
_MOST_TRUSTED = 20_000

_SET_IF_DEVICE = Script("""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
end
""")
_DELETE_IF_EQUAL = Script("""
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[1], ARGV[1]) end
""")


@dataclass(frozen=True, slots=True)
class Caller:
    id: str
    name: str
    program: bool
    device_id: str


@dataclass(frozen=True, slots=True)
class Subscription:
    endpoint: str
    p256dh: str
    auth: str
    language: str


@dataclass(frozen=True, slots=True)
class Device:
    id: str
    name: str
    create_ms: int
    subscription: Subscription | None


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._trusted: dict[str, tuple[float, Caller]] = {}

    async def create(self, name: str, program: bool, device_name: str) -> tuple[str, str]:
        """The new player's id and its first token."""
        player_id = new_code(_ID_LENGTH)
        token = await self._add_device(
            player_id, device_name, "name", name, "program", str(int(program))
        )
        return player_id, token

    async def authenticate(self, token: str) -> Caller:
        now = time.monotonic()
        trusted = self._trusted.get(token)
        if trusted and trusted[0] > now:
            return trusted[1]
        player_id, token_digest = token[:_ID_LENGTH], digest(token)
        device_id = _device_id(token_digest)
        name, program, device = await self._database.call(
            "HMGET", key("player", player_id), "name", "program", f"device:{device_id}"
        )
        if not device or not hmac.compare_digest(json.loads(device)["token"], token_digest):
            raise Refusal("TOKEN_INVALID", "The token is wrong or has been revoked; sign in again.")
        caller = Caller(player_id, name.decode(), program == b"1", device_id)
        if len(self._trusted) >= _MOST_TRUSTED:
            self._trusted.clear()
        self._trusted[token] = (now + _TRUST_SECONDS, caller)
        return caller

    async def rename(self, player_id: str, name: str) -> None:
        await self._database.call("HSET", key("player", player_id), "name", name)
        self._trusted = {t: entry for t, entry in self._trusted.items() if entry[1].id != player_id}

    async def devices(self, player_id: str) -> list[Device]:
        """Oldest first."""
        reply = await self._database.call("HGETALL", key("player", player_id))
        fields = dict(zip(reply[::2], reply[1::2], strict=True))
        devices = []
        for field, value in fields.items():
            kind, _, device_id = field.partition(b":")
            if kind == b"device":
                stored, push = json.loads(value), fields.get(b"push:" + device_id)
                subscription = Subscription(**json.loads(push)) if push else None
                devices.append(
                    Device(device_id.decode(), stored["name"], stored["create_ms"], subscription)
                )
        return sorted(devices, key=lambda device: (device.create_ms, device.id))

    async def revoke(self, player_id: str, device_id: str) -> None:
        """Returns once no server trusts the device's token any more."""
        if not await self._forget(player_id, device_id):
            raise Refusal("DEVICE_NOT_FOUND", "You have no such device; list your devices again.")
        await asyncio.sleep(_TRUST_SECONDS)

    async def subscribe(self, caller: Caller, subscription: Subscription) -> None:
        await self._database.run(
            _SET_IF_DEVICE,
            [key("player", caller.id)],
            [f"device:{caller.device_id}", f"push:{caller.device_id}", _json(subscription)],
        )

    async def unsubscribe(self, caller: Caller) -> None:
        await self._database.call("HDEL", key("player", caller.id), f"push:{caller.device_id}")

    async def drop_subscription(self, player_id: str, device_id: str, dead: Subscription) -> None:
        """Spares a subscription that has replaced the dead one in the meantime."""
        await self._database.run(
            _DELETE_IF_EQUAL, [key("player", player_id)], [f"push:{device_id}", _json(dead)]
        )

    async def new_transfer_code(self, player_id: str) -> tuple[str, int]:
        """The code, and when it expires."""
        while True:
            code = new_code(_TRANSFER_CODE_LENGTH)
            place = key("transfer", digest(code))
            expire_ms = await self._database.time_ms(place) + TRANSFER_SECONDS * 1000
            if await self._database.call("SET", place, player_id, "NX", "PXAT", expire_ms):
                return grouped(code), expire_ms + await lead_ms(self._database)

    async def new_recovery_key(self, player_id: str) -> str:
        # The index is in another slot, so it goes first. The player's own field decides.
        code, player = new_code(_RECOVERY_KEY_LENGTH), key("player", player_id)
        earlier = await self._database.call("HGET", player, "recovery")
        await self._database.call("SET", key("recovery", digest(code)), player_id)
        await self._database.call("HSET", player, "recovery", digest(code))
        if earlier:
            await self._database.call("DEL", key("recovery", earlier.decode()))
        return grouped(code)

    async def sign_in(self, typed: str, device_name: str) -> str:
        """A token for one more device of the player whose code or key that is."""
        player_id = await self._redeem(clean_code(typed))
        if not player_id:
            raise Refusal(
                "CODE_NOT_FOUND",
                "That code is wrong, used or expired; check it, or make a new one.",
            )
        # Refusing would lock out the very player who has lost every device, so the oldest goes.
        devices = await self.devices(player_id)
        for device in devices[: max(0, len(devices) + 1 - SIZES["devices_per_player"])]:
            await self._forget(player_id, device.id)
        return await self._add_device(player_id, device_name)

    async def _redeem(self, code: str) -> str:
        call, code_digest = self._database.call, digest(code)
        if len(code) == _TRANSFER_CODE_LENGTH:
            return (await call("GETDEL", key("transfer", code_digest)) or b"").decode()
        player_id = (await call("GET", key("recovery", code_digest)) or b"").decode()
        current = await call("HGET", key("player", player_id), "recovery")
        return player_id if current == code_digest.encode() else ""

    async def _add_device(self, player_id: str, name: str, *other_fields: str) -> str:
        token = f"{player_id}.{secrets.token_urlsafe(32)}"
        device = {"token": digest(token), "name": name, "create_ms": time.time_ns() // 10**6}
        field = f"device:{_device_id(digest(token))}"
        await self._database.call(
            "HSET", key("player", player_id), field, json.dumps(device), *other_fields
        )
        return token

    async def _forget(self, player_id: str, device_id: str) -> bool:
        fields = f"device:{device_id}", f"push:{device_id}"
        return bool(await self._database.call("HDEL", key("player", player_id), *fields))


def _device_id(token_digest: str) -> str:
    return token_digest[:12]


def _json(subscription: Subscription) -> str:
    return json.dumps(asdict(subscription))
