"""A built-in bot's refused command raises in the arena, so finishing shows that none was."""

from itertools import product
from random import Random

import pytest

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.match import Match
from kamchatka.rules import (
    BOT_LEVELS,
    MOST_POSITION_TROOPS,
    CardValues,
    FortifyRule,
    Mode,
    Phase,
    Position,
    Rules,
    Setup,
    bot_seats,
    view,
)
from kamchatka.rules.commands import Resign, SetDefense, StepAway
from kamchatka.rules.seats import Defense
from tests.rules.random_play import random_command
from tests.rules.table import Game

MODES = list(Mode)[1:]
# Master takes seconds for each of these games. tests/bots/test_options.py has short ones.
LEVELS = [
    pytest.param(level, marks=[pytest.mark.long] * (level == "master")) for level in BOT_LEVELS
]


def any_match(mode, number, levels):
    """Goes through the options in turn, with as many seats and such levels as chance gives."""
    random = Random(f"{mode}/{number}")
    seats = 2 if mode is Mode.TWO_PLAYER else random.randint(3, 6)
    setups = [Setup.DEAL, Setup.AUTOMATIC] + [Setup.CLAIM] * (mode in (Mode.CLASSIC, Mode.CAPITALS))
    options = list(product(list(FortifyRule)[1:], list(CardValues)[1:], setups))
    fortify, cards, setup = options[number * 5 % len(options)]
    short = mode is Mode.CAPITALS and seats > 3 and random.random() < 0.5
    bots = [levels[0], *random.choices(levels[1:], k=seats - 1)]
    return Match(tuple(bots), Rules(mode, setup, fortify, cards, short), seed=number)


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("mode", MODES)
def test_the_levels_finish_a_game_together(mode, number):
    game = any_match(mode, number, ("hard", "normal", "easy")).play(1)
    assert len(game.winners) == 1
    assert not game.capped


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize("mode", MODES)
def test_bots_finish_200_games_of_each_mode(mode):
    levels = [("normal" if n % 2 else "hard", "normal", "easy") for n in range(200)]
    games = [any_match(mode, n, levels[n]).play(n) for n in range(200)]
    assert all(game.winners for game in games)
    assert sum(game.capped for game in games) < 2


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_finishes_a_game_against_itself_with_the_largest_armies(level):
    random = Random(1)
    troops = tuple(random.choice((1, 500, MOST_POSITION_TROOPS)) for _ in range(42))
    entrants = [Entrant(level, make_bot(level, seat)) for seat in range(3)]
    position = Position((1, 2, 3) * 14, troops)
    *_, (_, state) = play_game(entrants, Rules(round_limit=4), "large", position)
    assert state.winners
    assert sum(state.troops) < 0.9 * sum(troops)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("mode", MODES)
def test_a_new_bot_can_make_any_move_of_a_game_that_others_play_at_random(mode, level):
    random, phases = Random(2), set()
    game = Game(2 if mode is Mode.TWO_PLAYER else 4, mode=mode).start()
    game.play(SetDefense(Defense.ASK), by=1)
    while game.phase is not Phase.FINISHED and game.version < 420:
        seen = game.view(game.waiting_for[0])
        if game.round == 3 and len(game.contenders) == 4:
            game.play(Resign(), by=4)
        elif random.random() < 0.5 or game.phase in (Phase.DEFEND, Phase.OCCUPY):
            phases.add(game.phase)
            game.play(make_bot(level, 1).act(seen))
        else:
            game.play(random_command(seen, random))
    assert phases >= {Phase.REINFORCE, Phase.ATTACK, Phase.OCCUPY, Phase.FORTIFY}


def test_the_normal_bot_stands_in_from_the_middle_of_a_turn():
    game = Game(setup=Setup.AUTOMATIC).start()
    seat = game.turn_seat
    game.do_least().play(StepAway(), by=seat)
    while bot_seats(game.state):
        game.play(make_bot("normal").act(view(game.state, seat, stand_in=True)), stand_in=True)
    assert game.turn_seat != seat
