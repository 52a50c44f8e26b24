"""Measures today's server and release 1's in turn, and prints both with their ratio."""

import argparse
import gc
import os
import platform
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks import boardgame_io, crowds, large_boards, latency, maps, storage, throughput
from tests.benchmarks.plan import FULL, SHORT, Row
from tests.releases.release import RELEASE_1, installed
from tests.stack.process import KAMCHATKA
from tests.stack.serve import Serve

ROWS = {
    "grpc": Row(throughput.over_grpc, rate=throughput.PLAY_RATE),
    "grpc-many": Row(throughput.over_grpc_streams, rate=throughput.PLAY_MANY_RATE),
    "rest": Row(throughput.over_rest, rate=throughput.REST_RATE),
    "watchers": Row(throughput.with_two_watchers),
    "spectators": Row(throughput.with_spectators),
    "fog": Row(throughput.under_fog, with_release=False),
    "late": Row(storage.late_moves),
    "streams": Row(latency.with_open_streams, slow=True),
    "cold": Row(storage.cold_loads),
    "stored": Row(storage.many_games, slow=True),
    "archived": Row(storage.archived_games, with_release=False),
    "archived-long": Row(storage.archiving_a_long_game, slow=True, with_release=False),
    "bots": Row(latency.beside_hard_bots, slow=True),
    "large-boards": Row(large_boards.hard_on_large_boards, slow=True, with_release=False),
    "crowds": Row(crowds.crowds, slow=True, with_release=False),
    "maps": Row(maps.beside_imports, slow=True, with_release=False),
}


def rounds_of(row, program, length):
    while True:
        with (
            tempfile.TemporaryDirectory() as data,
            Serve(Path(data), "--no-rate-limits", program=program) as serve,
        ):
            yield from row.rounds(serve, length)


def compare(row, release, length):
    """Yields lines of the table. The rounds are taken in turn, since a machine's speed wanders."""
    today, before, rivals = [], [], []
    with (
        closing(rounds_of(row, KAMCHATKA, length)) as todays_rounds,
        closing(rounds_of(row, release.kamchatka, length)) as releases_rounds,
    ):
        sides = [(today, todays_rounds), (before, releases_rounds)]
        for _ in range(length.slow_rounds if row.slow else length.rounds):
            for figures, rounds in sides:
                gc.collect()
                figures.append(next(rounds))
            # So that neither always goes first.
            sides.reverse()
            if row.rate and length.with_rival:
                rivals.append(boardgame_io.rates(length))
    for measure in today[0]:
        ours, theirs = ([figures[measure] for figures in side] for side in (today, before))
        yield measure.name, shown(ours), shown(theirs), ratio(ours, theirs), measure.target
    for store in rivals[0] if rivals else ():
        theirs = [rates[store] for rates in rivals]
        cells = (ratio([figures[row.rate] for figures in side], theirs) for side in (today, before))
        yield f"that rate, in times boardgame.io's {store} ({shown(theirs)})", *cells, "", ""


def alone(row, length):
    with closing(rounds_of(row, KAMCHATKA, length)) as rounds:
        today = [next(rounds) for _ in range(length.slow_rounds if row.slow else length.rounds)]
    for measure in today[0]:
        yield measure.name, shown([figures[measure] for figures in today]), "", "", measure.target


def shown(values):
    middle = median(values)
    return f"{middle:,.{0 if middle >= 100 else 1 if middle >= 10 else 2}f}"


def ratio(ours, theirs):
    """The median of each round's own ratio, and their range."""
    ratios = [one / other for one, other in zip(ours, theirs, strict=True) if other]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})" if ratios else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--short", action="store_true", help="short rounds, and no boardgame.io")
    arguments = parser.parse_args()
    names = arguments.rows or ROWS
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    length = SHORT if arguments.short else FULL
    release = installed(RELEASE_1) if any(ROWS[name].with_release for name in names) else None
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}, "
        f"load {os.getloadavg()[0]:.1f} at the start.\n"
    )
    # A pause of the callers' would count as the server's.
    gc.disable()
    print("| measure | today | release 1 | today / release 1 | target |")
    print("|---|---|---|---|---|", flush=True)
    for name in names:
        row = ROWS[name]
        for cells in compare(row, release, length) if row.with_release else alone(row, length):
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
