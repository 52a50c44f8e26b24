"""Parts of a view are worked out only when they are read, and nobody can tell."""

import gc
import pickle
from dataclasses import replace
from random import Random
from types import FunctionType

import pytest

from kamchatka.engine import Simulation
from kamchatka.rules import Board, Mode, Rules, Setup, State
from kamchatka.rules.seats import SeatState
from tests.engine.playing import any_command


def moments(fog):
    rules = Rules(Mode.SECRET_MISSION, Setup.AUTOMATIC, round_limit=4, fog=fog)
    game, random = Simulation.new(4, rules, seed=1), Random(1)
    while not game.finished:
        yield game, (seat := game.waiting_for[0])
        game.play(seat, any_command(game.view(seat), random))


def reachable(start):
    """All that an object holds, short of code and the board, which every game shares."""
    found, queue = {}, [start]
    for thing in queue:
        if id(thing) not in found and not isinstance(thing, type | FunctionType | Board):
            found[id(thing)] = thing
            queue += gc.get_referents(thing)
    return list(found.values())


@pytest.mark.parametrize("fog", [False, True])
def test_a_view_that_is_first_read_after_the_end_shows_its_own_moment(fog):
    views = [(game.view(seat), pickle.dumps(game.view(seat))) for game, seat in moments(fog)]
    for unread, sent in views[::3]:
        assert unread == replace(pickle.loads(sent), board=unread.board)


@pytest.mark.parametrize("fog", [False, True])
def test_a_view_that_has_not_been_read_holds_no_secret(fog):
    for game, seat in moments(fog):
        state, held = game.state, reachable(game.view(seat))
        others = [other for other in state.seats if other.number != seat]
        secrets = [state.seed, *(other.mission for other in others)]
        # A single card looks like a list of one territory.
        secrets += [hand for other in others if len(hand := state.hands[other.number]) > 1]
        if fog:
            secrets += map(tuple, (state.owners, state.troops, state.held))
        assert not [thing for thing in held if isinstance(thing, State | SeatState | list)]
        assert not [secret for secret in secrets if secret in held]
