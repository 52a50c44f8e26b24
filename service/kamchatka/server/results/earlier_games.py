"""Finds the finished games that have no result, as those that release 1 ended have not."""

import asyncio
import logging
import time
from collections.abc import Callable

from google.protobuf.message import DecodeError
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from kamchatka.rules import Refusal
from kamchatka.rules.modes.places import places
from kamchatka.server.results.keys import COUNTED
from kamchatka.server.results.tally import marked
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import PREFIX, key
from kamchatka.server.store.log import GameLog
from kamchatka.server.store.outbox import Outbox, result_of
from kamchatka.server.store.snapshot import Snapshot
from kamchatka.storage.v1.log_pb2 import Listing

_FIRST_WAIT_SECONDS = 1
_RETRY_SECONDS = 10
_EVERY_SECONDS = 3600
_REST_SECONDS = 0.02
_READ_AT_ONCE = 128

_SET_IF_SAME = Script("""
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2]) end
""")

logger = logging.getLogger(__name__)


class EarlierGames:
    def __init__(self, database: Database, log: GameLog, on_result: Callable[[], None]) -> None:
        self._database = database
        self._log = log
        self._outbox = Outbox(database)
        self._on_result = on_result

    async def sweep_hourly(self) -> None:
        wait_seconds = _FIRST_WAIT_SECONDS
        while True:
            await asyncio.sleep(wait_seconds)
            wait_seconds = _EVERY_SECONDS
            try:
                await self.sweep()
            except NoPermissionError:
                logger.warning("Older games have no results: the Redis user may not run SCAN")
            except (StoreUnavailable, RedisError):
                wait_seconds = _RETRY_SECONDS
            except Exception:
                logger.exception("The search for games without a result has failed")

    async def sweep(self) -> None:
        async for names in self._database.scan_pages(f"{PREFIX}*}}:listing:*", "string", 500):
            game_ids = [name.rpartition(":")[2] for name in names]
            for game_id in set(game_ids) - await marked(self._database, COUNTED, game_ids):
                try:
                    await self._take_in(game_id)
                except StoreUnavailable:
                    raise
                except (Refusal, DecodeError, ResponseError) as error:
                    logger.warning("Game %s gets no result: %s", game_id, error)
            await asyncio.sleep(_REST_SECONDS)

    async def _take_in(self, game_id: str) -> None:
        """It also gives the game's listing its places, if that has none."""
        stored = await self._database.call("GET", key("listing", game_id))
        listing = Listing.FromString(stored or b"")
        summary = listing.summary
        has_result = not summary.imported and any(seat.player_id for seat in summary.seats)
        has_places = any(seat.place for seat in summary.seats)
        if not summary.winners or (has_places and not has_result):
            return
        ended = await self._at_the_end(game_id)
        if not ended.finished:
            return
        if not has_places:
            for seat, place in zip(summary.seats, places(ended.state), strict=True):
                seat.place = place
            arguments = stored, listing.SerializeToString()
            await self._database.run(_SET_IF_SAME, [key("listing", game_id)], arguments)
        if result := result_of(ended):
            await self._outbox.add(result)
            self._on_result()

    async def _at_the_end(self, game_id: str) -> Snapshot:
        """Folded outside the cache, from which old games would push those in play."""
        game = Snapshot(game_id)
        while not game.finished:
            began = time.thread_time()
            if not (entries := await self._log.read(game_id, game.version + 1, _READ_AT_ONCE)):
                break
            for entry in entries:
                if not game.finished:
                    game.fold(entry)
            # Moves come first, so this takes half of the time at most.
            await asyncio.sleep(min(time.thread_time() - began, 0.1))
        return game
