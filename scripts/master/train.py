"""Trains master's model from a seed.

It first learns from games of the other levels. Then master joins the league, beside an earlier
self and those levels, and after each season the model is fitted again to all the games.
"""

import argparse
import pickle
from pathlib import Path

from kamchatka.analysis.model import Model
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.bots.master.features import FEATURES
from kamchatka.bots.master.judge import MODEL_FILE
from scripts.master.league import Played, Trial, play
from scripts.master.lessons import fitted, record_of
from scripts.self_play import Record


def played(trials: list[Trial], jobs: int, kept: Path | None) -> list[Played]:
    """`kept` is a file of the games, which are played only if it does not exist."""
    if kept and kept.exists():
        games: list[Played] = pickle.loads(kept.read_bytes())
        return games
    games = list(in_parallel(play, trials, jobs))
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(games))
    return games


def report(season: int, games: list[Played]) -> None:
    won = sum(game.levels[game.winners[0] - 1] == "master" for game in games)
    par = sum(game.levels.count("master") / len(game.levels) for game in games)
    print(f"Season {season}: a master won {won} of {len(games)} games; par is {par:.0f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-games", type=int, default=1600, help="without master")
    parser.add_argument("--seasons", type=int, default=2)
    parser.add_argument("--games", type=int, default=80, help="in a season")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--memory", type=Path, help="a folder for the games, to stop and go on")
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    options = parser.parse_args()
    masters: list[Model] = []
    records: list[Record] = []
    begun = 0
    for season, count in enumerate([options.first_games] + [options.games] * options.seasons):
        # The arena's seeds are numbers, so no game that it measures has been trained on.
        seeds = [f"league/{options.seed}/{begun + number}" for number in range(count)]
        kept = options.memory and options.memory / f"{options.seed}-{begun}-{count}.pickle"
        games = played([Trial(seed, masters) for seed in seeds], options.jobs, kept)
        begun += count
        records += map(record_of, games)
        if masters:
            report(season, games)
        masters.append(fitted(records, options.seed))
        masters[-1].save(options.out, FEATURES)


if __name__ == "__main__":
    main()
