from dataclasses import replace

import pytest

from kamchatka.rules import (
    HoldContinents,
    Holdings,
    Mission,
    Mode,
    Refusal,
    Rules,
    position_of,
)
from kamchatka.rules.commands import Attack, Resign
from kamchatka.rules.table_commands import (
    AddSeat,
    ChangeRules,
    RemoveSeat,
)
from tests.rules.table import Game, lay, position, turn_start

TWO = {"orange": "alaska", "blue": "japan"}
CAPITALS = {"orange": "alaska", "blue": "japan", "green": "peru"}
PLAIN = lay(**TWO)


def with_first(field, value):
    return replace(PLAIN, **{field: (value, *getattr(PLAIN, field)[1:])})


@pytest.mark.parametrize(
    ("laid", "mode", "cause"),
    [
        (with_first("owners", 0), Mode.CLASSIC, "Alaska has owner 0"),
        (with_first("owners", 4), Mode.CLASSIC, "Alaska has owner 4"),
        (with_first("troops", 0), Mode.CLASSIC, "Alaska has 0 troops"),
        (replace(PLAIN, troops=(1,) * 41), Mode.CLASSIC, "41 items for 42"),
        (lay(), Mode.CLASSIC, "At least two seats"),
        (
            replace(lay(orange="peru"), holdings=(Holdings(resigned=True),)),
            Mode.CLASSIC,
            "At least two",
        ),
        (lay(orange="peru", turn_seat=2), Mode.CLASSIC, "turn of seat 2"),
        (lay(orange="peru", cards={"blue": 1}), Mode.CLASSIC, "Seat 2 has no territory"),
        (
            lay(**TWO, cards={"orange": ["peru"], "blue": ["peru"]}),
            Mode.CLASSIC,
            "peru appears twice",
        ),
        (
            lay(**TWO, cards={"orange": ["peru"]}, discards=("peru",)),
            Mode.CLASSIC,
            "peru appears twice",
        ),
        (lay(**TWO, cards={"orange": 7}), Mode.CLASSIC, "holds 7 cards"),
        (lay(**TWO, sets_traded=-1), Mode.CLASSIC, "sets_traded"),
        (lay(**TWO, capitals=CAPITALS), Mode.CLASSIC, "not Capitals"),
        (PLAIN, Mode.CAPITALS, "Seat 1 has no capital"),
        (
            lay(**TWO, capitals=CAPITALS, cards={"blue": ["peru"]}),
            Mode.CAPITALS,
            "peru is a capital",
        ),
        (lay(**TWO, capitals=CAPITALS | {"blue": "peru"}), Mode.CAPITALS, "Two seats have peru"),
        (lay(orange="alaska japan peru", capitals=CAPITALS), Mode.CAPITALS, "Seat 1 has won"),
        (
            lay(**TWO, missions={"blue": Mission(destroy_seat=2)}),
            Mode.SECRET_MISSION,
            "against itself",
        ),
        (
            lay(orange="peru", missions={"green": Mission(destroy_seat=2)}),
            Mode.SECRET_MISSION,
            "Seat 3 has won",
        ),
        (
            lay(**TWO, missions={"blue": Mission(HoldContinents(("mu",)))}),
            Mode.SECRET_MISSION,
            "must name",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(laid, mode, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        Game(3, laid, mode=mode)
    assert refused.value.reason == "IMPOSSIBLE_POSITION"


def test_a_position_has_a_limit_on_troops():
    with pytest.raises(Refusal, match="the most is 10000"):
        Game(3, with_first("troops", 10_001))


def test_a_game_from_a_position_is_marked_and_a_seat_without_territory_is_eliminated():
    seen = turn_start(orange="alaska", round=7).view("nobody")
    assert (seen.from_position, seen.round, seen.seats[1].eliminated) == (True, 7, True)


def test_a_missing_mission_is_dealt_and_is_never_one_that_has_already_won():
    for seed in range(30):
        game = turn_start(mode=Mode.SECRET_MISSION, orange="alaska", seed=seed)
        assert all(seat.mission for seat in game.contenders)
        assert not game.reinforce("alaska").winners


@pytest.mark.parametrize("change", [AddSeat(), RemoveSeat(2)])
def test_the_seats_of_a_position_are_fixed(change):
    Game(3, PLAIN).refuses(change, "SEATS_FIXED")


def test_the_rules_of_a_position_cannot_be_changed_to_ones_that_it_breaks():
    Game(3, PLAIN).refuses(ChangeRules(Rules(Mode.CAPITALS)), "IMPOSSIBLE_POSITION")


def test_the_position_at_the_start_of_a_turn_gives_that_turn_again():
    game = turn_start(**TWO, cards={"orange": 5, "blue": 2}).end_turn()
    again = Game(3, position_of(game.state)).start()
    for name in ("owners", "troops", "hands", "reserves", "discards", "sets_traded", "turn_seat"):
        assert getattr(again, name) == getattr(game, name)


def test_a_seat_that_resigned_before_a_forced_trade_can_be_played_on_from():
    game = position(
        orange="alaska:9",
        blue="kamchatka",
        cards={"orange": 4, "blue": 4},
        seats=4,
        yellow="africa",
    )
    game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1").play(Resign())
    assert len(Game(4, position_of(game.state)).start().hand("orange")) == 8
