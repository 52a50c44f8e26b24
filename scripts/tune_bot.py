"""Tunes the hard bot's model by self-play: play a batch of games, learn from them, play again.

Some seats go to the other levels, so that it does not rely on rivals that think as it does, and
every hard seat has quirks of its own, so that the model sees what comes of other ways to play.
"""

import argparse
import pickle
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from kamchatka.analysis.features import FEATURES
from kamchatka.analysis.model import Model
from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.bots.hard.player import MODEL_FILE, HardBot
from scripts.self_play import Learner, Lessons, Record, any_table, blank_model, record

# The bot plays as if all were its equals, which is a skill of 0.
SKILLS = {"hard": 0.0, "normal": -1.0, "easy": -2.0}
GAMES_A_STEP = 200
GAMES_REMEMBERED = 9000
QUIRK = 0.015
# Beyond this round the bot is made to hurry, and its games teach nothing.
ROUND_LIMIT = 30


@dataclass(frozen=True)
class Trial:
    model: Model | None
    """None before there is one: the first games are the other levels'."""
    seed: str


def play(trial: Trial) -> tuple[Record, list[str]]:
    random = Random(trial.seed)
    rules, seats = any_table(random)
    hard_seats = random.choice((seats, random.randint(1, seats))) if trial.model else 0
    table = []
    for seat in range(seats):
        if trial.model and seat < hard_seats:
            quirks = np.array([random.gauss(0, QUIRK) for _ in FEATURES], "f")
            bot = HardBot(replace(trial.model, direct=trial.model.direct + quirks))
            table.append(Entrant("hard", bot))
        else:
            level = random.choice(["normal"] * 5 + ["easy"])
            table.append(Entrant(level, make_bot(level, random.getrandbits(64))))
    random.shuffle(table)
    levels = [entrant.name for entrant in table]
    # Most of the thinking goes into mopping up, of which a few examples are enough.
    referee = trial.model if random.random() < 0.8 else None
    game = play_game(table, replace(rules, round_limit=ROUND_LIMIT), trial.seed)
    return record(game, [SKILLS[level] for level in levels], reveal=False, referee=referee), levels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=9000)
    parser.add_argument("--start", type=Path, help="a model to go on from, in place of none")
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--memory", type=Path, help="a file of the games, to stop and go on")
    options = parser.parse_args()
    learner = Learner(Model.load(options.start), options.seed) if options.start else None
    remembered: deque[Record] = deque(maxlen=GAMES_REMEMBERED)
    if options.memory and options.memory.exists():
        remembered.extend(pickle.loads(options.memory.read_bytes()))
    played = 0
    while played < options.games:
        numbers = range(played, played + GAMES_A_STEP * (1 if remembered else 10))
        # The arena's seeds are numbers, so no game that it measures has been tuned on.
        model = learner.model if learner else None
        trials = [Trial(model, f"tuning/{options.seed}/{n}") for n in numbers]
        games = list(in_parallel(play, trials, options.jobs))
        remembered.extend(game for game, _ in games)
        lessons, played = Lessons(remembered), numbers.stop
        learner = learner or Learner(blank_model(lessons, options.seed), options.seed)
        for _ in range(max(2, 10_000 // len(remembered))):
            learner.study(lessons, trace=0.7, rate=0.002, decay=0.0003)
        learner.model.save(options.out)
        if options.memory:
            options.memory.write_bytes(pickle.dumps(remembered))
        mixed = [(game, levels) for game, levels in games if len(set(levels)) > 1]
        won = sum(levels[game.result.argmax()] == "hard" for game, levels in mixed)
        fair = sum(levels.count("hard") / len(levels) for _, levels in mixed)
        print(f"{played} games. Hard won {won} of {len(mixed)} at mixed tables; par is {fair:.0f}.")


if __name__ == "__main__":
    main()
