"""Tunes the hard bot's weights by self-play, and writes them to bots/hard/weights.json.

It is an evolution strategy. The hard seats of a game come in pairs, whose weights are nudged at
random in opposite directions, and the weights then drift toward the winners'. Some seats go to
the other levels, so that the bot does not learn to rely on rivals that think as it does.
"""

import argparse
import json
from dataclasses import asdict, dataclass, fields
from random import Random

import numpy as np

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.bots.hard import HardBot
from kamchatka.bots.hard.weights import TUNED_FILE, Weights, tuned_weights
from kamchatka.rules import CardValues, Mode, Rules, Setup

MODES = {
    "melee": Mode.CLASSIC,
    "duel": Mode.TWO_PLAYER,
    "mission": Mode.SECRET_MISSION,
    "capitals": Mode.CAPITALS,
}
NAMES = [field.name for field in fields(Weights)]
UNUSED = {
    "melee": {"race", "sprint", "rival_sprint", "capital"},
    "duel": {"race", "sprint", "rival_sprint", "capital"},
    "mission": {"capital"},
    "capitals": set[str](),
}
GAMES_A_STEP = 40
# In the logarithm of a weight.
NUDGE = 0.4


@dataclass(frozen=True)
class Trial:
    kind: str
    weights: dict[str, Weights]
    seed: str


def scaled(weights: Weights, logarithms: np.ndarray) -> Weights:
    factors = zip(NAMES, np.exp(logarithms).tolist(), strict=True)
    return Weights(**{name: getattr(weights, name) * factor for name, factor in factors})


def winning_nudge(trial: Trial) -> np.ndarray:
    """Zero if none of the nudged bots wins."""
    random, kind = Random(trial.seed), trial.kind
    seats = 2 if kind == "duel" else random.choice((3, 4, 4, 4, 4, 4, 5, 6))
    table = []
    for _ in range(random.randint(1, seats // 2)):
        nudge = np.array([random.choice((-1, 1)) * (name not in UNUSED[kind]) for name in NAMES])
        for signed in (nudge, -nudge):
            bot = HardBot(trial.weights | {kind: scaled(trial.weights[kind], NUDGE * signed)})
            table.append((Entrant("hard", bot), signed))
    while len(table) < seats:
        level = random.choice(("normal", "normal", "normal", "easy"))
        table.append((Entrant(level, make_bot(level, random.random())), np.zeros(len(NAMES))))
    random.shuffle(table)
    cards = CardValues.FIXED if random.random() < 0.1 else CardValues.RISING
    rules = Rules(MODES[kind], Setup.AUTOMATIC, card_values=cards, round_limit=40)
    state, _ = play_game([entrant for entrant, _ in table], rules, trial.seed)
    return table[state.winners[0] - 1][1]


def save(kind: str, weights: Weights) -> None:
    tuned = json.loads(TUNED_FILE.read_text(encoding="utf-8"))
    tuned[kind] = {name: round(value, 4) for name, value in asdict(weights).items()}
    # A bot that starts meanwhile must not find half a file.
    draft = TUNED_FILE.with_suffix(f".{kind}")
    draft.write_text(json.dumps(tuned, indent=2) + "\n", encoding="utf-8")
    draft.replace(TUNED_FILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=MODES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=0.012, help="the step for one win")
    parser.add_argument("--start", choices=MODES, help="begin from another kind's weights")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    kind, weights = options.kind, tuned_weights()
    weights[kind] = weights[options.start or kind]
    for first in range(0, options.games, GAMES_A_STEP):
        # The arena's seeds are numbers, so no game that it measures has been tuned on.
        seeds = [f"tuning/{kind}/{options.seed}/{first + i}" for i in range(GAMES_A_STEP)]
        trials = [Trial(kind, weights, seed) for seed in seeds]
        drift = np.sum(list(in_parallel(winning_nudge, trials, options.jobs)), axis=0)
        weights[kind] = scaled(weights[kind], options.rate * drift)
        save(kind, weights[kind])
        print(f"{kind}: {first + GAMES_A_STEP} games", flush=True)


if __name__ == "__main__":
    main()
