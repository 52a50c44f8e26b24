"""Measures the server and prints the table of docs/performance.md. Name rows to run only those."""

import argparse
import gc
import os
import platform
import tempfile
from pathlib import Path

import psutil

from tests.benchmarks import latency, storage, throughput
from tests.stack.serve import Serve

ROWS = {
    "grpc": throughput.over_grpc,
    "grpc-many": throughput.over_grpc_streams,
    "rest": throughput.over_rest,
    "late": storage.late_moves,
    "streams": latency.with_open_streams,
    "cold": storage.cold_loads,
    "stored": storage.many_games,
    "bots": latency.beside_hard_bots,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    names = parser.parse_args().rows or ROWS
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}, "
        f"load {os.getloadavg()[0]:.1f} at the start.\n"
    )
    # A pause of the callers' would count as the server's.
    gc.disable()
    print("| measure | result | target |\n|---|---|---|", flush=True)
    for name in names:
        gc.collect()
        with tempfile.TemporaryDirectory() as data, Serve(Path(data), "--no-rate-limits") as serve:
            for cells in ROWS[name](serve):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
