import pytest

from kamchatka.rules import (
    CardValues,
    Defense,
    Ending,
    Mode,
    Phase,
    Setup,
    bot_seats,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    ComeBack,
    Defend,
    EndAttack,
    EndTurn,
    Resign,
    SetDefense,
    StepAway,
)
from kamchatka.rules.table_commands import (
    Abandon,
    ExtendClock,
    Pause,
    Resume,
    SetClock,
    TimeOut,
)
from tests.rules.table import ARTILLERY, CAVALRY, INFANTRY, Game, position, turn_start

STRAIT = {"orange": "alaska:9", "blue": "kamchatka:9 japan"}
DAY = 24 * 3600


def asking(**stated):
    return position(**STRAIT, **stated).play(SetDefense(Defense.ASK), by="blue")


def attack(game):
    return game.play(Attack("alaska", "kamchatka", dice=1))


def test_the_clock_starts_with_the_game_and_not_with_the_lobby():
    game = Game(turn_seconds=DAY).wait(5 * DAY)
    assert game.timer.due is None
    assert game.start().timer.deadline == 6 * DAY * 1000


def test_the_clock_covers_a_whole_turn():
    game = turn_start(**STRAIT, turn_seconds=60).wait(30).reinforce("alaska").wait(29)
    assert game.play(EndAttack()).turn_seat == 1
    assert game.wait(1).turn_seat == 2
    assert game.timer.deadline == 120_000


def test_the_clock_covers_one_step_of_the_setup():
    game = Game(turn_seconds=30).start("6 1 1").wait(30)
    assert (game.owners.count(1), game.turn_seat, game.timer.deadline) == (1, 2, 60_000)


def test_the_clock_chooses_the_capitals_that_are_missing():
    game = (
        Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC, turn_seconds=30).start().wait(20).do_least()
    )
    assert [event.seat for event in game.wait(10).last(ev.SeatTimedOut)] == [2, 3]
    assert game.round == 1


def test_a_time_out_trades_the_best_forced_set_and_sends_the_reserve_to_the_borders():
    cards = {"orange": [*INFANTRY[-3:], CAVALRY[0], ARTILLERY[0]]}
    game = turn_start(
        orange="south_america", cards=cards, card_values=CardValues.FIXED, turn_seconds=30
    )
    game.wait(30)
    assert [trade.troops for trade in game.last(ev.CardsTraded)] == [10]
    assert game.last(ev.TroopsPlaced)[0].troops == {"venezuela": 8, "brazil": 7}
    assert game.turn_seat == 3


def test_a_time_out_trades_no_set_that_is_not_forced():
    assert (
        len(turn_start(**STRAIT, cards={"orange": 4}, turn_seconds=30).wait(30).hand("orange")) == 4
    )


def test_a_time_out_closes_an_occupation_makes_the_trade_that_follows_and_draws_the_card():
    game = position(
        orange="alaska:9", blue="kamchatka", cards={"orange": 3, "blue": 3}, turn_seconds=30
    )
    game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1").wait(30)
    assert not game.last(ev.TroopsMoved)
    assert (game.sets_traded, len(game.hand("orange")), game.turn_seat) == (1, 4, 3)


@pytest.mark.parametrize("spoke", [False, True])
def test_two_time_outs_in_a_row_mark_a_seat_away_unless_it_played_in_between(spoke):
    game = turn_start(**STRAIT, turn_seconds=30).wait(30).end_turn().end_turn()
    if spoke:
        game.reinforce("alaska")
    assert game.wait(30).seat(1).away != spoke


def test_a_game_without_a_clock_counts_as_stalled_ten_minutes_after_the_last_play():
    game = position(**STRAIT).wait(100).play(EndAttack()).wait(100).play(StepAway(), by="blue")
    assert (game.timer.stall_time, game.timer.due) == (700_000, None)
    assert position(**STRAIT, turn_seconds=30).timer.stall_time is None


def test_a_game_whose_players_are_all_away_waits_and_is_scored_after_14_days():
    game = turn_start(seats=["orange", "blue", "bot"], **STRAIT, turn_seconds=30)
    game.refuses(Abandon(), "NOT_STALLED")
    game.play(StepAway(), by="orange").play(StepAway(), by="blue")
    version = game.version
    assert (bot_seats(game.state), game.wait(14 * DAY - 1).version) == ((), version)
    assert game.wait(1).last(ev.GameEnded) == [ev.GameEnded((3,), Ending.ABANDONED)]


def test_a_deserted_game_goes_on_with_the_time_that_was_left_when_a_player_returns():
    game = (
        turn_start(seats=["orange", "bot", "bot"], **STRAIT, turn_seconds=30)
        .wait(10)
        .play(StepAway())
    )
    assert game.wait(DAY).play(ComeBack()).timer.due == (game.time + 20_000, TimeOut())


@pytest.mark.parametrize("turn_seconds", [0, 30])
def test_a_defender_has_60_seconds_in_all_and_then_rolls_the_most_dice_unasked(turn_seconds):
    game = attack(attack(asking(turn_seconds=turn_seconds)).wait(45).play(Defend(1)))
    assert game.wait(14).phase is Phase.DEFEND
    assert len(game.wait(1).last(ev.DiceRolled)[0].defense) == 2
    assert len(attack(game).last(ev.DiceRolled)[0].defense) == 2


def test_the_attackers_clock_stands_while_the_defender_is_asked():
    game = attack(asking(turn_seconds=30).wait(10)).wait(50).play(Defend(2))
    assert game.timer.deadline == game.time + 20_000


def test_each_turn_of_another_seat_gives_the_defender_60_seconds_anew():
    game = attack(asking()).wait(60).end_turn().end_turn().end_turn().reinforce("alaska")
    assert attack(game).timer.deadline == game.time + 60_000


def test_a_pause_stops_play_and_the_clock():
    game = position(**STRAIT, turn_seconds=30).wait(10)
    game.refuses(Pause(), "NOT_HOST", by="blue")
    game.play(Pause()).wait(DAY).refuses(EndTurn(), "GAME_PAUSED")
    assert game.legal("orange") is None
    assert game.play(Resume()).timer.deadline == game.time + 20_000


@pytest.mark.parametrize("leaving", [Resign(), StepAway()])
def test_a_player_may_resume_once_the_host_has_gone(leaving):
    game = position(**STRAIT).play(Pause())
    game.refuses(Resume(), "NOT_HOST", by="blue")
    assert not game.play(leaving, by="orange").play(Resume(), by="blue").paused


def test_a_paused_game_that_everyone_has_left_is_due_to_be_scored():
    game = position(**STRAIT).play(Pause())
    for seat in (1, 2, 3):
        game.play(StepAway(), by=seat)
    assert game.timer.due == (game.time + 14 * DAY * 1000, Abandon())


def test_a_changed_clock_holds_from_the_next_turn_on():
    game = position(**STRAIT, turn_seconds=30).play(SetClock(300))
    assert game.timer.deadline == 30_000
    assert game.play(EndTurn()).timer.deadline == 300_000
    game.refuses(SetClock(29), "INVALID_FIELD")


def test_an_outage_moves_the_deadline_by_its_length_even_once_that_has_passed():
    game = position(**STRAIT, turn_seconds=30)
    game.time = 110_000
    assert game.play(ExtendClock(100)).timer.deadline == 130_000
