"""What the server does when a time comes: time-outs, abandoned games and stale lobbies."""

from kamchatka.server.store.appender import Appender
from kamchatka.server.store.cache import GameCache
from kamchatka.server.store.chat import chat_keys
from kamchatka.server.store.due_queue import Lease
from kamchatka.server.store.heartbeat import Beat, Heartbeat
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.snapshot import Snapshot

_HOUR_MS = 3600_000


class Clocks:
    def __init__(
        self, log: GameLog, cache: GameCache, appender: Appender, heartbeat: Heartbeat
    ) -> None:
        self._log = log
        self._cache = cache
        self._appender = appender
        self._heartbeat = heartbeat

    async def attend(self, lease: Lease) -> int:
        """Acts if the game's time has come. Answers with its next due time, or 0."""
        # The time of the last beat and not the present: only until then are all outages known.
        beat = self._heartbeat.last
        head = await self._extended(lease.game_id, beat)
        due, expiry_ms = head.timer.due, self._appender.expiry_ms(head)
        importing = head.imported and not head.finished
        if importing and beat.seconds_down(beat.time_ms - _HOUR_MS, beat.time_ms) > 1800:
            # Its day may have passed in a step of the clock, while it is still being written.
            return beat.time_ms + _HOUR_MS
        if importing or 0 < expiry_ms <= beat.time_ms:
            await self._log.delete(head.game_id, head.entry_id, chat_keys(head.game_id))
            return 0
        if due and due[0] <= beat.time_ms:
            move = head.game.decide_table("", due[1], self._appender.now_ms(head))
            await self._appender.offer(head, [move])
        return self._appender.clock_ms(head)

    async def make_up_for_outage(self, game_id: str) -> None:
        await self._extended(game_id, self._heartbeat.last)

    async def _extended(self, game_id: str, beat: Beat) -> Snapshot:
        """The game, once its deadline has been given what the outages took from it."""
        while True:
            head = await self._cache.current(game_id)
            if not (extension := self._appender.extension(head, beat)):
                return head
            if await self._appender.offer(head, [extension]):
                return await self._cache.current(game_id)
