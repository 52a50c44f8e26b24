import pytest

from kamchatka.rules import (
    CardValues,
    FortifyRule,
    Mode,
    Phase,
    Rules,
    Setup,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    AutoSetup,
    Claim,
    Place,
)
from kamchatka.rules.turn.reinforce import pile
from tests.rules.table import Game


def holdings(game):
    return [game.owners.count(seat.number) for seat in game.in_turn_order(game.first_seat)]


def troops_of(game, seat):
    return sum(t for t, owner in zip(game.troops, game.owners, strict=True) if owner == seat)


@pytest.mark.parametrize("setup", [Setup.UNSPECIFIED, Setup.DEAL, Setup.AUTOMATIC])
@pytest.mark.parametrize(("players", "troops"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_each_army_starts_with_its_troops_counting_the_one_on_each_territory(
    players, troops, setup
):
    game = Game(players, setup=setup).start().finish_setup()
    assert {troops_of(game, seat.number) for seat in game.seats} == {troops}


def test_the_highest_die_goes_first():
    assert Game(4).start("2 3 6 5").turn_seat == 3


def test_only_those_tied_for_highest_roll_again():
    game = Game(4).start("6 3 6 6 / 2 5 5 / 1 4")
    assert [roll.seats for roll in game.events(ev.OpeningRolled)] == [
        (1, 2, 3, 4),
        (1, 3, 4),
        (3, 4),
    ]
    assert game.turn_seat == 4


def test_the_roll_opens_two_player_and_the_neutral_army_has_no_die():
    assert Game(2).start("1 2").turn_seat == 2


def test_territories_are_claimed_one_at_a_time_in_seat_order():
    game = Game().start("1 6 1")
    game.refuses(Claim("peru"), "NOT_YOUR_TURN", by="orange")
    game.play(Claim("peru")).refuses(Claim("peru"), "TERRITORY_TAKEN")
    game.play(Claim("japan")).play(Claim("siam"))
    assert [game.owner(t) for t in ("peru", "japan", "siam")] == [2, 3, 1]
    assert (game.on("peru"), game.reserves[2]) == (1, 34)


@pytest.mark.parametrize(
    ("mode", "setup"),
    [
        (Mode.CLASSIC, Setup.CLAIM),
        (Mode.CAPITALS, Setup.CLAIM),
        (Mode.SECRET_MISSION, Setup.DEAL),
        (Mode.TWO_PLAYER, Setup.DEAL),
    ],
)
def test_each_mode_has_the_rulebooks_setup_and_no_house_rule(mode, setup):
    rules = Game(2 if mode is Mode.TWO_PLAYER else 3, mode=mode).rules
    assert rules == Rules(mode, setup, FortifyRule.CHAIN, CardValues.RISING, board_id="world")


@pytest.mark.parametrize(
    ("players", "shares"),
    [(3, [14] * 3), (4, [11, 11, 10, 10]), (5, [9, 9, 8, 8, 8]), (6, [7] * 6)],
)
def test_the_deal_goes_round_from_the_first_seat_and_the_cards_go_back(players, shares):
    game = Game(players, setup=Setup.DEAL).start("1 6" + " 1" * (players - 2))
    assert holdings(game) == shares
    assert len(pile(game.state)) == 44


@pytest.mark.parametrize("setup", [Setup.CLAIM, Setup.DEAL])
def test_placing_goes_on_with_the_rotation_and_skips_nobody_who_has_troops(setup):
    game = Game(4, setup=setup).start("6 1 1 1").finish_setup()
    placers = [placed.seat for placed in game.events(ev.TroopsPlaced)]
    assert placers == [3, 4] + [1, 2, 3, 4] * 19


def test_a_starting_troop_goes_one_at_a_time_on_an_own_territory_which_may_hold_any_number():
    game = Game(setup=Setup.DEAL).start("6 1 1")
    own, other = game.view(1).territories_of(1)[0], game.view(1).territories_of(2)[0]
    game.refuses(Place({own: 2}), "TOO_MANY_TROOPS")
    game.refuses(Place({other: 1}), "NOT_YOUR_TERRITORY")
    for _ in range(21):
        game.play(Place({own: 1})).do_least().do_least()
    assert game.on(own) == 22


def test_whoever_went_first_takes_the_first_turn_with_a_full_pile():
    game = Game().start("1 1 6").finish_setup()
    assert (game.turn_seat, game.round, game.phase) == (3, 1, Phase.REINFORCE)
    assert len(pile(game.state)) == 44


def test_a_second_roll_decides_the_first_turn_in_secret_mission():
    game = Game(mode=Mode.SECRET_MISSION, setup=Setup.AUTOMATIC).start("6 1 1 / 1 6 1")
    assert [chosen.seat for chosen in game.events(ev.FirstSeatChosen)] == [1, 2]
    assert game.turn_seat == 2


@pytest.mark.parametrize("mode", list(Mode)[1:])
def test_the_automatic_setup_is_open_to_every_mode_and_differs_by_seed(mode):
    players = 2 if mode is Mode.TWO_PLAYER else 4
    one, other = (Game(players, seed=s, mode=mode, setup=Setup.AUTOMATIC).start() for s in (1, 2))
    assert one.phase is (Phase.CHOOSE_CAPITAL if mode is Mode.CAPITALS else Phase.REINFORCE)
    assert one.owners != other.owners
    assert len(set(one.troops)) > 2


def test_a_seat_may_leave_its_steps_to_the_server_even_out_of_turn():
    game = Game().start("6 1 1").play(AutoSetup(), by="blue")
    game.refuses(AutoSetup(), "NO_CHANGE", by="blue")
    game.play(Claim("peru"))
    assert (game.owners.count(2), game.turn_seat) == (1, 3)
    game.play(AutoSetup()).play(AutoSetup())
    assert (game.round, game.turn_seat) == (1, 1)
    game.refuses(AutoSetup(), "TROOPS_TO_PLACE")
