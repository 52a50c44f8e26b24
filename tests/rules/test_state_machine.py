"""Plays every mode, number of players and option, with legal and illegal commands."""

import pytest
from hypothesis import strategies as st

from kamchatka.boards import WORLD
from tests.boards.random_boards import random_board
from tests.rules.state_machine import TABLES, TABLES_WITH_OPTIONS, run_games


@pytest.mark.parametrize("examples", [4, pytest.param(60, marks=pytest.mark.long)])
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_any_game_keeps_the_invariants(mode, players, examples):
    run_games(mode, players, st.just(WORLD), examples)


@pytest.mark.parametrize("examples", [4, pytest.param(40, marks=pytest.mark.long)])
@pytest.mark.parametrize(("mode", "players", "options"), TABLES_WITH_OPTIONS, ids=str)
def test_so_does_one_with_fog_teams_or_more_seats(mode, players, options, examples):
    boards = st.sampled_from([WORLD, random_board("options", 24, 30, one_way=0.6)])
    run_games(mode, players, boards, examples, **options)
