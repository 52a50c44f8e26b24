"""Bots' games under every round limit at once.

One game is played without a limit, and forked at the start of each round with that round as the
last. This gives as many results as a game for each limit would, for the price of about two games.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from kamchatka.bots.arena.game import play_game
from kamchatka.rules import Move, State, View, position_of, view
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.table.seating import occupants
from scripts.fit_win_chances import any_bots, any_game

MOST_ROUNDS = 16
# Who plays a last round. Of the bots, only the hard one plays for the score as people do.
TABLES = {"normal": 0.65, "hard": 0.35}


@dataclass
class Stretch:
    """The starts of some turns, and the winners if the game ended with them."""

    turns: list[View]
    winners: tuple[int, ...]


@dataclass
class ForkedGame:
    unlimited: Stretch
    last_rounds: list[Stretch]


def forked_game(seed: str) -> ForkedGame:
    random, turns, last_rounds = Random(f"{seed}/forks"), [], list[Stretch]()
    for move, state in any_game(seed):
        if state.round > MOST_ROUNDS:
            break
        if _starts_turn(move):
            turns.append(view(state, 0, reveal=True))
            if state.round > len(last_rounds):
                last_rounds.append(_last_round(state, random))
    return ForkedGame(Stretch(turns, state.winners), last_rounds)


def _last_round(state: State, random: Random) -> Stretch:
    position = position_of(state)
    holdings = tuple(
        replace(own, mission=seat.mission)
        for own, seat in zip(position.holdings, state.seats, strict=True)
    )
    bots = any_bots(random, len(occupants(state)), TABLES)
    rules, seed = replace(state.rules, round_limit=state.round), str(random.getrandbits(64))
    return _stretch(play_game(bots, rules, seed, replace(position, holdings=holdings)))


def _stretch(game: Iterable[tuple[Move, State]]) -> Stretch:
    turns = []
    for move, state in game:
        if _starts_turn(move):
            turns.append(view(state, 0, reveal=True))
    return Stretch(turns, state.winners)


def _starts_turn(move: Move) -> bool:
    return any(type(event) is TurnStarted for event in move.events)
