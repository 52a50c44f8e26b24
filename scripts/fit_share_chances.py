"""Fits the analysis's weights for a win by share to games between normal bots."""

import argparse
import json
from random import Random

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis import chances, share
from kamchatka.analysis.census import Array
from kamchatka.analysis.features import Survey
from kamchatka.bots.arena.game import play_game
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.rules import Rules, Setup, view
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.modes.sides import least_win_percent
from scripts.fit_win_chances import any_bots

# Seats and the size of a team.
_TABLES = ((3, 0), (4, 0), (5, 0), (6, 0), (8, 0), (4, 2), (6, 2), (6, 3))
_RIDGE = 1.0

Turn = tuple[Array, int]
"""The features of each side, and the row of the one that won."""


def play(seed: str) -> list[Turn]:
    random = Random(seed)
    seats, team_size = random.choice(_TABLES)
    least = least_win_percent(seats, team_size)
    percent = random.choice([70, random.randint(least, least + 15), random.randint(least, 90)])
    rules = Rules(setup=Setup.AUTOMATIC, team_size=team_size, win_percent=percent)
    turns = []
    for move, state in play_game(any_bots(random, seats, {"normal": 1}), rules, seed):
        if any(isinstance(event, TurnStarted) for event in move.events):
            seen = view(state, 0, reveal=True)
            survey = Survey(seen, seen.turn_seat, seen.sets_traded)
            scores = chances.plain_scores(survey, survey.read_view())[:, 0]
            rows = zip(survey.seats, share.features(seen, survey.seats, scores), strict=True)
            turns.append({seat.team or seat.number: row for seat, row in rows})
    winner = state.seat(state.winners[0])
    side = winner.team or winner.number
    return [(np.array([*turn.values()]), [*turn].index(side)) for turn in turns]


def fit(turns: list[Turn]) -> NDArray[np.float64]:
    """The weights that make the winners likeliest, by Newton's method."""
    weights = np.zeros(len(share.FEATURES))
    for _ in range(9):
        slope, curve = -_RIDGE * weights, _RIDGE * np.eye(len(weights))
        for rows, winner in turns:
            scores = rows @ weights
            odds = np.exp(scores - scores.max())
            apart = rows - odds @ rows / odds.sum()
            slope += apart[winner]
            curve += (apart.T * odds) @ apart / odds.sum()
        weights += np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    seeds = [f"fitting-share/{number}" for number in range(options.games)]
    weights = fit([turn for game in in_parallel(play, seeds, options.jobs) for turn in game])
    named = dict(zip(share.FEATURES, weights.round(3).tolist(), strict=True))
    chances.SHARE_WEIGHTS_FILE.write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
