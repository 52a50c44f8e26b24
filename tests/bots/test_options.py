"""Whole games with fog, teams, a win by share and up to eight seats, in any mix and on any board.

A built-in bot's fault raises in the arena, so finishing a game shows that it had none.
"""

from dataclasses import replace
from random import Random

import pytest

from kamchatka import referee
from kamchatka.analysis.story import analyze
from kamchatka.boards import WORLD
from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.bots.arena.match import Match
from kamchatka.gamefile import read_game, verify, write_game
from kamchatka.rules import BOT_LEVELS, Phase, Rules, Setup, position_of
from kamchatka.rules.commands import Resign, SetDefense
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.seats import Defense
from tests.benchmarks.bot_strength import played
from tests.boards.random_boards import random_board
from tests.bots.options import any_options, numbers
from tests.rules.random_play import random_command
from tests.rules.table import Game

# Numpy only warns of a division by zero.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def any_table(seed, largest):
    random = Random(seed)
    board = WORLD if random.random() < 0.3 else random_board(seed, most=largest)
    return random, board, *any_options(random, board)


@pytest.mark.parametrize("number", numbers(8, 160))
def test_every_level_plays_any_options_and_the_game_is_verified_and_analyzed(number):
    largest, round_limit = (30, 6) if number < 8 else (60 if number % 8 else 255, 40)
    random, board, rules, seats = any_table(f"options/{number}", largest)
    bots = ("hard", *random.sample(["easy", "normal"], 2), *random.choices(BOT_LEVELS, k=5))
    game = Match(bots[:seats], replace(rules, round_limit=round_limit), number, True, board)
    moves = game.play(random.randint(1, 8)).moves
    winners = verify(moves).winners
    turns = analyze(moves).turns
    assert winners
    for turn in turns:
        assert min(turn.win_chances) >= 0
        assert sum(turn.win_chances) == pytest.approx(1)
        assert all(turn.win_chances[seat - 1] > 0 for seat in winners)
    assert sum(turns[-1].win_chances[seat - 1] for seat in winners) == pytest.approx(1)


@pytest.mark.parametrize("number", numbers(6, 160))
def test_a_new_bot_can_stand_in_at_any_move_while_others_play_at_random_or_resign(number):
    random, board, rules, seats = any_table(f"stand-in/{number}", 30 if number < 6 else 60)
    stated = {name: getattr(rules, name) for name in rules.__slots__}
    game = Game(seats, seed=number, board=board, **stated).start()
    game.play(SetDefense(Defense.ASK), by=1)
    stood_in = 0
    while game.phase is not Phase.FINISHED and game.version < (250 if number < 6 else 700):
        seat = game.waiting_for[0]
        if seats > 2 and random.random() < 0.005:
            game.play(Resign(), by=random.choice(game.contenders).number)
        elif random.random() < 0.3:
            game.play(random_command(game.view(seat), random))
        else:
            seen = game.view(seat)
            game.play(make_bot(random.choice(BOT_LEVELS), 1).act(seen), by=seat)
            stood_in += 1
    assert stood_in


def test_bots_play_on_from_the_file_of_a_team_game_in_which_an_ally_is_out():
    rules = Rules(setup=Setup.AUTOMATIC, fog=True, team_size=2, win_percent=90)
    moves = Match(("normal",) * 8, rules, 1, keep_moves=True).play(1).moves
    game = referee.Game()
    for move in read_game(write_game(moves)):
        game.apply(move)
        starts_turn = any(isinstance(event, TurnStarted) for event in move.events)
        if starts_turn and any(seat.eliminated for seat in game.state.seats):
            break
    entrants = [Entrant("normal", make_bot("normal", seat)) for seat in range(8)]
    fork = [move for move, _ in play_game(entrants, rules, "fork", position_of(game.state))]
    first, *_, last = analyze(fork).turns
    out = first.territories.index(0)
    assert first.side_chances[out] == first.side_chances[(out + 4) % 8] > 0
    assert [i for i, chance in enumerate(last.side_chances, 1) if chance] == [*verify(fork).winners]


@pytest.mark.long
@pytest.mark.parametrize(("row", "least"), [("fog", 0.5), ("teams", 0.75)])
def test_hard_beats_normal_under_fog_and_in_teams(row, least):
    standings = played(row, games=400, jobs=1)
    assert standings.bots[0].wins >= least * 400
    assert standings.capped < 4
