"""What importing maps without a pause costs a game that goes on."""

import asyncio
import time
from statistics import median

import psutil
import uvloop

from kamchatka.client import AsyncClient
from tests.benchmarks.callers import RestTable
from tests.benchmarks.crowds import megabytes, move_ms
from tests.benchmarks.plan import Measure
from tests.benchmarks.workload import open_tables, percentile
from tests.server.boards.maps import grid_files, zipped
from tests.server.rpcs import Caller

_IMPORTERS = 4
_MAPS_EACH = 5
_IDLE_MOVES = 300
# 152 territories, in a picture of 600 by 4,000 pixels.
_ROWS, _CELL = 38, 100


def beside_imports(serve, _length):
    (table,) = open_tables(Caller(serve.grpc), 1)
    figures = uvloop.run(_measure(serve, RestTable(serve.url, table)))
    doing = f"{_IMPORTERS} players import {_MAPS_EACH} maps each"
    yield {Measure(f"{doing}: {name}", target): value for (name, target), value in figures.items()}


async def _measure(serve, table):
    files = [
        [zipped(grid_files(f"Map {player}.{n}", _ROWS, _CELL)) for n in range(_MAPS_EACH)]
        for player in range(_IMPORTERS)
    ]
    idle = [await move_ms(table) for _ in range(_IDLE_MOVES)]
    start, beside, peak = time.perf_counter(), [], 0
    importing = asyncio.gather(*(_import_all(serve.grpc, own) for own in files))
    while not importing.done():
        beside.append(await move_ms(table))
        peak = max(peak, megabytes(serve))
    await importing
    table.close()
    return {
        ("a map takes, s", "5"): (time.perf_counter() - start) / (_IMPORTERS * _MAPS_EACH),
        ("peak memory of all processes, MB", "700"): peak,
        ("a move in another game, median, ms", ""): median(beside),
        ("that, in times the idle median", "2"): median(beside) / median(idle),
        ("its p99, in times the idle p99", "2"): percentile(beside, 0.99) / percentile(idle, 0.99),
        ("the slowest move, ms", ""): max(beside),
        ("the machine's load then", ""): psutil.getloadavg()[0],
    }


async def _import_all(address, files):
    async with AsyncClient(address) as client:
        await client.create_player("Importer")
        for file in files:
            assert not (await client.import_board(file)).warnings
