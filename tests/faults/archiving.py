"""Kills in the middle of putting finished games away."""

import asyncio
import time

from tests.server.archive.putting_away import hasten, is_put_away
from tests.server.games.records import Record, open_store
from tests.stack.process import wait_until

_GAMES_AT_ONCE = 6
# About as long as a server takes to put two of them away.
_LATEST_KILL_SECONDS = 0.03


class FinishedGames:
    def __init__(self, redis, chance):
        self._redis, self._chance = redis, chance
        self._moves = Record("p", "p", "p", round_limit=4).start().play_out().moves
        # Each game's entries, as they were in its stream.
        self.entries = {}
        # The kills that came after one game of a batch was put away, and before all were.
        self.interrupted = 0

    async def kill_while_archiving(self, parts):
        game_ids = []
        async with open_store(self._redis.url) as store:
            for _ in range(_GAMES_AT_ONCE):
                game_ids.append(game_id := await store.add(self._moves))
                self.entries[game_id] = await store.log.read(game_id, 1, len(self._moves))
        await asyncio.to_thread(self._strike, parts, game_ids)

    def _strike(self, parts, game_ids):
        with self._redis.client() as client:

            def done():
                return sum(is_put_away(client, game_id) for game_id in game_ids)

            wait_until(lambda: done() or hasten(client, *game_ids), "archiving to begin")
            time.sleep(self._chance.uniform(0, _LATEST_KILL_SECONDS))
            self.interrupted += done() < len(game_ids)
        for part in parts:
            part.kill()
        for part in parts:
            part.start()
