"""Setups and positions under fog."""

import pytest

from kamchatka.rules import HIDDEN, Defense, Mode, Phase, Rules, Setup
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Attack, SetDefense
from kamchatka.rules.table_commands import AddSeat, ChangeRules, RemoveSeat
from tests.rules.table import Game, lay, position


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.SECRET_MISSION, Mode.CAPITALS])
def test_territories_are_dealt_and_each_seat_is_told_only_of_those_in_sight(mode):
    game = Game(6, fog=True, mode=mode).start()
    assert (game.rules.setup, game.phase) == (Setup.DEAL, Phase.DEPLOY)
    for seat in range(7):
        (dealt,) = game.told(seat, ev.TerritoriesDealt)
        assert HIDDEN in dealt.owners and dealt.owners == game.view(seat).owners
    assert game.finish_setup().round == 1


def test_an_automatic_setup_tells_only_of_the_troops_in_sight():
    game = Game(6, fog=True, setup=Setup.AUTOMATIC).start()
    told = {t for event in game.told("blue", ev.TroopsPlaced) for t in event.troops}
    placed = {t for event in game.last(ev.TroopsPlaced) for t in event.troops}
    assert told == set(filter(game.view("blue").sees, placed)) != placed


def test_two_player_is_set_up_automatically():
    game = Game(2, fog=True).start()
    assert (game.rules.setup, game.phase) == (Setup.AUTOMATIC, Phase.REINFORCE)


def test_a_lobby_that_shrinks_to_two_players_takes_the_automatic_setup():
    game = Game(3, fog=True).play(RemoveSeat(3))
    assert (game.rules.mode, game.rules.setup) == (Mode.TWO_PLAYER, Setup.AUTOMATIC)
    assert game.play(AddSeat()).rules.fog


@pytest.mark.parametrize("order", [Defense.ASK, Defense.ONE_DIE])
def test_the_neutral_army_rolls_the_most_dice_whatever_the_other_player_orders(order):
    game = position(seats=2, fog=True, orange="alaska:2", blue="peru", gray="kamchatka:5")
    game.play(SetDefense(order), by="blue").play(Attack("alaska", "kamchatka"), dice="1 / 2 2")
    assert game.view("orange").seats[2].defense_dice == 2
    assert game.told("blue") == []


def test_a_position_is_in_the_fog_from_the_lobby_on():
    game = Game(position=lay(orange="alaska:7", blue="peru"), fog=True)
    (created,) = game.told("blue", ev.GameCreated)
    assert {*created.position.owners, *created.position.troops} == {HIDDEN}
    assert set(game.view("blue").owners) == {0}
    (laid,), view = game.start().told("blue", ev.PositionLaid), game.view("blue")
    assert (laid.owners, laid.troops) == (view.owners, view.troops)


def test_fog_cannot_be_drawn_over_a_position_that_the_lobby_has_shown():
    game = Game(position=lay(orange="alaska:7", blue="peru"))
    refusal = game.refuses(ChangeRules(Rules(fog=True)), "IMPOSSIBLE_RULES")
    assert refusal.metadata["field"] == "rules.fog"


def test_a_lobby_with_a_position_may_keep_its_fog_or_lift_it():
    game = Game(position=lay(orange="alaska:7", blue="peru"), fog=True)
    assert game.play(ChangeRules(Rules(fog=True, round_limit=9))).rules.fog
    assert game.play(ChangeRules(Rules())).start().view("nobody").troops_on("alaska") == 7
