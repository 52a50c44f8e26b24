"""Moves a second and their cost. A move counts once each of its watchers has received it."""

import asyncio
import time
from itertools import cycle

import grpc
import uvloop

from tests.benchmarks.callers import GrpcTable, RestTable, StreamingTable
from tests.benchmarks.plan import Measure
from tests.benchmarks.workload import cpu_seconds, open_tables
from tests.server.rpcs import QUICK_TO_RECONNECT, Caller

GAMES = 64
PLAY_RATE = Measure("Play: moves/s", "1.5 times boardgame.io on files")
PLAY_MANY_RATE = Measure("PlayMany: moves/s", "2.2 times boardgame.io on files")
REST_RATE = Measure("REST: moves/s", "above boardgame.io on files")
_REST_PARTS = ("gateway", "server", "Redis")


def over_grpc(serve, length, kind=GrpcTable, call="Play", rate=PLAY_RATE):
    async def measure(tables):
        async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
            return await _measure(serve, [kind(channel, table) for table in tables], length)

    return _rounds(serve, measure, call, rate, ("server", "Redis"))


def over_grpc_streams(serve, length):
    return over_grpc(serve, length, StreamingTable, "PlayMany", PLAY_MANY_RATE)


def over_rest(serve, length):
    async def measure(tables):
        return await _measure(serve, [RestTable(serve.url, table) for table in tables], length)

    return _rounds(serve, measure, "REST", REST_RATE, _REST_PARTS)


def with_two_watchers(serve, length):
    return _watched(serve, length, "16 games with two watchers", 16, (1, 2), "0.75 of release 1")


def with_spectators(serve, length):
    return _watched(
        serve, length, "one game with 200 spectators", 1, [0] * 200, "0.25 of release 1"
    )


def _watched(serve, length, name, games, seats, target):
    """Each move waits for its watchers, so that no two moves can share an event."""
    while True:
        tables = [RestTable(serve.url, table) for table in open_tables(Caller(serve.grpc), games)]
        _, costs = uvloop.run(_measure(serve, tables, length, seats, in_step=True))
        yield {
            Measure(f"REST, {name}: CPU for a move, µs", target): sum(map(costs.get, _REST_PARTS)),
            **{Measure(f"of that, {part}"): costs[part] for part in _REST_PARTS},
        }


def under_fog(serve, length):
    """The same moves with fog and without, in turn. A seat watches: a spectator sees nothing."""

    async def cost(fog):
        opened = open_tables(Caller(serve.grpc), GAMES, fog=fog)
        async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
            tables = [StreamingTable(channel, table) for table in opened]
            _, costs = await _measure(serve, tables, length, seats=[2])
        return costs["server"] + costs["Redis"]

    for order in cycle([(True, False), (False, True)]):
        costs = {fog: uvloop.run(cost(fog)) for fog in order}
        yield {
            Measure("PlayMany under fog: CPU for a move, µs"): costs[True],
            Measure("PlayMany without fog: CPU for a move, µs"): costs[False],
            Measure("fog, in times no fog", "1.3 at most"): costs[True] / costs[False],
        }


def _rounds(serve, measure, call, rate, parts):
    while True:
        moves_a_second, costs = uvloop.run(measure(open_tables(Caller(serve.grpc), GAMES)))
        yield {
            Measure(f"{call}: CPU for a move, µs"): sum(costs[part] for part in parts),
            **{Measure(f"{call}: of that, {part}"): costs[part] for part in parts},
            rate: moves_a_second,
        }


class _Audience:
    """The version that all of a table's watchers have."""

    def __init__(self, size):
        self.version = 0
        self.moved = asyncio.Event()
        self._versions = [0] * size
        self._behind = size

    def receive(self, watcher, version):
        self._behind -= self._versions[watcher] == self.version < version
        self._versions[watcher] = version
        if not self._behind:
            self.version = min(self._versions)
            self._behind = self._versions.count(self.version)
            self.moved.set()


async def _measure(serve, tables, length, seats=(0,), in_step=False):
    audiences = {table: _Audience(len(seats)) for table in tables}

    async def watch(table, watcher, seat):
        async for version in table.watch(seat):
            audiences[table].receive(watcher, version)

    async def play(table):
        moved = audiences[table].moved
        while True:
            moved.clear()
            await table.play()
            if in_step:
                await moved.wait()

    def readings():
        moves = sum(audience.version for audience in audiences.values())
        return time.perf_counter(), moves, cpu_seconds(serve)

    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(watch(table, *watcher))
            for table in tables
            for watcher in enumerate(seats)
        ]
        for audience in audiences.values():
            await audience.moved.wait()
        tasks += [group.create_task(play(table)) for table in tables]
        await asyncio.sleep(length.warm_up_seconds)
        start, moves_before, cpu_before = readings()
        await asyncio.sleep(length.seconds)
        end, moves_after, cpu_after = readings()
        for task in tasks:
            task.cancel()
    moves = moves_after - moves_before
    costs = {name: (cpu_after[name] - cpu_before[name]) / moves * 1e6 for name in cpu_before}
    return moves / (end - start), costs
