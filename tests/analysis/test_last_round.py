from dataclasses import replace

from kamchatka.analysis.chances import FAR, win_chances
from kamchatka.analysis.horizon import beaten_seats, turns_left
from kamchatka.analysis.land_grab import LandGrab
from kamchatka.analysis.story import analyze
from kamchatka.rules import HoldTerritories, Mission, Mode, view
from kamchatka.rules.commands import Attack, Resign, StepAway, VoteEnd
from kamchatka.rules.table_commands import Abandon
from scripts.last_rounds import forked_game
from tests.rules.table import CAVALRY, turn_start

# Orange has 30 territories. Green has 6 and a big stack, and blue has 6.
LOPSIDED = {
    "rest": "orange",
    "blue": "africa",
    "green": "australia:2 siam:150 india:2",
    "round": 5,
}
# The round began with green, so that blue's turn is the game's last.
LAST_TURN = {"first_seat": 3, "turn_seat": 2, "round": 5, "round_limit": 5}
CAPITALS = {
    "mode": Mode.CAPITALS,
    "capitals": {"orange": "peru", "blue": "egypt", "green": "india"},
}


def seen(**stated):
    return view(turn_start(**stated).state, 0, reveal=True)


def last_turning_point(game):
    """Of the game's last turn, if that is one."""
    assert game.winners
    points = analyze(game.moves).turning_points
    return next((point for point in points if point.version == game.version), None)


def test_a_big_stack_with_no_turn_left_has_no_chance():
    assert win_chances(seen(**LOPSIDED))[2] > 0.5
    assert win_chances(seen(**LOPSIDED | LAST_TURN)) == [1, 0, 0]


def test_the_same_stack_is_the_favourite_while_it_has_a_turn():
    assert win_chances(seen(**LOPSIDED, first_seat=1, turn_seat=3, round_limit=5))[2] > 0.7


def test_a_stack_with_no_turn_left_has_no_chance_while_two_rivals_still_have_one():
    orange, _, green = win_chances(seen(**LOPSIDED, first_seat=3, round_limit=5))
    assert orange > 0.95 and green == 0


def test_a_last_round_that_was_voted_for_counts_as_a_limit_does():
    limited = seen(**LOPSIDED, first_seat=3, round_limit=5)
    game = turn_start(**LOPSIDED, first_seat=3)
    for seat in (1, 2, 3):
        game.play(VoteEnd(), by=seat)
    assert win_chances(view(game.state, 0, reveal=True)) == win_chances(limited)


def test_a_limit_that_is_far_off_changes_nothing():
    assert win_chances(seen(**LOPSIDED, round_limit=5 + FAR)) == win_chances(seen(**LOPSIDED))


def test_the_last_seat_is_likelier_to_catch_up_the_more_troops_it_has():
    lands = {"rest": "orange", "green": "australia south_america"}
    few, some, many = (
        win_chances(seen(**lands, **LAST_TURN, blue=f"africa europe ukraine:{troops}"))[1]
        for troops in (1, 4, 40)
    )
    assert few < some < many and many > 0.9


def test_capitals_count_before_territories():
    lands = {"rest": "orange", "blue": "madagascar", "green": "india:50 peru:50"}
    assert win_chances(seen(**lands, **LAST_TURN, **CAPITALS))[2] > 0.8


def test_turns_are_counted_from_the_seat_that_opens_the_round_even_if_it_is_out():
    stated = {"seats": 4, "orange": "peru", "yellow": "siam", "round": 3, "round_limit": 5}
    assert turns_left(seen(**stated, first_seat=2, turn_seat=4)) == {4: 3, 1: 3, 3: 2}


def test_a_seat_without_a_turn_can_win_if_another_may_cut_down_the_leader():
    lands = {"rest": "orange", "blue": "south_america:9", "green": "asia australia"}
    assert beaten_seats(seen(**lands, **LAST_TURN)) == set()


def test_a_set_of_cards_may_keep_a_seat_in_the_running():
    assert beaten_seats(seen(**LOPSIDED | LAST_TURN)) == {2, 3}
    assert beaten_seats(seen(**LOPSIDED | LAST_TURN, cards={"blue": 3})) == {3}


