import pytest

from kamchatka.analysis.chances import win_chances
from kamchatka.analysis.story import Turn, analyze, turning_points
from kamchatka.bots.arena.match import Match
from kamchatka.rules import HoldTerritories, Mission, Mode, Rules, State, evolve_move, view
from kamchatka.rules.commands import Resign
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.table_commands import CallOff
from tests.rules.table import Game, turn_start


def chances(**stated):
    game = turn_start(**stated)
    return win_chances(view(game.state, 0, reveal=True))


@pytest.mark.parametrize("mode", list(Mode)[1:])
def test_every_turn_has_its_chances_and_its_counts_as_they_were_at_that_version(mode):
    bots = ("normal",) * (2 if mode is Mode.TWO_PLAYER else 4)
    moves = Match(bots, Rules(mode), seed=3, keep_moves=True).play(1).moves
    turns = {turn.version: turn for turn in analyze(moves).turns}
    starts = [m.version for m in moves if any(isinstance(e, TurnStarted) for e in m.events)]
    assert list(turns) == [*starts, len(moves)]
    assert turns[starts[0]].seat == 0
    state = State()
    for move in moves:
        mover = state.turn_seat
        evolve_move(state, move.seat, move.events)
        if turn := turns.get(move.version):
            assert turn.seat in (mover, 0)
            assert sum(turn.win_chances) == pytest.approx(1)
            assert sum(turn.troops) == sum(state.troops)
            assert turn.territories == [state.owners.count(s.number) for s in state.seats]
            out = [seat.number for seat in state.seats if not seat.can_win]
            assert all(turn.win_chances[seat - 1] == 0 for seat in out)
    assert turn.win_chances[state.winners[0] - 1] == 1


def test_more_troops_give_a_better_chance():
    lands = {"blue": "europe:2 africa:2", "green": "asia:2 australia:2"}
    weak, even, strong = (
        chances(orange=f"north_america:{troops} south_america:2", **lands)[0]
        for troops in (1, 3, 12)
    )
    assert weak < even < 0.85 < strong


def test_armies_of_thousands_are_judged_too():
    assert chances(orange="asia:9000", blue="europe:300", green="africa:300")[0] > 0.85


def test_a_mission_within_reach_counts():
    def with_mission(mission):
        others = {"blue": Mission(destroy_seat=3), "green": Mission(destroy_seat=2)}
        return chances(
            mode=Mode.SECRET_MISSION,
            missions={"orange": mission} | others,
            orange="north_america south_america europe egypt east_africa north_africa:6",
            blue="asia:3",
            green="australia:8",
        )[0]

    near, far = Mission(territories=HoldTerritories(24)), Mission(destroy_seat=2)
    assert with_mission(near) > with_mission(far) + 0.2


def test_the_turning_points_are_the_three_largest_swings_in_the_order_of_play():
    firsts = [0.5, 0.3, 0.35, 0.75, 0.7, 1.0]
    turns = [Turn(10 * i, [c, 1 - c], i, 1 + i % 2, [], [], []) for i, c in enumerate(firsts)]
    points = turning_points(turns)
    assert [(p.start_version, p.version) for p in points] == [(0, 10), (20, 30), (40, 50)]
    assert (points[1].seat, points[1].chance_before, points[1].chance_after) == (2, 0.65, 0.25)


def test_a_game_that_was_called_off_has_no_turns():
    analysis = analyze(Game().play(CallOff()).moves)
    assert (analysis.turns, analysis.turning_points, len(analysis.luck)) == ([], [], 3)


def test_a_game_that_ended_in_the_setup_has_only_its_end():
    game = Game().start().play(Resign(), by="orange").play(Resign(), by="green")
    assert analyze(game.moves).turns[-1].win_chances == [0, 1, 0]
