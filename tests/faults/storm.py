"""Games through two servers and two gateways, while every part and link fails in turn."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial

from kamchatka.server.store.database import Database
from tests.faults.broken_server import add_broken_server
from tests.faults.checker import findings, read_log
from tests.faults.link import Link
from tests.faults.routes import GrpcRoute, RestRoute
from tests.faults.table import Table


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    # Each game's testimony, and its log.
    games: list = field(default_factory=list)

    @property
    def acknowledged(self):
        return sum(len(dict(testimony.acknowledged)) for testimony, _ in self.games)

    @property
    def findings(self):
        return [finding for game in self.games for finding in findings(*game)]

    def __str__(self):
        logged = sum(len(entries) for _, entries in self.games)
        return (
            f"{self.faults.total()} faults {dict(self.faults)}, {len(self.games)} games, "
            f"{self.acknowledged} acknowledged moves, {logged} in the logs"
        )


class Storm:
    """`broken` names a flaw from broken_server.py that both servers are to have.

    Such a flaw is in the store, so that run does without gateways.
    """

    def __init__(self, stack, seed, tables, rounds, longest_pause=1.0, broken=None):
        self._stack, self._chance = stack, random.Random(seed)
        self._at_once, self._rounds = tables, rounds
        self._longest_pause, self._broken = longest_pause, broken
        self._tables, self._routes, self._faults = [], [], []
        self._report = Report()

    async def run(self, faults, moves):
        """At least that many faults, spread over at least that many acknowledged moves."""
        async with AsyncExitStack() as cleanup:
            await self._build(cleanup)
            async with asyncio.TaskGroup() as tasks:
                trouble = tasks.create_task(self._make_trouble(faults, moves))
                for _ in range(self._at_once):
                    tasks.create_task(self._play_during(trouble))
            database = await Database.connect(self._stack.redis.url)
            cleanup.push_async_callback(database.close)
            for table in self._tables:
                log = await read_log(database, table.testimony.game_id)
                self._report.games.append((table.testimony, log))
        return self._report

    async def _build(self, cleanup):
        async def link_to(part, name):
            link = await Link(part.port).start()
            cleanup.callback(link.close)
            self._faults.append((f"drop {name}", link.drop_replies))
            return link.address

        stack, nodes, servers, gateways = self._stack, self._stack.redis.nodes, [], []
        for _ in range(2):
            # A cluster tells its clients where its nodes are, so they would go round a link.
            url = stack.redis.url if nodes[1:] else f"redis://{await link_to(nodes[0], 'redis')}"
            server = await asyncio.to_thread(self._add_server, "--redis-url", url)
            servers.append((server, await link_to(server, "server")))
        for server, address in [] if self._broken else servers:
            gateway = await asyncio.to_thread(stack.add_gateway, server, "--server", address)
            gateways.append((gateway, await link_to(gateway, "gateway")))
        self._routes += [GrpcRoute(address) for _, address in servers]
        self._routes += [RestRoute(address) for _, address in gateways]
        for route in self._routes:
            cleanup.push_async_callback(route.close)
        parts = [("redis", node) for node in (nodes * 2)[: max(2, len(nodes))]]
        parts += [("server", part) for part, _ in servers]
        parts += [("gateway", part) for part, _ in gateways]
        for name, part in parts:
            self._faults.append((f"kill {name}", partial(asyncio.to_thread, part.restart)))
            self._faults.append((f"pause {name}", partial(self._pause, part)))

    def _add_server(self, *flags):
        if self._broken:
            return add_broken_server(self._stack, self._broken, "--no-rate-limits", *flags)
        return self._stack.add_server("--no-rate-limits", *flags)

    async def _pause(self, part):
        part.pause()
        try:
            await asyncio.sleep(self._chance.uniform(0.1, self._longest_pause))
        finally:
            part.resume()

    async def _make_trouble(self, faults, moves):
        every_one_in_turn = itertools.chain.from_iterable(
            self._chance.sample(self._faults, len(self._faults)) for _ in itertools.count()
        )
        for number, (name, strike) in enumerate(itertools.islice(every_one_in_turn, faults), 1):
            await self._until_acknowledged(
                max(moves * number // (faults + 1), self._acknowledged() + 4 * self._at_once)
            )
            await strike()
            self._report.faults[name] += 1
        await self._until_acknowledged(moves)

    async def _until_acknowledged(self, moves):
        async with asyncio.timeout(240):
            while self._acknowledged() < moves:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    def _acknowledged(self):
        return sum(table.moves_made for table in self._tables)

    async def _play_during(self, trouble):
        while not trouble.done():
            table = Table(self._routes, random.Random(self._chance.random()), self._rounds)
            self._tables.append(table)
            await table.play()
