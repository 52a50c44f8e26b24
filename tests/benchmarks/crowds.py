"""What 200 callers who want the same long game cost in memory, and cost a game that goes on."""

import asyncio
import sys
import time
from contextlib import suppress
from statistics import median

import psutil
import uvloop

from kamchatka.hosting.embedded_redis import reach_redis
from tests.benchmarks.callers import RestTable
from tests.benchmarks.crowd_callers import CALLERS
from tests.benchmarks.plan import Measure
from tests.benchmarks.storage import copies_of, longest_game, redis_of
from tests.benchmarks.workload import open_tables, percentile
from tests.server.archive.putting_away import wait_until_put_away
from tests.server.rpcs import Caller

KINDS = {
    "export_rest": "export it over REST",
    "export_grpc": "export it over gRPC",
    "analysis_rest": "analyse it over REST",
    "analysis_grpc": "analyse it over gRPC",
    "pages": "read 40 different pages of 1,000 moves",
    "versions": "read 1,000 different past versions",
    "streams": "stream its first 2,000 moves",
}
_IDLE_MOVES = 150
_PAUSE_SECONDS = 0.02


def crowds(serve, _length):
    record = longest_game()
    with reach_redis(None, serve.data_dir) as url:
        long_game = record.store(url)
    with redis_of(serve) as client:
        wait_until_put_away(client, long_game)
    figures = {Measure("the long game: moves"): record.state.version}
    for kind, doing in KINDS.items():
        # A copy that the server has never loaded, so that nothing of it is kept yet.
        with redis_of(serve) as client:
            (game_id,) = copies_of(client, long_game, 1)
        (table,) = open_tables(Caller(serve.grpc), 1)
        run = _beside_crowd(serve, RestTable(serve.url, table), kind, game_id)
        figures |= {
            Measure(f"{CALLERS} callers {doing}: {name}", target): value
            for (name, target), value in uvloop.run(run).items()
        }
    yield figures


async def _beside_crowd(serve, table, kind, game_id):
    idle = [await move_ms(table) for _ in range(_IDLE_MOVES)]
    command = ("-m", "tests.benchmarks.crowd_callers", kind, serve.url, serve.grpc, game_id)
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=asyncio.subprocess.PIPE
    )
    await crowd.stdout.readline()
    start, beside, peak = time.perf_counter(), [], 0
    served = asyncio.create_task(crowd.stdout.readline())
    while not served.done():
        beside.append(await move_ms(table))
        peak = max(peak, megabytes(serve))
    seconds = time.perf_counter() - start
    assert await crowd.wait() == 0
    table.close()
    return {
        ("all served after, s", ""): seconds,
        ("refusals as busy", ""): int(served.result()),
        ("peak memory of all processes, MB", "700"): peak,
        ("a move in another game, median, ms", ""): median(beside),
        ("that, in times the idle median", "10"): median(beside) / median(idle),
        ("its p99, in times the idle p99", "10"): percentile(beside, 0.99) / percentile(idle, 0.99),
        ("the slowest move, ms", ""): max(beside),
        ("the machine's load then", ""): psutil.getloadavg()[0],
    }


async def move_ms(table):
    await asyncio.sleep(_PAUSE_SECONDS)
    start = time.perf_counter()
    await table.play()
    return (time.perf_counter() - start) * 1000


def megabytes(serve):
    total = 0
    for process in (psutil.Process(serve.pid), *serve.descendants()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6
