"""Plays the built-in bots and the stand-ins, in worker processes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from kamchatka.boards import BUILT_IN
from kamchatka.referee import BotFault
from kamchatka.rules import Board, bot_seats
from kamchatka.server import metrics
from kamchatka.server.scheduler.bot_run import QUICK, THINKING, Job, Pace, Run, play_run
from kamchatka.server.scheduler.worker import NICENESS, Worker, WorkerDied
from kamchatka.server.settings import Settings
from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.snapshot import Snapshot

_STAND_IN_LEVEL = "normal"
# A game of bots alone lets those with a person in them go ahead for this long.
_COURTESY_SECONDS = 10.0
_LONG_QUEUE = 256

Guard = Callable[[str, Awaitable[None]], Awaitable[object]]

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Lane:
    """Games that wait for workers. Master has its own, so that no quick bot waits for it."""

    pace: Pace
    niceness: int
    # Times `bot_seconds`. A worker that gives way to all others takes longer by the clock.
    patience: int
    queue: asyncio.PriorityQueue[tuple[float, str]] = field(default_factory=asyncio.PriorityQueue)
    queued: set[str] = field(default_factory=set)


class BotTurns:
    def __init__(self, cache: GameCache, appender: Appender, settings: Settings) -> None:
        self._cache = cache
        self._appender = appender
        self._settings = settings
        self._quick, self._masters = _Lane(QUICK, NICENESS, 1), _Lane(THINKING, 3 * NICENESS, 6)
        # The games, each as far as it has advanced, from which a run is being worked out.
        self._thinking: set[tuple[str, int]] = set()

    @property
    def has_room(self) -> bool:
        return len(self._quick.queued) < _LONG_QUEUE

    def wake(self, head: Snapshot) -> None:
        lane = self._lane_of(head)
        if head.game_id not in lane.queued and _place(head) not in self._thinking:
            lane.queued.add(head.game_id)
            delay = 0 if head.state.players else _COURTESY_SECONDS
            lane.queue.put_nowait((time.monotonic() + delay, head.game_id))

    async def run(self, guarded: Guard) -> None:
        """`guarded` runs one game's work, and keeps its failure from the others."""
        async with asyncio.TaskGroup() as tasks:
            for lane in (self._quick, self._masters):
                tasks.create_task(self._serve(lane, guarded))

    def _lane_of(self, head: Snapshot) -> _Lane:
        levels = [head.state.seat(seat).bot for seat in bot_seats(head.state)[:1]]
        return self._masters if levels == ["master"] else self._quick

    async def _serve(self, lane: _Lane, guarded: Guard) -> None:
        # A stack, so that no more processes are started than are needed at once.
        idle = [Worker(lane.niceness) for _ in range(self._settings.bot_workers)]
        workers = tuple(idle)

        async def work() -> None:
            while True:
                _, game_id = await lane.queue.get()
                lane.queued.remove(game_id)
                worker = idle.pop()
                await guarded(game_id, self._play(lane, worker, game_id))
                idle.append(worker)

        try:
            await asyncio.gather(*(work() for _ in workers))
        finally:
            await asyncio.gather(*(worker.stop() for worker in workers))

    async def _play(self, lane: _Lane, worker: Worker, game_id: str) -> None:
        head = await self._cache.at_least(game_id, 1)
        if not bot_seats(head.state) or _place(head) in self._thinking:
            return
        if self._lane_of(head) is not lane:
            self.wake(head)
            return
        self._thinking.add(_place(head))
        try:
            run = await self._think(worker, head, lane)
            await self._appender.offer_run(head, run.moves)
        finally:
            self._thinking.remove(_place(head))

    async def _think(self, worker: Worker, head: Snapshot, lane: _Lane) -> Run:
        game = head.game.copy()
        state, seat = game.state, bot_seats(head.state)[0]
        if state.board.id in BUILT_IN:
            state.board = Board(state.board.id)
        level = state.seat(seat).bot or _STAND_IN_LEVEL
        bot = self._settings.bot_classes.get(level, level)
        job = Job(game, seat, bot, lane.patience * self._settings.bot_seconds, lane.pace)
        try:
            run = await worker.run(play_run, job)
        except WorkerDied:
            job.fault = BotFault("crashed", "brought its worker process down")
            run = await worker.run(play_run, job)
        if run.fault:
            metrics.BOT_FAULTS.labels(run.fault.kind).inc()
            logger.warning(
                "The server moved for the bot in seat %d of game %s (%s): it %s",
                seat,
                head.game_id,
                run.fault.kind,
                run.fault.cause,
            )
        return run


def _place(head: Snapshot) -> tuple[str, int]:
    """Side moves leave it as it is, so that they cannot make a bot think twice."""
    return head.game_id, head.state.counted_moves
