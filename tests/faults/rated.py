"""Rated games among the same few players, and kills in the middle of counting them."""

import asyncio
import time

from kamchatka.server.store.keys import OUTBOX, tag_of
from tests.faults.table import Table, is_over, new_request_id

PLAYERS = 4
_GAMES_AT_ONCE = 6
_WATCH_SECONDS = 3


class RatedTable(Table):
    """`club` has the token of each player by its id. The first table fills it."""

    def __init__(self, routes, chance, rounds, failovers, club):
        super().__init__(routes, chance, rounds, failovers)
        self._club = club

    async def _sit_down(self):
        while len(self._club) < PLAYERS:
            created = await self._call("CreatePlayer", 0, name="Member")
            self._club[created.player.id] = created.token
        self._tokens = dict(enumerate(self._chance.sample(list(self._club.values()), 2), 1))
        table = {"rated": True, "rules": self._rules | {"turn_seconds": 3600}}
        table["seats"] = [{"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}]
        created = await self._call("CreateGame", 1, **table, request_id=new_request_id())
        game_id = self.testimony.game_id = created.game.id
        joined = await self._call("JoinGame", 2, game_id=game_id, request_id=new_request_id())
        self._tokens = {seat.number: self._club[seat.player_id] for seat in joined.game.seats[:2]}

    async def sit_down(self):
        async with self._failovers.held_off():
            await self._sit_down()

    async def resign(self):
        self.ended = is_over(await self._move(1, {"resign": {}}, new_request_id()))


class Endings:
    def __init__(self, redis, new_table):
        self._redis, self._new_table = redis, new_table
        # The kills that were set off by a result in the outbox.
        self.interrupted = 0

    async def kill_while_counting(self, parts):
        tables = [self._new_table() for _ in range(_GAMES_AT_ONCE)]
        await asyncio.gather(*(table.sit_down() for table in tables))
        outboxes = {tag_of(table.testimony.game_id) + OUTBOX for table in tables}
        with await asyncio.to_thread(self._redis.client) as client:
            kill = asyncio.to_thread(self._kill, parts, client, outboxes)
            await asyncio.gather(kill, *(table.resign() for table in tables))

    def _kill(self, parts, client, outboxes):
        """As soon as a result is seen waiting. A busy machine may let them all slip by."""
        give_up = time.monotonic() + _WATCH_SECONDS
        while not (seen := any(map(client.exists, outboxes))) and time.monotonic() < give_up:
            time.sleep(0.001)
        self.interrupted += seen
        # Stopped first, or one would count on while the other's death is awaited.
        for act in ("pause", "kill", "start"):
            for part in parts:
                getattr(part, act)()
