"""Fits the weights by which the coach corrects its chances under fog, and prints them."""

import argparse
from random import Random

import numpy as np

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.coach.calibration import terms
from kamchatka.coach.judging import Judging
from kamchatka.rules import HIDDEN, Board, Rules, Setup, View, view
from kamchatka.rules.events import TurnStarted

# The few games that last longer would have most of the turns.
_LAST_ROUND = 25
_NEWTON_STEPS = 20


def turn_starts(
    seed: str, *, fog: bool = False, teams: bool = False, board: Board | None = None
) -> list[tuple[View, bool]]:
    """Of a game between equal bots: what each mover saw, and whether it won."""
    random = Random(seed)
    level, seats = random.choice(("normal", "normal", "hard")), random.choice((3, 4, 4, 5, 6))
    seats += teams and seats % 2
    table = [Entrant(level, make_bot(level, random.getrandbits(64))) for _ in range(seats)]
    rules = Rules(setup=Setup.AUTOMATIC, fog=fog, team_size=2 * teams)
    views = []
    for move, state in play_game(table, rules, seed, board=board):
        if state.round <= _LAST_ROUND and any(type(e) is TurnStarted for e in move.events):
            views.append(view(state, state.turn_seat))
    return [(seen, seen.viewer_seat in state.winners) for seen in views]


def rows_of(number: int) -> list[list[float]]:
    """The terms of each turn's chance, and then the result."""
    return [
        [*terms(seen, Judging(seen).uncalibrated_at_start())[0], won]
        for seen, won in turn_starts(f"fitting/{number}", fog=True, teams=number % 4 == 0)
        if HIDDEN in seen.owners
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    games = in_parallel(rows_of, range(options.games), options.jobs)
    rows = np.array([row for game in games for row in game])
    inputs, won, weights = rows[:, :-1], rows[:, -1], np.zeros(rows.shape[1] - 1)
    for _ in range(_NEWTON_STEPS):
        said = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * (said * (1 - said))) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (won - said))
    print(tuple(weights.round(2).tolist()))


if __name__ == "__main__":
    main()
