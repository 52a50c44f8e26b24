"""Has Redis write its files anew, since they hold all that it was ever told."""

import asyncio
import logging
from dataclasses import dataclass

from redis.exceptions import RedisError, ResponseError

from kamchatka.server.store.database import Database
from kamchatka.server.store.health import node_info, node_setting
from kamchatka.server.store.pipe import Pipe

_LOOK_EVERY_SECONDS = 0.1
_BUSY = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _File:
    command: str
    # The field of INFO that says how the last writing ended.
    status: str


_APPEND_ONLY = _File("BGREWRITEAOF", "aof_last_bgrewrite_status")
_SNAPSHOT = _File("BGSAVE", "rdb_last_bgsave_status")


async def rewrite_files(database: Database) -> None:
    for node in database.primaries():
        info = await node_info(node)
        if info.get("aof_enabled") == "1":
            await _rewrite(node, _APPEND_ONLY)
        # A Redis that makes no snapshots by itself may have been asked for one.
        if await node_setting(node, "save") != "" or info.get("rdb_saves", "0") != "0":
            await _rewrite(node, _SNAPSHOT)


async def _rewrite(node: Pipe, file: _File) -> None:
    while True:
        # One that is under way began with the data as it was then.
        before = await _idle(node)
        try:
            await node.send((file.command,))
            break
        except ResponseError as error:
            if "in progress" in str(error) or "is active" in str(error):
                continue
            if "permission" not in str(error) and "unknown command" not in str(error):
                raise
            logger.warning(
                "Redis's files keep an erased name until it rewrites them: %s is not allowed",
                file.command,
            )
            return
    after = await _idle(node)
    if after.get(file.status) != "ok" or after.get("run_id") != before.get("run_id"):
        raise RedisError(f"{file.command} did not finish")


async def _idle(node: Pipe) -> dict[str, str]:
    while True:
        info = await node_info(node)
        if all(info.get(field, "0") == "0" for field in _BUSY):
            return info
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
