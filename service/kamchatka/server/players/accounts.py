"""Players in Redis: a name, and a token for each device.

A player is one hash: `name`, `program`, `admin`, `banned`, `device:ID` and `push:ID` as JSON, and
the fields of recovery_keys.py. A token begins with its player's id, so that one read checks it.
Only digests of secrets are stored.
"""

import asyncio
import hmac
import json
import secrets
import time
from dataclasses import asdict, dataclass

from kamchatka.rules import Refusal
from kamchatka.server.codes import digest, new_code
from kamchatka.server.limits import SIZES
from kamchatka.server.players.members import Members
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key

_ID_LENGTH = 16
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
    admin: bool = False
    banned: bool = False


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
    def __init__(self, database: Database, *, unique_names: bool = False) -> None:
        self._database = database
        self._unique_names = unique_names
        self.members = Members(database)
        self._trusted: dict[str, tuple[float, Caller]] = {}

    async def create(self, name: str, program: bool, device_name: str) -> tuple[str, str]:
        """The new player's id and its first token."""
        player_id = new_code(_ID_LENGTH)
        token = f"{player_id}.{secrets.token_urlsafe(32)}"
        async with self.members.naming(player_id, name, unique=self._unique_names):
            await self._store_device(token, device_name, "name", name, "program", str(int(program)))
        return player_id, token

    async def profile(self, player_id: str) -> tuple[str, bool]:
        """The name, and whether it is a program."""
        player = key("player", player_id)
        name, program = await self._database.call("HMGET", player, "name", "program")
        return name.decode(), program == b"1"

    async def authenticate(self, token: str) -> Caller:
        now = time.monotonic()
        trusted = self._trusted.get(token)
        if trusted and trusted[0] > now:
            return trusted[1]
        player_id, token_digest = token[:_ID_LENGTH], digest(token)
        device_id = _device_id(token_digest)
        fields = "name", "program", "admin", "banned", f"device:{device_id}"
        name, program, admin, banned, device = await self._database.call(
            "HMGET", key("player", player_id), *fields
        )
        if not device or not hmac.compare_digest(json.loads(device)["token"], token_digest):
            raise Refusal("TOKEN_INVALID", "The token is wrong or has been revoked; sign in again.")
        caller = Caller(
            player_id, name.decode(), program == b"1", device_id, bool(admin), bool(banned)
        )
        if len(self._trusted) >= _MOST_TRUSTED:
            self._trusted.clear()
        self._trusted[token] = (now + _TRUST_SECONDS, caller)
        return caller

    async def rename(self, player_id: str, name: str) -> None:
        async with self.members.naming(player_id, name, unique=self._unique_names):
            await self._database.call("HSET", key("player", player_id), "name", name)
        self._distrust(player_id)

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
        if not await self.forget(player_id, device_id):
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

    async def add_device(self, token: str, name: str) -> None:
        """Refusing would lock out the very player who has lost every device, so the oldest goes."""
        player_id, device_id = token[:_ID_LENGTH], _device_id(digest(token))
        others = [device for device in await self.devices(player_id) if device.id != device_id]
        for device in others[: max(0, len(others) + 1 - SIZES["devices_per_player"])]:
            await self.forget(player_id, device.id)
        await self._store_device(token, name)

    async def forget(self, player_id: str, device_id: str) -> bool:
        """False if there was no such device. Other servers trust its token for a moment more."""
        fields = f"device:{device_id}", f"push:{device_id}"
        found = await self._database.call("HDEL", key("player", player_id), *fields)
        self._distrust(player_id)
        return bool(found)

    async def _store_device(self, token: str, name: str, *other_fields: str) -> None:
        device = {"token": digest(token), "name": name, "create_ms": time.time_ns() // 10**6}
        field = f"device:{_device_id(digest(token))}"
        await self._database.call(
            "HSET", key("player", token[:_ID_LENGTH]), field, json.dumps(device), *other_fields
        )

    def _distrust(self, player_id: str) -> None:
        self._trusted = {t: entry for t, entry in self._trusted.items() if entry[1].id != player_id}


def _device_id(token_digest: str) -> str:
    return token_digest[:12]


def _json(subscription: Subscription) -> str:
    return json.dumps(asdict(subscription))
