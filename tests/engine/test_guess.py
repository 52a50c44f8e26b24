"""A game guessed from a view agrees with that view, and can be played on."""

from dataclasses import replace
from random import Random

import pytest

from kamchatka.engine import Simulation
from kamchatka.rules import Defense, Phase
from kamchatka.rules import commands as cmd
from kamchatka.rules.modes.victory import victory
from tests.engine.playing import TABLES, any_command, play_out


def check_guess(real, seat, random):
    seen = real.view(seat)
    guess = Simulation.from_view(seen, random)
    assert guess.view(seat) == seen
    state = guess.state
    cards = [*state.discards, *state.capitals, *(card for hand in state.hands for card in hand)]
    assert len(cards) == len(set(cards))
    assert all(bool(state.held[s.number]) != s.eliminated for s in state.seats if state.round)
    assert all(n > 0 for n, owner in zip(state.troops, state.owners, strict=True) if owner)
    assert bool(victory(state)) == bool(victory(real.state))
    return guess


def walk(seats, rules, seed, every):
    """Checks a guess at each phase's first views, and then at one move in `every`."""
    random = Random(seed)
    real = Simulation.new(seats, rules, seed)
    real.play(1, cmd.SetDefense(Defense.ASK))
    real.play(2, cmd.SetDefense(Defense.ASK))
    met = set()
    while not real.finished:
        phase = real.state.phase
        if phase not in met or random.randrange(every) == 0:
            guesses = [check_guess(real, seat, random) for seat in range(seats + 1)]
            guess = random.choice(guesses)
            play_out(guess, random, most=None if phase not in met and every == 1 else 12)
            met.add(phase)
        seat = real.waiting_for[0]
        resigns = seats > 3 and random.randrange(500) == 0
        real.play(seat, cmd.Resign() if resigns else any_command(real.view(seat), random))
        if real.state.round == 1 and Phase.FINISHED not in met:
            assert play_out(check_guess(real, 1, random), random).winners
            met.add(Phase.FINISHED)
    assert check_guess(real, 1, random).winners == real.winners


@pytest.mark.parametrize("table", TABLES)
def test_a_guess_gives_the_view_back_and_plays_to_an_end(table):
    seats, rules = TABLES[table]
    walk(seats, replace(rules, round_limit=4), seed=1, every=25)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("table", TABLES)
def test_so_does_a_guess_at_every_move(table, seed):
    seats, rules = TABLES[table]
    walk(seats, replace(rules, round_limit=15), seed, every=1)
