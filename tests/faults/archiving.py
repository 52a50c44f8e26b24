"""Kills in the middle of putting finished games away."""

import time

from kamchatka.server.store.due_queue import Work
from kamchatka.server.store.ids import new_game_id
from kamchatka.server.store.keys import key, tag_of
from tests.server.archive.putting_away import is_put_away
from tests.server.games.records import Record, open_store
from tests.stack.process import wait_until

_GAMES_AT_ONCE = 6
# About as long as a server takes to put two of them away.
_LATEST_KILL_SECONDS = 0.03


class FinishedGames:
    def __init__(self, redis, chance):
        self._redis, self._chance = redis, chance
        self._dumps = {}
        # All are copies of one game, whose stream had these entries.
        self.game_ids, self.entries = [], []
        # The kills that came after one game of a batch was put away, and before all were.
        self.interrupted = 0

    async def prepare(self):
        """Before any clock has stepped, since the game is a lobby for a moment and could expire."""
        moves = Record("p", "p", "p", round_limit=4).start().play_out().moves
        async with open_store(self._redis.url) as store:
            game_id = await store.add(moves)
            self.entries = await store.log.read(game_id, 1, len(moves))
            for kind in ("log", "listing"):
                self._dumps[kind] = await store.database.call("DUMP", key(kind, game_id))

    def kill_while_archiving(self, parts):
        game_ids = [new_game_id() for _ in range(_GAMES_AT_ONCE)]
        self.game_ids += game_ids
        with self._redis.client() as client:
            for game_id in game_ids:
                for kind, dump in self._dumps.items():
                    client.restore(key(kind, game_id), 0, dump)
            for game_id in game_ids:
                client.zadd(tag_of(game_id) + Work.ARCHIVE.value, {game_id: 1})

            def done():
                return sum(is_put_away(client, game_id) for game_id in game_ids)

            wait_until(done, "archiving to begin")
            time.sleep(self._chance.uniform(0, _LATEST_KILL_SECONDS))
            self.interrupted += done() < len(game_ids)
        for part in parts:
            part.kill()
        for part in parts:
            part.start()
