"""One player cannot freeze or end a game. Edition 1 keeps what it did."""

from itertools import cycle, islice

import pytest

from kamchatka.rules import LAST_MOVE, Absence, Defense, Ending, Mode, Phase, Setup, side_moves
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    ComeBack,
    EndAttack,
    EndTurn,
    Resign,
    SetDefense,
    StepAway,
    VoteAway,
    VoteEnd,
)
from kamchatka.rules.table_commands import ExtendClock, HandOverSeat, Pause, Resume, SetClock
from tests.rules.table import FIRST_EDITION, Game, position

STRAIT = {"orange": "alaska:9", "blue": "kamchatka:3 japan"}
FOUR = {"seats": 4, "yellow": "peru", **STRAIT}
ORDERS = (SetDefense(Defense.ONE_DIE), SetDefense(Defense.MOST_DICE))
DAY = 24 * 3600


def repeat(game, commands, times, by):
    for command in islice(cycle(commands), times):
        game.play(command, by=by)
    return game


@pytest.mark.parametrize(
    ("commands", "by"),
    [
        (ORDERS, "blue"),
        ((StepAway(), ComeBack()), "blue"),
        ((Pause(), Resume()), "orange"),
        ((SetClock(60), SetClock(90)), "orange"),
    ],
)
def test_a_seat_has_100_side_moves_in_a_turn_and_100_more_in_the_next(commands, by):
    game = repeat(position(**STRAIT), commands, 100, by)
    refusal = game.refuses(commands[0], "LIMIT_REACHED", by=by)
    assert refusal.metadata == {"name": "side_moves_per_turn", "limit": "100"}
    game.play(ORDERS[0], by="green")
    repeat(game.end_turn(), commands, 100, by)


def test_a_vote_to_end_can_always_be_given_but_not_for_ever_taken_back():
    game = repeat(position(**STRAIT), (VoteEnd(), VoteEnd(withdraw=True)), 99, "blue")
    game.refuses(VoteEnd(withdraw=True), "LIMIT_REACHED", by="blue")
    assert repeat(game, ORDERS, 100, "green").play(VoteEnd(), by="green").seat(3).wants_end


def test_hand_overs_count_against_the_host_whoever_uses_the_codes_but_taking_back_is_open():
    game = position(**STRAIT)
    for number in range(100):
        game.play(HandOverSeat(2), by=f"puppet {number}")
    game.refuses(HandOverSeat(2), "LIMIT_REACHED", by="one more")
    assert game.play(HandOverSeat(2), by="blue").seat(2).former_player_ids == ()


def test_the_side_moves_of_a_whole_game_are_bounded_too(monkeypatch):
    monkeypatch.setattr(side_moves, "MOST_IN_GAME", 150)
    game = repeat(repeat(position(**STRAIT), ORDERS, 100, "blue").end_turn(), ORDERS, 50, "blue")
    refusal = game.end_turn().refuses(ORDERS[0], "LIMIT_REACHED", by="blue")
    assert refusal.metadata["name"] == "side_moves_per_game"


def test_a_seat_at_its_limit_can_still_play_vote_and_resign():
    game = repeat(position(**STRAIT), ORDERS, 100, "blue").wait(600).play(VoteAway(1), by="blue")
    assert repeat(game, ORDERS, 100, "orange").play(EndAttack()).play(Resign(), by="blue")


@pytest.mark.parametrize(("edition", "ends"), [({}, False), ({"edition": FIRST_EDITION}, True)])
def test_side_moves_do_not_count_towards_the_limit_of_moves(edition, ends):
    game = position(**STRAIT, **edition)
    game.state.version = LAST_MOVE - 2
    repeat(game, ORDERS, 2, "blue")
    assert (game.phase is Phase.FINISHED) == ends
    assert ends or game.play(EndAttack()).phase is Phase.FORTIFY


