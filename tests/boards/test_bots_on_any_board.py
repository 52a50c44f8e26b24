"""A built-in bot's fault raises in the arena, so finishing a game shows that it had none."""

from random import Random

import pytest

from kamchatka.analysis.story import analyze
from kamchatka.bots.arena.match import Match
from kamchatka.gamefile import verify
from kamchatka.rules import BOT_LEVELS, CardValues, FortifyRule, Mode, Rules, Setup
from kamchatka.rules.modes.catalog import LEAST_TERRITORIES_EACH, MODES
from tests.boards.random_boards import SHAPES, random_board

# Numpy only warns of a division by zero.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

OPENINGS = [(mode, setup) for mode, rules in MODES.items() for setup in rules.setups]


def play_and_analyze(board, mode, setup, seed, round_limit):
    random = Random(seed)
    room = len(board.territories) // LEAST_TERRITORIES_EACH
    seats = random.choice([n for n in MODES[mode].seats if n <= room])
    others = random.sample(["easy", "normal"], 2) + random.choices(BOT_LEVELS, k=3)
    rules = Rules(
        mode,
        setup,
        random.choice(list(FortifyRule)),
        random.choice(list(CardValues)),
        seats in MODES[mode].short_game_seats and random.random() < 0.5,
        round_limit=round_limit,
    )
    game = Match(("hard", *others)[:seats], rules, seed, True, board).play(random.randint(1, 6))
    winners = verify(game.moves).winners
    assert winners
    turns = analyze(game.moves).turns
    for turn in turns:
        assert min(turn.win_chances) >= 0
        assert sum(turn.win_chances) == pytest.approx(1)
    assert all(turn.win_chances[seat - 1] > 0 for turn in turns for seat in winners)


@pytest.mark.parametrize("number", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.parametrize(("mode", "setup"), OPENINGS)
def test_every_level_plays_a_small_board_and_the_game_is_analyzed(mode, setup, number):
    seed = f"{mode.name}/{setup.name}/{number}"
    play_and_analyze(random_board(seed, most=30), mode, setup, seed, round_limit=12)


@pytest.mark.parametrize(
    "shape", ["grid", *(pytest.param(s, marks=pytest.mark.long) for s in SHAPES if s != "grid")]
)
def test_every_level_plays_the_largest_boards(shape):
    board = random_board(shape, fewest=255, shape=shape, one_way=0.3)
    play_and_analyze(board, Mode.CLASSIC, Setup.AUTOMATIC, shape, round_limit=1)


@pytest.mark.long
@pytest.mark.parametrize("number", range(20))
@pytest.mark.parametrize(("mode", "setup"), OPENINGS)
def test_every_level_plays_any_board_and_the_game_is_analyzed(mode, setup, number):
    seed = f"long/{mode.name}/{setup.name}/{number}"
    board = random_board(seed, most=60 if number % 4 else 255)
    play_and_analyze(board, mode, setup, seed, round_limit=40)
