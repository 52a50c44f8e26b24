"""What master does beyond the other levels, and whether its parts tell the truth."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from kamchatka.analysis.census import Census, atlas_of
from kamchatka.bots.arena.match import Match
from kamchatka.bots.hard.player import theater_of
from kamchatka.bots.master.course import Course
from kamchatka.bots.master.effort import THOROUGH
from kamchatka.bots.master.hunts import hunt
from kamchatka.bots.master.judge import Judge, trained_model
from kamchatka.bots.master.kills import kills_of
from kamchatka.bots.master.moves import Campaign
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.position import Position, chance_of_set
from kamchatka.bots.master.replies import after_replies
from kamchatka.bots.sides import held_by
from kamchatka.engine import Simulation
from kamchatka.rules import Phase, Refusal, Rules, Setup, Symbol
from kamchatka.rules.commands import Occupy
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.events import CardsTraded
from kamchatka.rules.table_commands import SeatBot
from tests.benchmarks.bot_strength import played
from tests.bots.test_judgement import play_turn
from tests.rules.table import Game, position, turn_start

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def hunt_of(seen, victim):
    return hunt(theater_of(seen, 0, ()), held_by(seen, victim), THOROUGH[0])


def carried_out(seen, assault, random):
    """Whether the attacks all succeed, with real dice and no second thoughts."""
    campaign = Campaign({}, assault.steps, assault.victory(), 0, [], assault.wearing, is_hunt=True)
    course = Course(Plan(Position.of(seen), 0, (), False, campaigns=(campaign,)), seen.version)
    game, index = Simulation.from_view(seen, random), seen.board.index
    while True:
        now = game.view(1)
        if now.phase is Phase.OCCUPY:
            ends, most = (
                (index[now.battle.source], index[now.battle.target]),
                now.legal.occupy_troops,
            )
            following = course.following(now, *ends, most)
            game.play(1, Occupy(most if following is None else following))
        elif attack := course.next_attack(now, in_fog=False):
            game.play(1, attack)
        else:
            return all(now.owners[target] == 1 for target in assault.sources)


@pytest.mark.parametrize(
    "stated",
    [
        {"orange": "siam:16", "blue": "australia:2"},
        {"orange": "ukraine:27", "blue": "africa:2 south_america"},
        {"orange": "alaska:9 siam:11", "blue": "greenland:2 australia"},
        {"orange": "siam:62", "blue": "australia indonesia:55"},
    ],
)
def test_a_hunt_succeeds_about_as_often_as_it_says(stated):
    seen, random = position(**stated, rest="green").view(1), Random(1)
    assault = hunt_of(seen, 2)
    successes = sum(carried_out(seen, assault, random) for _ in range(150))
    assert 0.3 < assault.odds < 0.97
    assert successes / 150 == pytest.approx(assault.odds, abs=0.12)


def test_two_armies_take_one_that_neither_could_take_alone():
    game = turn_start(
        green="north_america:4 europe:4 asia:4",
        blue="peru:40",
        orange="venezuela:27 brazil:29",
        cards={"orange": 2, "blue": 4},
        sets_traded=12,
    )
    alone = position(orange="venezuela:27", blue="peru:40", rest="green").view(1)
    assert hunt_of(alone, 2) is None
    assert hunt_of(replace(game.view(1), phase=Phase.ATTACK), 2).odds > 0.9
    assert play_turn(game, "master").seat(2).eliminated


def test_it_kills_for_the_cards_that_pay_for_the_next_kill():
    game = turn_start(
        green="asia europe north_america south_america africa ural:12",
        blue="siam:3 india",
        orange="australia indonesia:14",
        cards={"orange": 2, "blue": 4},
        sets_traded=22,
    )
    play_turn(game, "master")
    assert game.events(CardsTraded)
    assert game.winners == (1,)


def test_an_army_that_its_own_land_walls_in_threatens_nobody():
    def odds(army):
        seen = position(orange=f"australia siam {army}", blue="india:9", rest="green").view(1)
        owners, troops = (np.array([values], "f").T for values in (seen.owners, seen.troops))
        atlas = atlas_of(seen.board)
        census = Census(atlas, np.array([1, 2, 3], "f"), owners, troops)
        return kills_of(atlas, census, np.full((2, 3, 1), 3, "f"), np.zeros((2, 3, 3, 1), "f")).odds

    assert odds("siam:40")[0, 0, 1, 0] > 0.9
    assert odds("indonesia:40")[0, 0, 1, 0] < 0.1


def test_the_replies_show_that_a_full_hand_within_a_rivals_reach_is_lost():
    def chance(army):
        game = position(
            green="north_america:2 europe:2 africa:2",
            blue=f"asia south_america {army}:50",
            orange="australia indonesia:22",
            cards={"orange": 5},
            sets_traded=12,
        )
        seen = game.view(1)
        return after_replies(Judge(seen, trained_model()), [Position.of(seen)], [0.3])[0]

    assert chance("siam") < 0.03
    assert chance("argentina") > 0.15


def test_the_chance_of_a_set_counts_the_cards_that_are_known():
    alike, other = Symbol.INFANTRY, Symbol.CAVALRY
    assert chance_of_set((alike, alike, other, other), 4) == 0
    assert chance_of_set((alike, alike, other), 4) == pytest.approx(0.68, abs=0.01)
    assert chance_of_set((), 3) == pytest.approx(0.42, abs=0.01)
    assert chance_of_set((alike, alike, other, other), 5) == 1


def test_a_seed_repeats_its_game():
    match = Match(
        ("master", "hard", "normal"), Rules(setup=Setup.AUTOMATIC, round_limit=4), 1, True
    )
    assert match.play(1).moves == match.play(1).moves


def test_a_lobby_of_release_1_seats_no_master():
    game = Game(["orange", "blue", "open"], edition=EDITIONS[1])
    with pytest.raises(Refusal, match="older than that option"):
        game.engine.decide_table("orange", SeatBot(3, "master"))


@pytest.mark.long
def test_it_wins_more_than_its_share_against_hard():
    standings = played("master", 120, jobs=2)
    assert standings.interval(standings.bots[0])[0] > 0.25
