"""Moves a second in 64 games, each with one move in flight and a watcher. Watchers count them."""

import asyncio
import functools
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median_low

import grpc
import uvloop

from kamchatka.boards import WORLD
from tests.benchmarks.callers import GrpcTable, RestTable, StreamingTable
from tests.benchmarks.workload import ATTACKS, FRONTS, POSITION, open_tables, parts_of
from tests.server.rpcs import QUICK_TO_RECONNECT, Caller
from tests.stack.process import Process, free_port
from tests.stack.stack import accepts_connections

GAMES = 64
ROUNDS, WARM_UP_SECONDS, SECONDS = 3, 2, 10
RIVAL = Path(__file__).with_name("rival")


def over_grpc(serve, kind=GrpcTable, call="Play"):
    async def measure(tables):
        async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
            return await _measure(serve, [kind(channel, table) for table in tables])

    figure, costs = _beside_rival(serve, measure)
    yield f"gRPC moves/s by {call}, 64 games", figure, "1.5 times its flat-file store"
    yield f"CPU per move, by {call}", costs, ""


def over_grpc_streams(serve):
    return over_grpc(serve, StreamingTable, "PlayMany")


def over_rest(serve):
    async def measure(tables):
        return await _measure(serve, [RestTable(serve.url, table) for table in tables])

    figure, costs = _beside_rival(serve, measure)
    yield "REST moves/s with SSE watchers, 64 games", figure, "300"
    yield "CPU per move, over REST", costs, ""


def _beside_rival(serve, measure):
    """The medians of several rounds, taken in turn, since a shared machine's speed wanders."""
    ours, flat_files, memories = [], [], []
    for _ in range(ROUNDS):
        ours.append(uvloop.run(measure(open_tables(Caller(serve.grpc), GAMES))))
        with tempfile.TemporaryDirectory() as scratch:
            flat_files.append(_rival_rate(Path(scratch), Path(scratch) / "games"))
            memories.append(_rival_rate(Path(scratch)))
    (rate, costs), flat_file, memory = map(median_low, (ours, flat_files, memories))
    figure = (
        f"{rate:,.0f} ({min(ours)[0]:,.0f} to {max(ours)[0]:,.0f}); "
        f"{rate / flat_file:.2f} times boardgame.io's flat-file store ({flat_file:,.0f}), "
        f"{rate / memory:.2f} times its memory store ({memory:,.0f})"
    )
    return figure, costs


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


class _RivalServer(Process):
    def __init__(self, folder, *arguments):
        self.port = free_port()
        command = ["node", RIVAL / "server.js", self.port, *arguments]
        super().__init__(command, folder / "rival.log", {"NODE_ENV": "production"})

    def is_ready(self):
        return accepts_connections(self.port)


@functools.cache
def _install_rival():
    install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=RIVAL, check=True, stdout=subprocess.DEVNULL)


def _rival_rate(folder, *store):
    _install_rival()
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
