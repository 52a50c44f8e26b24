"""How long a person waits for a move while the server is busy with other things."""

import asyncio
import resource
import time
from statistics import median

import grpc
import uvloop

from tests.benchmarks.callers import GrpcTable, RestTable
from tests.benchmarks.plan import Measure
from tests.benchmarks.workload import open_tables, parts_of, percentile
from tests.server.games.tables import finished
from tests.server.rpcs import QUICK_TO_RECONNECT, Caller

GAMES, MOVES_A_SECOND, SECONDS = 2500, 100, 30
BOT_GAMES = 20


def with_open_streams(serve, _length):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    tables = [RestTable(serve.url, table) for table in open_tables(Caller(serve.grpc), GAMES)]
    delays, megabytes = uvloop.run(_deliver(serve, tables))
    name = "a move to the other player's stream, over REST, at 100 moves/s with 5,000 streams"
    yield {
        Measure(f"{name}: median, ms"): median(delays),
        Measure("the same: p99, ms", "25"): percentile(delays, 0.99),
        Measure("memory of all processes then, MB", "700"): sum(megabytes.values()),
        **{Measure(f"of that, {part}"): megabytes[part] for part in ("server", "gateway", "Redis")},
    }


async def _deliver(serve, tables):
    arrivals = {(table, seat): asyncio.Queue() for table in tables for seat in (1, 2)}
    delays = []

    async def watch(table, seat):
        async for _ in table.watch(seat):
            arrivals[table, seat].put_nowait(time.perf_counter())

    async def play(table, due_times):
        for due in due_times:
            await asyncio.sleep(due - time.perf_counter())
            seat = await table.play(keep_alive=False)
            times = [await arrivals[table, watcher].get() for watcher in (1, 2)]
            # From when it was due, so that a backlog hides nothing.
            delays.append((times[seat % 2] - due) * 1000)

    async with asyncio.TaskGroup() as group:
        watchers = []
        for place, arrival in arrivals.items():
            watchers.append(group.create_task(watch(*place)))
            await arrival.get()
        start = time.perf_counter() + 1
        due_times = [start + move / MOVES_A_SECOND for move in range(MOVES_A_SECOND * SECONDS)]
        async with asyncio.timeout(SECONDS + 90):
            await asyncio.gather(*(play(t, due_times[i::GAMES]) for i, t in enumerate(tables)))
        megabytes = {name: part.memory_info().rss / 1e6 for name, part in parts_of(serve).items()}
        for watcher in watchers:
            watcher.cancel()
    return delays, megabytes


def beside_hard_bots(serve, _length):
    stranger = Caller(serve.grpc)
    quiet_table, busy_table = open_tables(stranger, 2)
    quiet = uvloop.run(_move_times(serve, quiet_table))
    host, seats = stranger.new_player(), [{"kind": "SEAT_KIND_BOT", "bot": "hard"}] * 4
    game_ids = []

    def keep_bots_busy():
        playing = [game for game in host.ListGames(page_size=500).games if not finished(game)]
        for _ in range(BOT_GAMES - len(playing)):
            game_ids.append(host.CreateGame(seats=seats).game.id)
            host.StartGame(game_id=game_ids[-1])

    busy = []
    start = time.perf_counter()
    for _ in range(5):
        keep_bots_busy()
        busy += uvloop.run(_move_times(serve, busy_table, count=100))
    moves = sum(game.version for game in host.ListGames(page_size=500).games)
    seconds = time.perf_counter() - start
    # Or its bots would play on through the other release's round.
    serve.stop()
    name = "a person's move over gRPC"
    yield {
        Measure(f"{name}, alone: median, ms"): median(quiet),
        Measure(f"{name}, alone: p99, ms"): percentile(quiet, 0.99),
        Measure("beside twenty games of hard bots: median, ms", "not delayed"): median(busy),
        Measure("beside twenty games of hard bots: p99, ms"): percentile(busy, 0.99),
        Measure("the bots' moves/s"): moves / seconds,
    }


async def _move_times(serve, table, count=500):
    async with grpc.aio.insecure_channel(serve.grpc, QUICK_TO_RECONNECT) as channel:
        await channel.channel_ready()
        caller, times = GrpcTable(channel, table), []
        for _ in range(count):
            await asyncio.sleep(0.01)
            start = time.perf_counter()
            await caller.play()
            times.append((time.perf_counter() - start) * 1000)
        return times
