"""Puts finished games away, and finds those that nobody has listed for it."""

import asyncio
import logging
import time
from typing import Any

from redis.exceptions import NoPermissionError, RedisError

from kamchatka.server import metrics
from kamchatka.server.store.archive.block import MOVES_IN_BLOCK, pack
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.due_queue import ARCHIVE_AFTER_MS, DueQueue, Lease, Work
from kamchatka.server.store.entry import stored_entry
from kamchatka.server.store.heartbeat import Heartbeat
from kamchatka.server.store.keys import PREFIX
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1.game_pb2 import PHASE_FINISHED

_READ_AT_ONCE = 256
_SWEEP_EVERY_SECONDS = 3600
_SWEEP_REST_SECONDS = 0.02
# A sweep spreads what it finds over time, so that a game that has just ended never waits for it.
_SWEPT_MS_A_GAME = 30
_SWEPT_MS_A_MOVE = 0.2

logger = logging.getLogger(__name__)


class Archiving:
    def __init__(
        self,
        database: Database,
        log: GameLog,
        player_index: PlayerIndex,
        due_queue: DueQueue,
        heartbeat: Heartbeat,
    ) -> None:
        self._database = database
        self._log = log
        self._player_index = player_index
        self._due_queue = due_queue
        self._heartbeat = heartbeat
        self._one_at_a_time = asyncio.Lock()

    async def attend(self, lease: Lease) -> int:
        """Answers with when to try again, or 0."""
        async with self._one_at_a_time:
            done = await self.put_away(lease.game_id)
        return 0 if done else self._heartbeat.now_ms() + ARCHIVE_AFTER_MS

    async def put_away(self, game_id: str) -> bool:
        """False if the log changed meanwhile. It folds nothing, and leaves the cache alone."""
        archived = self._log.archived
        if not await self._moves_if_finished(game_id) or await archived.is_all_packed(game_id):
            return True
        blocks: list[bytes] = []
        version, head_id = 0, b""
        while items := await self._next_block(game_id, version, head_id):
            began = time.monotonic()
            blocks.append(await asyncio.to_thread(pack, game_id, version + 1, items))
            version += len(items)
            head_id, _ = stored_entry(game_id, version, items[-1])
            # Moves come first, so this takes half of the time at most.
            await asyncio.sleep(min(time.monotonic() - began, 0.1))
            if len(items) < MOVES_IN_BLOCK:
                break
        if items is None:
            return False
        if not version:
            return True
        if done := await archived.put_away(game_id, version, head_id, blocks):
            metrics.ARCHIVED.inc()
        return done

    async def sweep_hourly(self) -> None:
        wait_seconds = ARCHIVE_AFTER_MS / 1000
        while True:
            await asyncio.sleep(wait_seconds)
            wait_seconds = _SWEEP_EVERY_SECONDS
            try:
                await self.sweep()
            except NoPermissionError:
                logger.warning("Older games are not archived: the Redis user may not run SCAN")
            except (StoreUnavailable, RedisError):
                wait_seconds = ARCHIVE_AFTER_MS / 1000
            except Exception:
                logger.exception("The search for finished games to archive has failed")

    async def sweep(self) -> None:
        """Lists the finished games of release 1 and of older backups, which are still streams."""
        due_ms, found = 0.0, 0
        async for names in self._database.scan_pages(f"{PREFIX}*}}:log:*", "stream", 200):
            game_ids = [name.rpartition(":")[2] for name in names]
            lengths = await asyncio.gather(*map(self._moves_if_finished, game_ids))
            due_ms, times = max(due_ms, self._heartbeat.now_ms()), {}
            for game_id, moves in zip(game_ids, lengths, strict=True):
                if moves:
                    times[game_id] = int(due_ms)
                    due_ms += _SWEPT_MS_A_GAME + moves * _SWEPT_MS_A_MOVE
            found += await self._due_queue.add(Work.ARCHIVE, times)
            await asyncio.sleep(_SWEEP_REST_SECONDS)
        if found:
            logger.info("Finished games that are now to be archived: %d", found)

    async def _moves_if_finished(self, game_id: str) -> int:
        listing = await self._player_index.read(game_id)
        return listing.summary.version if listing and listing.summary.phase == PHASE_FINISHED else 0

    async def _next_block(self, game_id: str, version: int, head_id: bytes) -> list[Any] | None:
        """The entries after that one. None if the log has lost one that was read, in a failover."""
        items: list[Any] = []
        while len(items) < MOVES_IN_BLOCK:
            if version:
                page = await self._log.read_stored(game_id, version, _READ_AT_ONCE + 1)
                if not page or stored_entry(game_id, version, page.pop(0))[0] != head_id:
                    return None
            else:
                page = await self._log.read_stored(game_id, 1, _READ_AT_ONCE)
            items += page
            if len(page) < _READ_AT_ONCE:
                break
            version += len(page)
            head_id, _ = stored_entry(game_id, version, page[-1])
        return items
