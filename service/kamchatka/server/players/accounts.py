"""Players in Redis: a name, and a token for each device.

A player is one hash: `name`, `program`, `admin`, `banned`, `device:ID` and `push:ID` as JSON, and
the fields of recovery_keys.py. A TV has `screen:ID`, which release 1 cannot mistake for a device.
A token begins with its player's id, so that one read checks it. Only digests of secrets are stored.
"""

import asyncio
import hmac
import json
import secrets
import time
from dataclasses import asdict, dataclass
from typing import Literal

from kamchatka.rules import Refusal
from kamchatka.server.codes import digest, new_code
from kamchatka.server.limits import SIZES
from kamchatka.server.players.members import Members
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key

_ID_LENGTH = 16
# How long a server trusts a token without asking Redis again.
TRUST_SECONDS = 1.0
_MOST_TRUSTED = 20_000
# Follows the player's id in a TV's token.
SCREEN_MARK = ".screen"
# Gets a new value whenever tokens have been shut out, so that every server looks at its streams.
_SHUT_OUT = key("shut-out", "club")

_SET_IF_THERE = Script("""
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
    screen: bool = False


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
    screen: bool = False


class Players:
    def __init__(self, database: Database, *, unique_names: bool = False) -> None:
        self._database = database
        self._unique_names = unique_names
        self._shut_out: bytes | None = None
        self.members = Members(database)
        self._trusted: dict[str, tuple[float, Caller]] = {}

    async def create(
        self, name: str, program: bool, device_name: str, *, admin: bool = False
    ) -> tuple[str, str]:
        """The new player's id and its first token."""
        player_id = new_code(_ID_LENGTH)
        token = f"{player_id}.{secrets.token_urlsafe(32)}"
        fields = ["name", name, "program", str(int(program)), *["admin", "1"] * admin]
        async with self.members.naming(player_id, name, unique=self._unique_names):
            await self._database.call(
                "HSET", key("player", player_id), *_device_field(token, device_name), *fields
            )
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
        fields = "name", "program", "admin", "banned", f"{_kind(token)}:{device_id}"
        name, program, admin, banned, device = await self._database.call(
            "HMGET", key("player", player_id), *fields
        )
        if not device or not hmac.compare_digest(json.loads(device)["token"], token_digest):
            raise Refusal("TOKEN_INVALID", "The token is wrong or has been revoked; sign in again.")
        screen = _kind(token) == "screen"
        marks = bool(admin) and not screen, bool(banned), screen
        caller = Caller(player_id, name.decode(), program == b"1", device_id, *marks)
        if len(self._trusted) >= _MOST_TRUSTED:
            self._trusted.clear()
        self._trusted[token] = (now + TRUST_SECONDS, caller)
        return caller

    async def rename(self, player_id: str, name: str) -> None:
        async with self.members.naming(player_id, name, unique=self._unique_names):
            await self._database.call("HSET", key("player", player_id), "name", name)
        self._distrust(player_id)

    async def mark(self, player_id: str, mark: Literal["admin", "banned"], *, on: bool) -> None:
        """Other servers go by the former marks for `TRUST_SECONDS` at most."""
        player = key("player", player_id)
        if on:
            await self._database.run(_SET_IF_THERE, [player], ["name", mark, 1])
        else:
            await self._database.call("HDEL", player, mark)
        self._distrust(player_id)

    async def end_refused_streams(self) -> None:
        """Has every server end the streams whose tokens no longer work."""
        await self._database.call("SET", _SHUT_OUT, secrets.token_hex(8))

    async def tokens_shut_out(self) -> bool:
        """Whether `end_refused_streams` was called anywhere since this was last asked."""
        last, self._shut_out = self._shut_out, await self._database.call("GET", _SHUT_OUT)
        if changed := last != self._shut_out:
            self._trusted.clear()
        return bool(changed)

    async def devices(self, player_id: str) -> list[Device]:
        """Oldest first."""
        reply = await self._database.call("HGETALL", key("player", player_id))
        fields = dict(zip(reply[::2], reply[1::2], strict=True))
        devices = []
        for field, value in fields.items():
            kind, _, device_id = field.partition(b":")
            if kind in (b"device", b"screen"):
                stored, push = json.loads(value), fields.get(b"push:" + device_id)
                subscription = Subscription(**json.loads(push)) if push else None
                known = device_id.decode(), stored["name"], stored["create_ms"]
                devices.append(Device(*known, subscription, screen=kind == b"screen"))
        return sorted(devices, key=lambda device: (device.create_ms, device.id))

    async def revoke(self, player_id: str, device_id: str) -> None:
        """Returns once no server trusts the device's token any more."""
        if not await self.forget(player_id, device_id):
            raise Refusal("DEVICE_NOT_FOUND", "You have no such device; list your devices again.")
        await asyncio.sleep(TRUST_SECONDS)

    async def subscribe(self, caller: Caller, subscription: Subscription) -> None:
        await self._database.run(
            _SET_IF_THERE,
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
        # Not for a player who has been erased since its code was made.
        await self._database.run(
            _SET_IF_THERE, [key("player", player_id)], ["name", *_device_field(token, name)]
        )

    async def forget(self, player_id: str, device_id: str) -> bool:
        """False if there was no such device. Other servers trust its token for a moment more."""
        fields = f"device:{device_id}", f"screen:{device_id}", f"push:{device_id}"
        found = await self._database.call("HDEL", key("player", player_id), *fields)
        self._distrust(player_id)
        return bool(found)

    def _distrust(self, player_id: str) -> None:
        self._trusted = {t: entry for t, entry in self._trusted.items() if entry[1].id != player_id}


def _device_field(token: str, name: str) -> tuple[str, str]:
    device = {"token": digest(token), "name": name, "create_ms": time.time_ns() // 10**6}
    return f"{_kind(token)}:{_device_id(digest(token))}", json.dumps(device)


def _kind(token: str) -> str:
    return "screen" if token.startswith(f"{SCREEN_MARK}.", _ID_LENGTH) else "device"


def _device_id(token_digest: str) -> str:
    return token_digest[:12]


def _json(subscription: Subscription) -> str:
    return json.dumps(asdict(subscription))
