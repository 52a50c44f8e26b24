"""The coach's chance at the start of each turn, beside how often that seat won."""

from functools import partial

import numpy as np

from kamchatka.bots.arena.workers import in_parallel
from kamchatka.coach.judging import Judging
from kamchatka.mapmaking.generating import generate
from kamchatka.rules.seats import side_of
from scripts.fit_fog_chances import turn_starts

TABLES = {
    "the world": {},
    "a generated board of 24": {"board": 24},
    "a generated board of 70": {"board": 70},
    "teams of two": {"teams": True},
    "fog": {"fog": True},
    "fog and teams": {"fog": True, "teams": True},
}


def forecasts(table, seed):
    """The coach's, an even share, and the result."""
    return [
        (
            Judging(seen).chance_at_start(),
            1 / len({side_of(seen.seats, seat.number) for seat in seen.seats if seat.can_win}),
            won,
        )
        for seen, won in turn_starts(seed, **table)
    ]


def report(seeds, jobs):
    print("| table | turns | Brier | even shares | said and won, by fifths |")
    for name, table in TABLES.items():
        board = generate(table["board"], "unseen").board if "board" in table else None
        games = in_parallel(partial(forecasts, table | {"board": board}), seeds, jobs)
        said, even, won = np.array([row for game in games for row in game]).T
        scores = [f"{((forecast - won) ** 2).mean():.3f}" for forecast in (said, even)]
        fifths = np.minimum(said * 5, 4).astype(int)
        bands = [
            f"{100 * said[fifths == n].mean():.0f}: {100 * won[fifths == n].mean():.0f}"
            for n in range(5)
        ]
        print(f"| {name} | {len(said):,} | {' | '.join(scores + bands)} |", flush=True)
