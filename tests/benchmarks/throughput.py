"""Moves a second in 64 games, each with one move in flight and a watcher. Watchers count them."""

import asyncio
import functools
import json
import subprocess
import tempfile
import time
from pathlib import Path

import grpc
import uvloop

from kamchatka.boards import WORLD
from tests.benchmarks.callers import GrpcTable, RestTable
from tests.benchmarks.workload import ATTACKS, FRONTS, POSITION, open_tables, parts_of
from tests.server.rpcs import QUICK_TO_RECONNECT, Caller
from tests.stack.process import Process, free_port
from tests.stack.stack import accepts_connections

GAMES = 64
WARM_UP_SECONDS, SECONDS = 2, 10
RIVAL = Path(__file__).with_name("rival")


def over_grpc(serve):
    async def measure(tables):
        async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
            return await _measure(serve, [GrpcTable(channel, table) for table in tables])

    rate, costs = uvloop.run(measure(open_tables(Caller(serve.grpc), GAMES)))
    yield "gRPC moves/s, 64 games", f"{rate:,.0f}; {_ratios(rate)}", "1.5 times its flat-file store"
    yield "CPU per move, over gRPC", costs, ""


def over_rest(serve):
    tables = [RestTable(serve.url, table) for table in open_tables(Caller(serve.grpc), GAMES)]
    rate, costs = uvloop.run(_measure(serve, tables))
    yield "REST moves/s with SSE watchers, 64 games", f"{rate:,.0f}; {_ratios(rate)}", "300"
    yield "CPU per move, over REST", costs, ""


async def _measure(serve, tables):
    versions = {}

    async def watch(table):
        async for version in table.watch():
            versions[table] = version

    async def play(table):
        while True:
            await table.play()

    def readings():
        cpu = {name: sum(part.cpu_times()[:2]) for name, part in parts_of(serve).items()}
        return time.perf_counter(), sum(versions.values()), cpu

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(watch(table)) for table in tables]
        while len(versions) < len(tables):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        tasks += [group.create_task(play(table)) for table in tables]
        await asyncio.sleep(WARM_UP_SECONDS)
        start, moves_before, cpu_before = readings()
        await asyncio.sleep(SECONDS)
        end, moves_after, cpu_after = readings()
        for task in tasks:
            task.cancel()
    moves = moves_after - moves_before
    costs = {name: (cpu_after[name] - cpu_before[name]) / moves * 1e6 for name in cpu_before}
    shown = [f"{name} {cost:,.0f} µs" for name, cost in costs.items() if cost > 5]
    return moves / (end - start), ", ".join(shown)


def _ratios(rate):
    flat_file, memory = _rival_rates()
    return (
        f"{rate / flat_file:.1f} times boardgame.io's flat-file store ({flat_file:,.0f}), "
        f"{rate / memory:.2f} times its memory store ({memory:,.0f})"
    )


class _RivalServer(Process):
    def __init__(self, folder, *arguments):
        self.port = free_port()
        command = ["node", RIVAL / "server.js", self.port, *arguments]
        super().__init__(command, folder / "rival.log", {"NODE_ENV": "production"})

    def is_ready(self):
        return accepts_connections(self.port)


@functools.cache
def _rival_rates():
    install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=RIVAL, check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        return _rival_rate(folder, folder / "games"), _rival_rate(folder)


def _rival_rate(folder, *store):
    with _RivalServer(folder, *store) as server:
        plan = {
            "url": f"http://127.0.0.1:{server.port}",
            "games": GAMES,
            "warm_up_seconds": WARM_UP_SECONDS,
            "seconds": SECONDS,
            "attacks": ATTACKS,
            "fronts": [[WORLD.index[territory] for territory in front] for front in FRONTS],
            "position": {"owners": POSITION.owners, "troops": POSITION.troops, "names": WORLD.ids},
        }
        command = ["node", RIVAL / "load.js", json.dumps(plan)]
        return float(subprocess.check_output(command, timeout=120))
