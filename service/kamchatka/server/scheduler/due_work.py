"""Writes the heartbeat and runs due work, once a second."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from kamchatka.rules import Refusal, bot_seats
from kamchatka.server.scheduler.archiving import Archiving
from kamchatka.server.scheduler.bot_turns import BotTurns
from kamchatka.server.scheduler.clocks import Clocks
from kamchatka.server.scheduler.notices import Notices
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.database import StoreUnavailable
from kamchatka.server.store.due_queue import DueQueue, Lease, Work
from kamchatka.server.store.heartbeat import BEAT_SECONDS, Heartbeat
from kamchatka.server.store.keys import TAGS

T = TypeVar("T")

_FIRST_BACKOFF_MS = 5_000
_LONGEST_BACKOFF_MS = 3_600_000
# By this long after an outage, every clock has been extended.
_AFTERMATH_MS = 60_000
# With this much in hand, no more of that kind is leased.
_MOST_IN_HAND = dict.fromkeys(Work, 512) | {Work.ARCHIVE: 8}

logger = logging.getLogger(__name__)


class DueWork:
    def __init__(
        self,
        due_queue: DueQueue,
        heartbeat: Heartbeat,
        cache: GameCache,
        clocks: Clocks,
        bots: BotTurns,
        notices: Notices,
        archiving: Archiving | None,
    ) -> None:
        self._due_queue = due_queue
        self._heartbeat = heartbeat
        self._cache = cache
        self._clocks = clocks
        self._bots = bots
        self._notices = notices
        self._attend = {
            Work.CLOCK: clocks.attend,
            Work.BOTS: self._wake_bots,
            Work.NOTICES: self._notify,
        }
        self._archiving = archiving
        if archiving:
            self._attend[Work.ARCHIVE] = archiving.attend
        self._in_hand: Counter[Work] = Counter()
        # For each game, or notice, whose work keeps failing: how often, and until when it rests.
        self._failing: dict[str, tuple[int, int]] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._bots.run(self._guarded))
            if self._archiving:
                tasks.create_task(self._archiving.sweep_hourly())
            while True:
                try:
                    await self._lease(tasks)
                except StoreUnavailable:
                    pass
                except Exception:
                    logger.exception("Due work could not be leased")
                await asyncio.sleep(BEAT_SECONDS)

    async def _lease(self, tasks: asyncio.TaskGroup) -> None:
        beat = await self._heartbeat.beat()
        if self._heartbeat.outage_ended:
            self._heartbeat.outage_ended = False
            start, end = max(beat.outages, key=lambda outage: outage[1])
            logger.info("The service was down for %d s; clocks are extended", (end - start) / 1000)
            tasks.create_task(self._make_up_for_outage())
        wanted = {work for work in self._attend if self._in_hand[work] < _MOST_IN_HAND[work]}
        if not self._bots.has_room:
            wanted.discard(Work.BOTS)
        for lease in await self._due_queue.take(beat.time_ms, wanted):
            self._in_hand[lease.work] += 1
            tasks.create_task(self._work_off(lease))

    async def _work_off(self, lease: Lease) -> None:
        try:
            _, due_ms = self._failing.get(lease.member, (0, 0))
            if due_ms <= self._heartbeat.now_ms():
                next_ms = await self._guarded(lease.member, self._attend[lease.work](lease))
                if next_ms is None:
                    return
                due_ms = next_ms
            if due_ms != lease.until_ms:
                await self._guarded(lease.member, self._due_queue.release(lease, due_ms))
        finally:
            self._in_hand[lease.work] -= 1

    async def _notify(self, lease: Lease) -> int:
        beat = self._heartbeat.last
        if beat.seconds_down(beat.time_ms - _AFTERMATH_MS, beat.time_ms):
            # Or it might warn of a deadline that is about to be extended.
            await self._clocks.make_up_for_outage(lease.game_id)
        return await self._notices.send(lease)

    async def _wake_bots(self, lease: Lease) -> int:
        head = await self._cache.current(lease.game_id)
        if not bot_seats(head.state):
            return 0
        self._bots.wake(head)
        return lease.until_ms

    async def _make_up_for_outage(self) -> None:
        """Shows players their new deadlines now. A game that this misses gets its own when due."""
        with suppress(StoreUnavailable):
            for tag in TAGS:
                for game_id in await self._due_queue.clocks(tag):
                    await self._guarded(game_id, self._clocks.make_up_for_outage(game_id))

    async def _guarded(self, member: str, work: Awaitable[T]) -> T | int | None:
        """The work's result; 0 if the game is gone; None if it failed and is to be tried again."""
        try:
            return await work
        except StoreUnavailable:
            return None
        except Exception as error:
            if isinstance(error, Refusal) and error.reason == "GAME_NOT_FOUND":
                self._failing.pop(member, None)
                return 0
            self._back_off(member, error)
            return None

    def _back_off(self, member: str, error: Exception) -> None:
        now = self._heartbeat.now_ms()
        forgiven = now - _LONGEST_BACKOFF_MS
        self._failing = {other: f for other, f in self._failing.items() if f[1] > forgiven}
        failures, _ = self._failing.get(member, (0, 0))
        wait_ms = min(_FIRST_BACKOFF_MS << failures, _LONGEST_BACKOFF_MS)
        self._failing[member] = (failures + 1, now + wait_ms)
        logger.error(
            "Work on game %s is left alone for %d s: %s",
            *(member, wait_ms / 1000, error),
            exc_info=None if isinstance(error, Refusal) else error,
        )
