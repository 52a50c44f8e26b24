"""Games through two servers and two gateways, while every part and link fails in turn."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import partial

import psutil

from kamchatka.hosting import append_only_file
from kamchatka.hosting.embedded_redis import NEVER_TRIM
from kamchatka.server.store.database import Database
from tests.faults.archiving import FinishedGames
from tests.faults.broken_server import add_broken_server, harmed_requests
from tests.faults.checker import findings, findings_on_archive, read_log
from tests.faults.failovers import Failovers
from tests.faults.fake_clock import FakeClock
from tests.faults.link import Link
from tests.faults.rated import Endings, RatedTable
from tests.faults.results_checker import Counted, findings_on_results, read_counted
from tests.faults.routes import GrpcRoute, RestRoute
from tests.faults.table import Table
from tests.faults.torn_tails import TORN_TAILS, append_to_newest_file
from tests.server.archive.putting_away import wait_until_put_away
from tests.stack.redis import RedisUnderSentinel

# Longer than anything waits for an answer: a caller, a server, a lease.
_FREEZE_SECONDS = 6
_STEPS_SECONDS = (10, 120, 2 * 3600, 30 * 24 * 3600)
_FIRINGS = 3


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    # Each game's testimony, and its log.
    games: list = field(default_factory=list)
    # The requests on which a planted flaw has fired.
    harmed: set = field(default_factory=set)
    # For each game that a kill met while it was put away: its id, and its log before and after.
    archived: list = field(default_factory=list)
    kills_amid_archiving: int = 0
    counted: Counted | None = None
    kills_amid_counting: int = 0

    @property
    def acknowledged(self):
        return sum(len(dict(testimony.acknowledged)) for testimony, _ in self.games)

    @property
    def rated_games(self):
        return sum(result.rated for result in self.counted.results) if self.counted else 0

    @property
    def findings(self):
        return [
            *(finding for game in self.games for finding in findings(*game)),
            *(finding for game in self.archived for finding in findings_on_archive(*game)),
            *(findings_on_results(self.games, self.counted) if self.counted else ()),
        ]

    @property
    def lost_in_failovers(self):
        return sum(
            len(dict(testimony.acknowledged).keys() - {entry.request_id for entry in entries})
            for testimony, entries in self.games
        )

    def __str__(self):
        logged = sum(len(entries) for _, entries in self.games)
        return (
            f"{self.faults.total()} faults {dict(self.faults)}, {len(self.games)} games, "
            f"{self.acknowledged} acknowledged moves, {logged} in the logs, "
            f"{self.lost_in_failovers} lost in failovers, "
            f"{self.kills_amid_archiving} kills amid archiving, "
            f"{self.rated_games} rated games, {self.kills_amid_counting} kills amid counting"
        )


class Storm:
    """`broken` names a flaw from broken_server.py that both servers are to have.

    Such a flaw is in the store, so that run does without gateways. A `fierce` storm adds steps of
    the clocks, torn tails, silent links and long freezes. Under Sentinel, Redis fails over.
    """

    def __init__(self, stack, seed, tables, rounds, longest_pause=1.0, broken=None, fierce=False):
        self._stack, self._chance = stack, random.Random(seed)
        self._at_once, self._rounds = tables, rounds
        self._longest_pause, self._broken, self._fierce = longest_pause, broken, fierce
        self._tables, self._routes, self._faults, self._servers = [], [], [], []
        self._failovers = Failovers()
        self._finished = FinishedGames(stack.redis, random.Random(seed))
        self._club = {}
        self._endings = Endings(stack.redis, partial(self._table, rated=True))
        self._report = Report()

    async def run(self, faults, moves):
        """That many faults, or one of each, over at least that many acknowledged moves."""
        async with AsyncExitStack() as cleanup:
            await self._build(cleanup)
            async with asyncio.TaskGroup() as tasks:
                trouble = tasks.create_task(self._make_trouble(faults, moves))
                for _ in range(self._at_once):
                    tasks.create_task(self._play_during(trouble))
            database = await Database.connect(self._stack.redis.url)
            cleanup.push_async_callback(database.close)
            if not self._broken:
                await self._see_all_put_away(database)
                self._report.counted = await read_counted(database)
                self._report.kills_amid_counting = self._endings.interrupted
            for table in self._tables:
                log = await read_log(database, table.testimony.game_id)
                self._report.games.append((table.testimony, log))
        return self._report

    async def _see_all_put_away(self, database):
        """So the checker reads archives. A game that is stuck is left for it to find."""
        ended = [table.testimony.game_id for table in self._tables if table.ended]
        with self._stack.redis.client() as client:
            await asyncio.to_thread(wait_until_put_away, client, *ended, *self._finished.game_ids)
        for game_id in self._finished.game_ids:
            log = await read_log(database, game_id)
            self._report.archived.append((game_id, self._finished.entries, log))
        self._report.kills_amid_archiving = self._finished.interrupted

    async def _build(self, cleanup):
        async def link_to(part, name):
            link = await Link(part.port).start()
            cleanup.callback(link.close)
            self._faults.append((f"drop {name}", link.drop_replies))
            if self._fierce and name == "redis":
                self._faults.append(("silence redis", partial(link.go_silent, _FREEZE_SECONDS)))
            return link.address

        stack, nodes, servers, gateways = self._stack, self._stack.redis.nodes, [], []
        await asyncio.to_thread(self._add_faults_of_redis, stack.redis)
        for _ in range(2):
            # A cluster or a Sentinel says where the nodes are, so clients would go round a link.
            url = stack.redis.url if nodes[1:] else f"redis://{await link_to(nodes[0], 'redis')}"
            server = await asyncio.to_thread(self._add_server, "--redis-url", url)
            self._servers.append(server)
            servers.append((server, await link_to(server, "server")))
        for server, address in [] if self._broken else servers:
            gateway = await asyncio.to_thread(stack.add_gateway, server, "--server", address)
            gateways.append((gateway, await link_to(gateway, "gateway")))
            self._add_faults_of_process("gateway", gateway)
        # A failover may lose the very games that these store first.
        if not (self._broken or isinstance(stack.redis, RedisUnderSentinel)):
            await self._finished.prepare()
            for name, parts in (("servers", self._servers), ("redis", nodes)):
                strike = partial(asyncio.to_thread, self._finished.kill_while_archiving, parts)
                self._faults += [(f"kill {name} while archiving", strike)] * (1 + 2 * self._fierce)
                strike = partial(self._endings.kill_while_counting, parts)
                self._faults += [(f"kill {name} while counting", strike)] * (1 + 2 * self._fierce)
        self._routes += [GrpcRoute(address) for _, address in servers]
        self._routes += [RestRoute(address) for _, address in gateways]
        for route in self._routes:
            cleanup.push_async_callback(route.close)

    def _add_faults_of_redis(self, redis):
        if isinstance(redis, RedisUnderSentinel):
            for how in ("kill", "freeze", "depose") * 3:
                strike = partial(self._failovers.bring_about, redis, how)
                self._faults.append((f"failover by {how}", strike))
            self._add_faults_of_process("sentinel", redis.sentinel)
            return
        for node in (redis.nodes * 2)[: max(2, len(redis.nodes))]:
            self._add_faults_of_process("redis", node)
        for node in redis.nodes if self._fierce else []:
            clock = FakeClock(node.folder / "clock")
            node.env |= clock.environment
            node.command += NEVER_TRIM
            node.restart()
            self._add_steps("redis", clock)
            for strike in (self._tear, self._tear, partial(self._tear, clock=clock)):
                name = "tear redis" if strike == self._tear else "tear and step redis"
                self._faults.append((name, partial(asyncio.to_thread, strike, node)))

    def _add_server(self, *flags):
        flags, env = ("--no-rate-limits", *flags), None
        if self._broken:
            return add_broken_server(self._stack, self._broken, *flags)
        if self._fierce:
            clock = FakeClock(self._stack.folder / f"clock-{len(self._servers)}")
            env = clock.environment
            self._add_steps("server", clock)
        server = self._stack.add_server(*flags, env=env)
        self._add_faults_of_process("server", server)
        if self._fierce:
            self._faults.append(("freeze workers", partial(self._freeze_workers, server)))
        return server

    def _add_faults_of_process(self, name, part):
        self._faults.append((f"kill {name}", partial(asyncio.to_thread, part.restart)))
        self._faults.append((f"pause {name}", partial(self._pause, part)))
        if self._fierce:
            self._faults.append((f"freeze {name}", partial(self._pause, part, _FREEZE_SECONDS)))

    def _add_steps(self, name, clock):
        async def step(sign):
            clock.step(sign * self._chance.choice(_STEPS_SECONDS))
            await asyncio.sleep(2)

        self._faults.append((f"step {name} forward", partial(step, 1)))
        self._faults.append((f"step {name} back", partial(step, -1)))

    def _tear(self, node, clock=None):
        """A power cut, after which the machine may wake up in another time."""
        node.kill()
        append_to_newest_file(node.folder, self._chance.choice(list(TORN_TAILS.values())))
        if clock:
            clock.step(self._chance.choice([-1, 1]) * self._chance.choice(_STEPS_SECONDS))
        flaw = append_only_file.flaw_at_end(node.folder)
        assert flaw.is_torn_tail
        append_only_file.cut(flaw)
        node.start()

    async def _pause(self, part, seconds=None):
        part.pause()
        try:
            await asyncio.sleep(seconds or self._chance.uniform(0.1, self._longest_pause))
        finally:
            part.resume()

    async def _freeze_workers(self, server):
        workers = psutil.Process(server.pid).children(recursive=True)
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.suspend()
        try:
            await asyncio.sleep(_FREEZE_SECONDS)
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.resume()

    async def _make_trouble(self, faults, moves):
        faults = faults and max(faults, len(self._faults))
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
        async with asyncio.timeout(240):
            while self._broken and len(self._report.harmed) < _FIRINGS:
                await asyncio.sleep(0.1)
                self._report.harmed = harmed_requests(self._servers)

    async def _until_acknowledged(self, moves):
        async with asyncio.timeout(240):
            while self._acknowledged() < moves:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    def _acknowledged(self):
        return sum(table.moves_made for table in self._tables)

    async def _play_during(self, trouble):
        while not trouble.done():
            await self._table(rated=len(self._tables) % 2 and not self._broken).play()

    def _table(self, rated):
        usual = self._routes, random.Random(self._chance.random()), self._rounds, self._failovers
        self._tables.append(RatedTable(*usual, self._club) if rated else Table(*usual))
        return self._tables[-1]
