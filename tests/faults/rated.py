"""Rated games among the same few players, and kills in the middle of counting them."""

import asyncio

from kamchatka.server.store.keys import OUTBOX, TAGS
from tests.faults.table import Table, is_over, new_request_id

PLAYERS = 4
_GAMES_AT_ONCE = 6
# About as long as a server takes to count them.
_LATEST_KILL_SECONDS = 0.03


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
    def __init__(self, redis, chance, new_table):
        self._redis, self._chance, self._new_table = redis, chance, new_table
        # The kills that left a result in the outbox.
        self.interrupted = 0

    async def kill_while_counting(self, parts):
        tables = [self._new_table() for _ in range(_GAMES_AT_ONCE)]
        await asyncio.gather(*(table.sit_down() for table in tables))
        endings = [asyncio.create_task(table.resign()) for table in tables]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.sleep(self._chance.choice([0, self._chance.uniform(0, _LATEST_KILL_SECONDS)]))
        await asyncio.to_thread(self._kill, parts)
        await asyncio.gather(*endings)

    def _kill(self, parts):
        for part in parts:
            part.kill()
        if all(node.running for node in self._redis.nodes):
            with self._redis.client() as client:
                self.interrupted += any(client.exists(tag + OUTBOX) for tag in TAGS)
        for part in parts:
            part.start()
