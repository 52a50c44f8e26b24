"""Moves a second in 64 games, each with one move in flight and a watcher. Watchers count them."""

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
_BEAT_THE_RIVAL = "1.5 times boardgame.io's flat-file store"
PLAY_RATE = Measure("Play: moves/s", _BEAT_THE_RIVAL)
PLAY_MANY_RATE = Measure("PlayMany: moves/s", _BEAT_THE_RIVAL)
REST_RATE = Measure("REST: moves/s", "300")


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

    return _rounds(serve, measure, "REST", REST_RATE, ("gateway", "server", "Redis"))


def under_fog(serve, length):
    """The same moves with fog and without, in turn. A seat watches: a spectator sees nothing."""

    async def cost(fog):
        opened = open_tables(Caller(serve.grpc), GAMES, fog=fog)
        async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
            tables = [StreamingTable(channel, table) for table in opened]
            _, costs = await _measure(serve, tables, length, watching_seat=2)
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


async def _measure(serve, tables, length, watching_seat=0):
    versions = {}

    async def watch(table):
        async for version in table.watch(watching_seat):
            versions[table] = version

    async def play(table):
        while True:
            await table.play()

    def readings():
        return time.perf_counter(), sum(versions.values()), cpu_seconds(serve)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(watch(table)) for table in tables]
        while len(versions) < len(tables):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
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
