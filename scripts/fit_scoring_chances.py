"""Fits the analysis's model of a game that will soon be scored.

It builds on the model of `fit_win_chances`, so run it after that.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kamchatka.analysis import standings
from kamchatka.analysis.census import Array
from kamchatka.analysis.chances import SCORING_MODEL_FILE, Forecast, say_of_scoring
from kamchatka.analysis.horizon import beaten_seats, turns_left
from kamchatka.analysis.model import Model
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.rules import View
from scripts.last_rounds import ForkedGame, forked_game
from scripts.self_play import MOST_SEATS, Learner, Lessons, Record, blank_model

# A game that was won outright also stands for so many limits that it did not reach.
UNREACHED = 3


def records(game: ForkedGame) -> Iterator[Record]:
    """One for each round limit."""
    glances = [(seen, _glance(seen)) for seen in game.unlimited.turns]
    unreached = [replace(game.unlimited, turns=[])] * UNREACHED if game.unlimited.winners else []
    for limit, stretch in enumerate(game.last_rounds + unreached, 1):
        kept = Record([], [], np.zeros(MOST_SEATS, "f"))
        kept.result[[seat - 1 for seat in stretch.winners]] = 1 / len(stretch.winners)
        earlier = [(replace(s, last_round=limit), g) for s, g in glances if s.round < limit]
        for seen, glance in earlier + [(seen, _glance(seen)) for seen in stretch.turns]:
            if say_of_scoring(seen):
                turns, beaten = turns_left(seen), beaten_seats(seen)
                out = [seat in beaten for seat in turns]
                kept.features.append(standings.features(glance, list(turns.values()), out))
                kept.seats.append([seat - 1 for seat in turns])
        yield kept


def _glance(seen: View) -> Array:
    forecast = Forecast(seen)
    movers = sum(map(bool, turns_left(seen).values())) if seen.last_round else len(forecast.seats)
    return forecast.standings.at_a_glance(movers)


def play(seed: str) -> list[Record]:
    return list(records(forked_game(seed)))


def fit(lessons: Lessons) -> Model:
    learner = Learner(blank_model(lessons, seed=1, first=16, second=8), seed=1)
    for trace in (1, 1, *[0.8] * 6):
        learner.study(lessons, trace=trace, rate=0.002, decay=0.0003)
    return learner.model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    seeds = [f"scoring/{number}" for number in range(options.games)]
    played = [record for game in in_parallel(play, seeds, options.jobs) for record in game]
    fit(Lessons(played)).save(SCORING_MODEL_FILE, standings.FEATURES)


if __name__ == "__main__":
    main()
