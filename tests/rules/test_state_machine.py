"""Plays every mode, number of players and option, with legal and illegal commands."""

import pytest
from hypothesis import strategies as st

from kamchatka.boards import WORLD
from tests.rules.state_machine import TABLES, run_games


@pytest.mark.parametrize("examples", [4, pytest.param(60, marks=pytest.mark.long)])
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_any_game_keeps_the_invariants(mode, players, examples):
    run_games(mode, players, st.just(WORLD), examples)
