"""A game guessed from a view agrees with that view, and can be played on."""

from dataclasses import replace
from random import Random

import pytest

from kamchatka.engine import Simulation
from kamchatka.rules import Defense, Mode, Phase, Rules, Setup
from kamchatka.rules import commands as cmd
from kamchatka.rules.modes.victory import victory
from tests.engine.playing import TABLES, any_command, play_out
from tests.rules.table import Game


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
    """Guesses from every seat at each phase's first move, and then at one move in `every`."""
    random = Random(seed)
    real = Simulation.new(seats, rules, seed)
    real.play(1, cmd.SetDefense(Defense.ASK))
    real.play(2, cmd.SetDefense(Defense.ASK))
    met = set()
    while not real.finished:
        phase, seat = real.state.phase, real.waiting_for[0]
        if phase not in met or random.randrange(every) == 0:
            guess = random.choice([check_guess(real, n, random) for n in range(seats + 1)])
            if phase in met:
                play_out(guess, random, most=12)
            else:
                assert play_out(guess, random).winners
            met.add(phase)
        resigns = seats > 3 and random.randrange(500) == 0
        real.play(seat, cmd.Resign() if resigns else any_command(real.view(seat), random))
    # A low share can be won in the first turn, before any defender has been asked.
    assert met >= {Phase.OCCUPY, *[Phase.DEFEND] * (real.state.round > 1)}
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


def midgame(rules):
    return play_out(Simulation.new(4, rules, seed=1), Random(1), most=60)


def test_guesses_differ_in_all_that_is_hidden_and_repeat_with_their_random():
    seen = midgame(Rules(Mode.SECRET_MISSION, Setup.AUTOMATIC, fog=True)).view(1)
    guesses = [Simulation.from_view(seen, Random(seed)).state for seed in range(5)]
    for part in ("owners", "troops", "hands", "missions_drawn", "seed"):
        assert len({tuple(getattr(guess, part)) for guess in guesses}) > 1, part
    assert Simulation.from_view(seen, Random(0)).state == guesses[0]


def test_a_revealed_view_keeps_its_secrets_but_not_its_dice():
    real = midgame(Rules(Mode.SECRET_MISSION, Setup.AUTOMATIC, fog=True))
    shown = real.view(0, reveal=True)
    guessed = Simulation.from_view(shown, Random(1)).view(0, reveal=True)
    assert replace(guessed, seed=shown.seed) == shown
    assert guessed.seed != shown.seed


def test_a_paused_game_plays_on():
    real = Game(setup=Setup.AUTOMATIC, round_limit=2).start()
    real.state.paused = True
    assert play_out(Simulation.from_view(real.view(1), Random(1)), Random(1)).winners
