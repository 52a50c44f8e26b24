"""On a ring of one-way borders, t0 attacks t1, t1 attacks t2, and so on round to t0."""

import numpy as np
import pytest

from kamchatka.analysis.census import Census, atlas_of
from kamchatka.bots import make_bot
from kamchatka.bots.geography import distances, leading_to, regions_of
from kamchatka.rules import BOT_LEVELS, Board, Continent, Phase, Position, Territory
from kamchatka.rules.board import Symbol
from tests.boards.random_boards import checked
from tests.rules.table import Game

RING = checked(
    Board(
        continents=(Continent("home", "Home", 6), Continent("away", "Away", 0)),
        territories=tuple(
            Territory(
                f"t{t}", f"T{t}", "away" if t > 3 else "home", (f"t{(t + 1) % 12}",), Symbol(1)
            )
            for t in range(12)
        ),
    )
)
OWNERS = (1,) * 4 + (2,) * 4 + (3,) * 4


def after_turn(level, **troops):
    position = Position(OWNERS, tuple(troops.get(t, 1) for t in RING.ids))
    game, bot = Game(position=position, board=RING).start(), make_bot(level, 1)
    while game.turn_seat == 1 and game.phase is not Phase.FINISHED:
        game.play(bot.act(game.view(1)))
    return game


def test_a_gate_is_where_a_continent_can_be_entered():
    assert [region.gates for region in regions_of(RING)] == [(0,), (4,)]
    assert np.argwhere(atlas_of(RING).gates)[:, 1].tolist() == [0, 4]


def test_ways_follow_the_borders():
    assert distances(RING, [2])[:4] == [2, 1, 0, 11]
    assert leading_to(RING, 2, {0, 1, 2, 3}) == {0, 1, 2}


def test_the_census_tells_where_a_seat_attacks_from_where_it_is_attacked():
    owners = np.array([OWNERS], "f").T
    census = Census(atlas_of(RING), np.array([1], "f"), owners, np.ones_like(owners))
    assert np.flatnonzero(census.front).tolist() == [0]
    assert np.flatnonzero(census.bases).tolist() == [3]
    assert np.flatnonzero(census.beside * census.foreign).tolist() == [4]


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_every_level_attacks_along_the_border(level):
    assert after_turn(level, t3=20).owner("t4") == 1


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_gate_is_guarded_though_it_can_attack_nobody(level):
    assert after_turn(level, t4=30, t11=4).on("t0") > 1
