"""The games that master learns from: many kinds of table, and rivals that differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import numpy as np

from kamchatka.analysis.model import Model
from kamchatka.boards import load_board
from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.hard.player import HardBot, tuned_model
from kamchatka.bots.master import MasterBot
from kamchatka.bots.master.effort import BRISK
from kamchatka.mapmaking.generating import generate
from kamchatka.rules import Board, CardValues, Mode, Rules, Setup, View, view
from kamchatka.rules.events import TurnStarted

# Beyond this round the bots are made to hurry, and their games teach nothing.
_ROUND_LIMIT = 30
_QUIRK = 0.015
_GENERATED_SIZES = (24, 30, 36, 42, 48, 54)
_CLASSIC = Rules(Mode.CLASSIC, Setup.AUTOMATIC, round_limit=_ROUND_LIMIT)
# How often, the rules, the numbers of seats, and the board. Without one it is generated.
# There is no fog: a model that learned from guessed boards played worse under it.
_TABLES = (
    (44, _CLASSIC, (4,), "world"),
    (8, _CLASSIC, (3, 3, 5, 6), "world"),
    (14, _CLASSIC, (3, 4, 4, 4, 5), ""),
    (18, _CLASSIC, (3, 4, 4, 4, 4, 5), "aegean"),
    (2, replace(_CLASSIC, card_values=CardValues.FIXED), (3, 4), "world"),
    (3, replace(_CLASSIC, team_size=2), (4,), "world"),
    (3, replace(_CLASSIC, mode=Mode.TWO_PLAYER), (2,), "world"),
    (4, replace(_CLASSIC, mode=Mode.SECRET_MISSION), (3, 4, 4, 5), "world"),
    (4, replace(_CLASSIC, mode=Mode.CAPITALS), (3, 4, 4, 5), "world"),
)


@dataclass(frozen=True)
class Trial:
    seed: str
    masters: Sequence[Model] = ()
    """The latest last. Without any, the other levels play alone."""


@dataclass
class Played:
    levels: list[str]
    """By seat."""
    views: list[View]
    """The start of each turn, as the seat that has just moved saw it."""
    winners: tuple[int, ...]


def play(trial: Trial) -> Played:
    random = Random(trial.seed)
    [(_, rules, seats, board_id)] = random.choices(_TABLES, [table[0] for table in _TABLES])
    board = load_board(board_id) if board_id else _generated(random.choice(_GENERATED_SIZES))
    table = [_rival(random) for _ in range(random.choice(seats))]
    if trial.masters:
        models = trial.masters[-1], random.choice(trial.masters)
        for seat, model in zip(random.sample(range(len(table)), 2), models, strict=True):
            table[seat] = Entrant("master", MasterBot(model, BRISK))
    views = []
    for move, state in play_game(table, rules, trial.seed, board=board):
        if move.seat and any(type(event) is TurnStarted for event in move.events):
            views.append(view(state, move.seat))
    return Played([entrant.name for entrant in table], views, state.winners)


def _rival(random: Random) -> Entrant:
    """Half of the hard ones have quirks, so that the games show what comes of other ways."""
    if random.random() < 0.06:
        return Entrant("normal", make_bot("normal", random.getrandbits(64)))
    model, quirk = tuned_model(), random.choice((0, _QUIRK))
    quirks = np.array([random.gauss(0, quirk) for _ in model.direct], "f")
    bot = HardBot(replace(model, direct=model.direct + quirks))
    bot.random = Random(random.getrandbits(64))
    return Entrant("hard", bot)


@cache
def _generated(size: int) -> Board:
    return generate(size, "league").board
