"""Bots' games, cut into the turns that the coach grades."""

from dataclasses import dataclass
from random import Random

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.coach.played import before_each, spans_of
from kamchatka.rules import Move, Rules, Setup, State

CLASSIC = Rules(setup=Setup.AUTOMATIC)


@dataclass
class Turn:
    start: State
    moves: list[Move]
    """Up to the seat's next turn."""

    @property
    def seat(self):
        return self.start.turn_seat


def played(levels, seed, rules=CLASSIC, board=None):
    random = Random(seed)
    table = [Entrant(level, make_bot(level, random.getrandbits(64))) for level in levels]
    return [move for move, _ in play_game(table, rules, seed, board=board)]


def turns_of(moves, seat):
    ends = dict(spans_of(moves, seat))
    return [
        Turn(state.copy(), moves[state.version : ends[state.version]])
        for state, _ in before_each(State(), moves)
        if state.version in ends
    ]
