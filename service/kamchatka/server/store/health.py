"""Whether Redis is fit for use: checked at the start, and followed from then on."""

import asyncio
import logging
from collections.abc import Iterable

from grpc_health.v1.health import aio
from grpc_health.v1.health_pb2 import HealthCheckResponse
from redis.exceptions import RedisError

from kamchatka.server import metrics
from kamchatka.server.settings import StartError
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import FORMAT, FORMAT_KEY, RESTORING_KEY
from kamchatka.server.store.pipe import Pipe

_PROBE_SECONDS = 0.5
# Redis refuses a script that declares it may write whenever it would refuse a write.
# It is given a key, since some managed services run no script without one.
_COULD_WRITE = Script("#!lua\nreturn 1")

_log = logging.getLogger(__name__)


async def check_store(database: Database) -> list[str]:
    """Warnings about a Redis that can lose games. One that cannot be used is a StartError."""
    warnings: dict[str, None] = {}
    try:
        for node in database.primaries():
            warnings |= dict.fromkeys(await _check_node(node))
    except RedisError as error:
        raise StartError(f"Cannot use Redis: {str(error).rstrip('.')}.") from error
    return list(warnings)


async def claim_format(database: Database) -> None:
    if await database.call("EXISTS", RESTORING_KEY):
        raise StartError(
            "A restore into this Redis has not finished. Wait for it, or run it again with "
            "--replace."
        )
    if not (stored := await database.call("GET", FORMAT_KEY)):
        await database.call("SET", FORMAT_KEY, FORMAT, "NX")
    elif int(stored) > FORMAT:
        raise StartError(
            f"A later release wrote this Redis (format {int(stored)}; this one reads {FORMAT}). "
            "Upgrade Kamchatka."
        )


async def node_info(node: Pipe) -> dict[str, str]:
    lines = (await node.send(("INFO",))).decode().splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


async def _check_node(node: Pipe) -> list[str]:
    info = await node_info(node)
    if int(info["redis_version"].partition(".")[0]) < 7:
        raise StartError(f"Redis {info['redis_version']} is too old. Use 7.0 or later, or Valkey.")
    warnings = []
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        warnings.append(
            f"This Redis may evict keys, and games with them (maxmemory-policy is {policy}). "
            "Set it to noeviction."
        )
    if info.get("aof_enabled") == "0":
        kept = "nothing" if await node_setting(node, "save") == "" else "at most snapshots"
        warnings.append(
            f"This Redis keeps {kept} on disk, so a restart loses moves. "
            "Set appendonly yes and appendfsync always."
        )
    elif (fsync := await node_setting(node, "appendfsync")) not in ("always", None):
        warnings.append(
            f"This Redis can lose its last moves in a crash or on a full disk (appendfsync is "
            f"{fsync}). Set it to always."
        )
    return warnings


async def node_setting(node: Pipe, name: str) -> str | None:
    """None where CONFIG is barred, as on most managed services."""
    try:
        reply = await node.send(("CONFIG", "GET", name))
    except RedisError:
        return None
    return reply[1].decode() if reply else None


class Health:
    """The standard gRPC health service, SERVING while every Redis primary accepts writes."""

    def __init__(self, database: Database, services: Iterable[str]) -> None:
        self._database = database
        self._services = ["", *services]
        self._up = True
        self.servicer = aio.HealthServicer()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            await self._database.follow_sentinel()
            await self.probe()

    async def probe(self) -> None:
        trouble = await self._trouble()
        if trouble and self._up:
            _log.error("Redis is unavailable, and calls are refused until it is back: %s", trouble)
        elif not trouble and not self._up:
            _log.warning("Redis is back")
        self._up = not trouble
        metrics.STORE_UP.set(self._up)
        status = HealthCheckResponse.SERVING if self._up else HealthCheckResponse.NOT_SERVING
        for service in self._services:
            await self.servicer.set(service, status)
        if trouble:
            await self._database.refresh()

    async def _trouble(self) -> str:
        database = self._database
        keys = [f"{tag}probe" for tag in database.tag_on_each_primary()]
        try:
            await asyncio.gather(*(database.run(_COULD_WRITE, [key], []) for key in keys))
        except StoreUnavailable as refusal:
            return str(refusal.cause)
        except RedisError as error:
            return str(error) or type(error).__name__
        return ""