def test_edition_1_has_no_cap():
    assert repeat(position(**STRAIT, edition=FIRST_EDITION), ORDERS, 150, "blue").version == 152


def test_after_ten_minutes_any_player_resumes_and_the_host_cannot_pause_again_in_that_round():
    game = position(**STRAIT).play(Pause()).wait(599)
    game.refuses(Resume(), "NOT_HOST", by="blue")
    game.wait(1).refuses(Resume(), "NOT_HOST", by="stranger")
    game.play(Resume(), by="blue").end_turn().refuses(Pause(), "PAUSE_OVERRULED")
    game.end_turn().end_turn().play(Pause()).wait(599).refuses(Resume(), "NOT_HOST", by="blue")


def test_a_player_who_is_out_cannot_resume():
    game = position(**STRAIT).play(Resign(), by="blue").play(Pause()).wait(DAY)
    game.refuses(Resume(), "NOT_HOST", by="blue")


def test_short_pauses_add_up_within_a_round():
    game = position(**STRAIT).play(Pause()).wait(400).play(Resume()).end_turn().play(Pause())
    game.wait(199).refuses(Resume(), "NOT_HOST", by="blue")
    assert not game.wait(1).play(Resume(), by="blue").paused


def test_in_edition_1_a_pause_is_the_hosts():
    game = position(**STRAIT, edition=FIRST_EDITION).play(Pause()).wait(DAY)
    game.refuses(Resume(), "NOT_HOST", by="blue")


def test_a_vote_carries_with_more_than_half_of_the_others():
    game = position(**FOUR).wait(600).play(VoteAway(1), by="blue")
    assert not game.seat(1).away
    assert game.play(VoteAway(1), by="green").seat(1).away


def test_in_edition_1_a_vote_needs_all_the_others_however_long_it_stands():
    game = position(**FOUR, edition=FIRST_EDITION).wait(600).play(VoteAway(1), by="blue")
    assert not game.play(VoteAway(1), by="green").wait(9 * DAY).seat(1).away


def test_one_vote_carries_when_it_has_stood_for_a_day():
    game = position(**STRAIT).wait(600).play(VoteAway(1), by="blue")
    assert game.engine.status(0).vote_time == game.time + DAY * 1000
    assert not game.wait(DAY - 1).seat(1).away
    assert game.wait(1).last(ev.SeatWentAway) == [ev.SeatWentAway(1, Absence.VOTED)]
    assert game.timer.due is None


def test_a_votes_day_stands_still_in_a_pause_and_gets_an_outage_back():
    game = position(**STRAIT).wait(600).play(VoteAway(1), by="blue").play(ExtendClock(50))
    game.wait(DAY - 50).play(Pause()).wait(3 * DAY).play(Resume())
    assert (game.wait(99).seat(1).away, game.wait(1).seat(1).away) == (False, True)


def test_each_seat_that_holds_up_the_capitals_has_its_own_day():
    game = Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC).start().do_least().wait(600)
    game.play(VoteAway(2), by="orange").wait(100).play(VoteAway(3), by="orange")
    assert not game.wait(DAY - 101).seat(2).away
    # With blue away, orange is all of the others.
    assert [seat.away for seat in game.wait(1).seats] == [False, True, True]


@pytest.mark.parametrize(
    "dodge", [ORDERS, (StepAway(), ComeBack()), (Pause(), Resume()), (VoteEnd(), VoteEnd(True))]
)
def test_side_moves_neither_put_a_vote_off_nor_void_it(dodge):
    game = repeat(position(**FOUR).wait(599), dodge, 2, "orange").wait(1)
    game.play(VoteAway(1), by="blue")
    if dodge[0] != StepAway():
        repeat(game, dodge, 2, "orange")
    assert game.play(VoteAway(1), by="green").seat(1).away


def test_time_in_a_pause_is_not_held_against_the_seat_in_turn():
    game = position(**STRAIT, turn_seat=2).wait(100).play(Pause()).wait(DAY).play(Resume())
    game.wait(499).refuses(VoteAway(2), "NOT_STALLED", by="orange")
    game.wait(1).play(VoteAway(2), by="orange")


