from random import Random

import pytest
from hypothesis import strategies as st

from kamchatka.rules import FortifyRule, Phase, Refusal, Setup, decide
from kamchatka.rules.commands import Attack, Fortify
from kamchatka.rules.modes.catalog import LEAST_TERRITORIES_EACH
from tests.boards.random_boards import SHAPES, random_board
from tests.rules.random_play import pairs, random_command
from tests.rules.state_machine import TABLES, run_games
from tests.rules.table import Game


@pytest.mark.parametrize(
    ("examples", "most"), [(3, 40), pytest.param(25, 255, marks=pytest.mark.long)]
)
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_a_game_on_any_board_keeps_the_invariants(mode, players, examples, most):
    fewest = LEAST_TERRITORIES_EACH * max(4, players)
    boards = st.integers(0, 999).map(lambda n: random_board(f"{mode}/{players}/{n}", fewest, most))
    run_games(mode, players, boards, examples, steps=30)


def accepted(game, kind, *troops):
    """Of all pairs of territories, those for which `decide` takes that command."""
    found = set()
    for source in game.board.ids:
        for target in game.board.ids:
            try:
                decide(game.state, game.turn_seat, kind(source, target, *troops))
            except Refusal:
                continue
            found.add((source, target))
    return found


@pytest.mark.parametrize("fortify", [FortifyRule.CHAIN, FortifyRule.ADJACENT])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_attacks_and_marches_offered_are_exactly_those_accepted(shape, fortify):
    board, random = random_board(shape, 15, 20, shape, one_way=0.6), Random(1)
    game = Game(board=board, setup=Setup.AUTOMATIC, fortify=fortify, round_limit=4).start()
    phases = set()
    while game.phase is not Phase.FINISHED:
        seen = game.view(game.waiting_for[0])
        if game.phase is Phase.FORTIFY:
            assert accepted(game, Fortify, 1) == set(pairs(seen.legal.fortifications))
        elif game.phase is Phase.ATTACK and game.version % 4 == 0:
            assert accepted(game, Attack) == set(pairs(seen.legal.attacks))
        phases.add(game.phase)
        game.play(random_command(seen, random))
    assert phases >= {Phase.ATTACK, Phase.FORTIFY}
