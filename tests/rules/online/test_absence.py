import pytest

from kamchatka.rules import (
    Absence,
    Defense,
    HoldTerritories,
    Legal,
    Mission,
    Mode,
    Setup,
    bot_seats,
    moved_on,
)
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
)
from tests.rules.table import Game, position, turn_start

STRAIT = {"orange": "alaska:9", "blue": "kamchatka:3 japan"}


def asked():
    game = position(**STRAIT).play(SetDefense(Defense.ASK), by="blue")
    return game.play(Attack("alaska", "kamchatka"))


def test_resigning_opens_with_the_start():
    Game().refuses(Resign(), "GAME_NOT_STARTED")


def test_a_seat_that_resigns_in_anothers_turn_takes_no_more_turns():
    game = position(**STRAIT).play(Resign(), by="blue")
    game.refuses(Resign(), "SEAT_OUT", by="blue")
    assert (game.turn_seat, game.end_turn().turn_seat) == (1, 3)


def test_a_resigned_seat_defends_with_the_most_dice_and_its_cards_go_to_its_conqueror():
    game = position(orange="alaska:4", blue="kamchatka:2", cards={"blue": 2})
    game.play(SetDefense(Defense.ONE_DIE), by="blue").play(Resign(), by="blue")
    game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1 1")
    assert len(game.hand("orange")) == 2


def test_a_resigned_seat_cannot_win_by_its_mission():
    hopeless = Mission(territories=HoldTerritories(42, 9))
    missions = {"orange": hopeless, "green": hopeless, "yellow": Mission(destroy_seat=2)}
    game = position(
        seats=4,
        mode=Mode.SECRET_MISSION,
        missions=missions,
        orange="alaska:2",
        blue="kamchatka",
        yellow="peru",
    )
    game.play(Resign(), by="yellow").play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert not game.winners


def test_the_setup_and_the_capital_of_a_resigned_seat_are_completed_for_it():
    game = Game(mode=Mode.CAPITALS).start("6 1 1").play(Resign()).finish_setup()
    assert (game.owners.count(1), game.reserves[1], game.owner(game.seat(1).capital)) == (14, 0, 1)
    assert game.turn_seat == 2


def test_resigning_as_the_last_to_choose_a_capital_starts_play():
    game = Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC).start().do_least().do_least()
    assert game.play(Resign()).round == 1


def test_resigning_in_a_forced_trade_places_the_reserve_and_trades_nothing():
    game = turn_start(**STRAIT, cards={"orange": 5}).play(Resign())
    assert (game.on("alaska"), len(game.hand("orange")), game.turn_seat) == (12, 5, 2)


def test_resigning_in_an_occupation_passes_the_turn():
    game = position(orange="alaska:9", blue="japan").play(
        Attack("alaska", "kamchatka"), dice="6 6 6 / 1"
    )
    game.play(Resign())
    assert (game.on("kamchatka"), game.battle, game.turn_seat) == (3, None, 2)


def test_an_attack_that_awaits_a_defence_is_dropped_when_the_attacker_resigns():
    game = asked().play(Resign(), by="orange")
    assert (game.events(ev.DiceRolled), game.battle, game.turn_seat) == ([], None, 2)


@pytest.mark.parametrize("leaving", [Resign(), StepAway()])
def test_a_defender_that_leaves_while_asked_rolls_the_most_dice(leaving):
    assert asked().play(leaving, by="blue", dice="1 1 1 / 6 6").waiting_for == (1,)


def test_a_defender_that_is_away_is_not_asked():
    game = position(**STRAIT).play(SetDefense(Defense.ASK), by="blue").play(StepAway(), by="blue")
    assert game.play(Attack("alaska", "kamchatka"), dice="1 1 1 / 6 6").on("alaska") == 7


@pytest.mark.parametrize("setup", [Setup.CLAIM, Setup.AUTOMATIC])
def test_the_last_seat_that_can_win_wins(setup):
    game = Game(setup=setup).start().play(Resign(), by="orange").play(Resign(), by="green")
    assert game.winners == (2,)


def test_a_bot_stands_in_from_stepping_away_until_coming_back():
    game = position(**STRAIT).play(StepAway())
    assert (bot_seats(game.state), game.legal("orange")) == ((1,), Legal(come_back=True))
    game.refuses(EndAttack(), "SEAT_AWAY")
    game.play(EndAttack(), stand_in=True).play(ComeBack())
    game.refuses(EndTurn(), "NOT_YOUR_SEAT", stand_in=True)
    assert not bot_seats(game.state)
    game.refuses(ComeBack(), "NO_CHANGE")


def test_it_takes_all_the_other_players_to_vote_a_seat_away():
    game = position(seats=["orange", "blue", "green", "bot"], yellow="peru", **STRAIT)
    game.wait(600).play(VoteAway(1), by="blue").refuses(VoteAway(1), "NO_CHANGE", by="blue")
    assert not game.seat(1).away
    assert game.play(VoteAway(1), by="green").last(ev.SeatWentAway) == [
        ev.SeatWentAway(1, Absence.VOTED)
    ]


def test_a_player_who_is_away_does_not_hold_up_a_vote():
    game = position(**STRAIT).wait(600).play(VoteAway(1), by="blue").play(StepAway(), by="green")
    assert game.seat(1).away


def test_any_command_of_the_seat_voids_the_votes_against_it():
    game = (
        position(**STRAIT)
        .wait(600)
        .play(VoteAway(1), by="blue")
        .play(EndAttack())
        .wait(600)
        .play(VoteAway(1), by="green")
    )
    assert not game.seat(1).away


def test_only_a_seat_that_keeps_a_game_without_a_clock_waiting_can_be_voted_away():
    position(**STRAIT).refuses(VoteAway(3), "NOT_STALLED", by="blue")
    position(**STRAIT, turn_seconds=60).refuses(VoteAway(1), "NOT_STALLED", by="blue")


def test_others_orders_and_comings_and_goings_do_not_make_a_command_stale():
    game = position(**STRAIT)
    seen = game.version
    game.play(SetDefense(Defense.ASK), by="blue").play(StepAway(), by="green").play(
        ComeBack(), by="green"
    )
    assert not moved_on(game.state, 1, seen)
    assert moved_on(game.state, 2, seen)
    assert moved_on(game.state, 1, game.version + 1)
    assert moved_on(game.play(EndAttack()).state, 1, seen)


def test_others_secret_capitals_do_not_make_a_choice_stale():
    game = Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC).start()
    seen = game.version
    assert not moved_on(game.do_least().do_least().state, 3, seen)