def test_a_seat_cannot_come_back_from_every_vote_without_a_move():
    game = position(seats=2, rest="gray", **STRAIT).wait(600).play(VoteAway(1), by="blue")
    game.play(ComeBack(), by="orange").play(VoteAway(1), by="blue")
    assert game.legal("orange") is None
    game.play(EndAttack(), stand_in=True).refuses(ComeBack(), "STAND_IN_FIRST", by="orange")
    assert not game.play(EndTurn(), stand_in=True).play(ComeBack(), by="orange").seat(1).away


def test_side_moves_do_not_save_a_seat_that_keeps_timing_out():
    game = position(**STRAIT, turn_seconds=30).wait(30).play(ORDERS[0], by="orange")
    assert game.end_turn().end_turn().wait(30).seat(1).away


@pytest.mark.parametrize(
    ("edition", "deadline"), [({}, 160_000), ({"edition": FIRST_EDITION}, None)]
)
def test_a_clock_set_on_a_game_without_one_starts_now(edition, deadline):
    assert position(**STRAIT, **edition).wait(100).play(SetClock(60)).timer.deadline == deadline


def test_a_clock_set_while_the_defender_is_asked_starts_after_the_answer():
    game = position(**STRAIT).play(SetDefense(Defense.ASK), by="blue")
    game.play(Attack("alaska", "kamchatka", dice=1)).play(SetClock(30)).wait(60)
    assert (game.turn_seat, game.timer.deadline) == (1, 90_000)


def test_changing_a_running_clock_wins_the_host_no_time():
    game = position(**STRAIT, turn_seconds=60).wait(50).play(SetClock(0)).play(SetClock(DAY))
    assert game.timer.deadline == 60_000


def test_a_clock_that_the_host_has_stretched_shields_the_others_from_votes_but_not_the_host():
    game = position(**STRAIT).play(SetClock(7 * DAY)).wait(600).play(VoteAway(1), by="blue")
    game.end_turn().wait(DAY).refuses(VoteAway(2), "NOT_STALLED", by="orange")


def test_taking_the_clock_away_does_not_let_the_host_vote_sooner_than_it_ran_out():
    game = position(**STRAIT, turn_seconds=DAY).play(SetClock(0)).end_turn().wait(DAY - 1)
    game.refuses(VoteAway(2), "NOT_STALLED", by="orange")
    game.wait(1).play(VoteAway(2), by="orange")


def test_a_seat_that_is_away_need_not_agree_to_end():
    game = position(**STRAIT).play(StepAway(), by="green").play(VoteEnd(), by="orange")
    assert game.play(VoteEnd(), by="blue").last(ev.LastRoundAnnounced) == [
        ev.LastRoundAnnounced(1, Ending.AGREEMENT)
    ]


@pytest.mark.parametrize(("edition", "last"), [({}, 1), ({"edition": FIRST_EDITION}, 0)])
def test_a_vote_to_end_carries_when_the_last_to_agree_goes_away(edition, last):
    game = position(**STRAIT, **edition).play(VoteEnd(), by="orange").play(VoteEnd(), by="blue")
    assert game.play(StepAway(), by="green").last_round == last


def test_those_yet_to_agree_are_neither_away_nor_out():
    game = position(**FOUR).play(Resign(), by="green").play(StepAway(), by="yellow")
    assert game.engine.status(0).yet_to_agree == ()
    assert game.play(VoteEnd(), by="blue").engine.status(0).yet_to_agree == (1,)


def test_a_game_whose_players_are_all_away_is_not_ended_by_an_old_vote():
    game = position(**STRAIT).play(StepAway(), by="blue").play(StepAway(), by="green")
    assert not game.play(StepAway(), by="orange").play(VoteEnd(), by="blue").last_round