def test_a_seat_without_a_turn_can_win_by_a_mission_that_another_completes():
    def beaten(mission):
        far = Mission(territories=HoldTerritories(18, 2))
        missions = {"orange": far, "blue": far, "green": mission, "yellow": far}
        stated = LOPSIDED | LAST_TURN | {"seats": 4, "yellow": "brazil"}
        return beaten_seats(seen(**stated, mode=Mode.SECRET_MISSION, missions=missions))

    assert 3 in beaten(Mission(territories=HoldTerritories(24)))
    assert 3 not in beaten(Mission(destroy_seat=4))


def test_the_neutral_army_is_no_rival_for_the_score():
    lands = {"orange": "asia", "blue": "peru", "first_seat": 1, "turn_seat": 2}
    assert win_chances(seen(seats=2, **lands, round_limit=1)) == [1, 0, 0]


def test_no_seat_that_was_called_beaten_wins_a_last_round_between_bots():
    rounds = [r for number in range(6) for r in forked_game(f"beaten/{number}").last_rounds]
    verdicts = [(beaten_seats(turn), set(r.winners)) for r in rounds for turn in r.turns]
    assert any(beaten for beaten, _ in verdicts)
    assert not any(beaten & winners for beaten, winners in verdicts)


def test_a_land_grab_spends_the_income_and_a_set_and_can_march_on_a_capital():
    def after(start, for_capitals=False):
        grab = LandGrab(start, toll=1)
        grab.play(start.seats[0], for_capitals=for_capitals)
        return grab.owners.count(1), grab.capitals(1)

    lands = {"orange": "peru", "blue": "egypt:2"}
    assert after(seen(**lands)) == (2, 0)
    armed = seen(**lands, cards={"orange": [c for c in CAVALRY if c != "peru"][:3]}, **CAPITALS)
    assert after(armed) == (5, 1)
    assert after(armed, for_capitals=True) == (4, 2)
    assert after(replace(armed, sets_traded=5))[0] > 10


def test_a_last_turn_that_changed_nothing_is_no_turning_point():
    game = turn_start(**LOPSIDED, first_seat=3, round_limit=5).end_turn().end_turn()
    assert game.winners == (1,)
    assert last_turning_point(game) is None


def test_a_last_turn_in_which_the_favourite_wins_on_points_is_no_turning_point():
    game = turn_start(rest="orange", blue="africa europe", green="australia", **LAST_TURN)
    game.end_turn()
    assert 0.5 < analyze(game.moves).turns[0].win_chances[0] < 1
    assert last_turning_point(game) is None


def test_a_last_turn_that_upsets_the_favourite_is_a_turning_point():
    lands = {"orange": "south_america:30 siam:9", "blue": "australia"}
    game = turn_start(seats=2, **lands, first_seat=1, turn_seat=2, round_limit=1)
    game.reinforce("indonesia")
    for dice in ["6 6 6 / 1 1"] * 4 + ["6 6 6 / 1"]:
        game.play(Attack("indonesia", "siam"), dice=dice)
    assert game.end_turn().winners == (2,)
    point = last_turning_point(game)
    assert (point.seat, point.chance_after) == (2, 1)


def test_a_vote_to_end_is_not_credited_to_the_turn_in_which_it_fell():
    game = turn_start(**LOPSIDED, first_seat=3, turn_seat=2)
    for seat in (1, 2, 3):
        game.play(VoteEnd(), by=seat)
    analysis = analyze(game.end_turn().moves)
    assert analysis.turns[0].win_chances[2] > 0.5
    assert (analysis.turns[1].win_chances, analysis.turning_points) == ([1, 0, 0], [])


def test_the_scoring_of_a_deserted_game_is_no_turning_point():
    game = turn_start(**LOPSIDED)
    for seat in (1, 2, 3):
        game.play(StepAway(), by=seat)
    assert last_turning_point(game.play(Abandon())) is None


def test_a_leader_that_resigns_in_the_last_turn_turns_the_game():
    game = turn_start(**LOPSIDED | LAST_TURN).play(Resign(), by="orange").end_turn()
    point = last_turning_point(game)
    assert abs(point.chance_after - point.chance_before) == 1
