"""What a view shows under fog."""

from dataclasses import replace

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import HIDDEN, Battle, Defense, Mission, Mode, Phase, Setup
from kamchatka.rules.commands import Attack, Resign, SetDefense, Trade
from tests.rules.table import SEAT, Game, position, turn_start

AROUND_ALASKA = {"alaska", "alberta", "northwest_territory", "kamchatka"}
AROUND_PERU = {"peru", "brazil", "argentina", "venezuela"}
TEAMS = {"seats": 4, "team_size": 2, "fog": True, "rest": "blue", "yellow": "japan"}


def seen(game, seat):
    view = game.view(seat)
    for shown, owner, troops, *real in zip(
        map(view.sees, WORLD.ids), view.owners, view.troops, game.owners, game.troops, strict=True
    ):
        assert [owner, troops] == (real if shown else [HIDDEN, HIDDEN])
    return set(filter(view.sees, WORLD.ids))


def progress(game, color):
    return [(p.have, p.need, p.missing) for p in game.engine.status(SEAT[color]).progress]


def test_a_seat_sees_what_it_holds_and_what_lies_across_a_border():
    assert seen(turn_start(fog=True, orange="alaska peru"), "orange") == AROUND_ALASKA | AROUND_PERU


def test_fog_is_off_by_default():
    assert seen(turn_start(orange="alaska"), "nobody") == set(WORLD.ids)


def test_a_one_way_border_is_seen_across_in_both_directions():
    territories = tuple(
        replace(t, neighbors=tuple(n for n in t.neighbors if (t.id, n) != ("alaska", "kamchatka")))
        for t in WORLD.territories
    )
    board = replace(WORLD, territories=territories)
    game = position(board=board, fog=True, orange="alaska:5", blue="kamchatka")
    assert game.view("orange").sees("kamchatka") and game.view("blue").sees("alaska")
    game.refuses(Attack("alaska", "kamchatka"), "NOT_ADJACENT")


def test_allies_share_their_sight_and_their_numbers():
    game = turn_start(**TEAMS, orange="alaska", green="peru")
    assert seen(game, "orange") == seen(game, "green") == AROUND_ALASKA | AROUND_PERU
    numbers = [(seat.income, seat.reserve) for seat in game.view("green").seats]
    assert numbers == [(3, 3), (HIDDEN, HIDDEN), (3, 0), (HIDDEN, HIDDEN)]


def test_a_spectator_sees_no_territory_and_no_income():
    game = turn_start(fog=True, orange="alaska", blue="peru")
    assert seen(game, "nobody") == set()
    for view in (game.view("nobody"), game.engine.listed_view()):
        assert {(seat.income, seat.reserve) for seat in view.seats} == {(HIDDEN, HIDDEN)}


def test_the_turn_the_cards_and_who_is_out_stay_public():
    game = turn_start(fog=True, orange="alaska", cards={"orange": 4})
    traded = game.hand("orange")[:3]
    view = game.play(Trade(traded)).view("nobody")
    assert (view.turn_seat, view.phase, view.next_set_troops) == (1, Phase.REINFORCE, 6)
    assert (view.seats[0].card_count, view.discards) == (1, traded)
    assert [seat.eliminated for seat in view.seats] == [False, True, False]


def test_where_the_capitals_lie_is_public_but_not_who_holds_them():
    capitals = {"orange": "alaska", "blue": "peru", "green": "siam"}
    game = turn_start(fog=True, mode=Mode.CAPITALS, orange="alaska", blue="peru", capitals=capitals)
    view = game.view("orange")
    assert [seat.capital for seat in view.seats] == list(capitals.values())
    assert view.owner_of("peru") == HIDDEN
    assert progress(game, "orange")[0] == (1, 3, ("peru", "siam"))


def test_a_mission_to_destroy_counts_only_what_is_in_sight():
    game = turn_start(
        fog=True,
        mode=Mode.SECRET_MISSION,
        orange="alaska",
        blue="kamchatka australia",
        missions={"orange": Mission(destroy_seat=2)},
    )
    assert progress(game, "orange") == [(3, 42, ("kamchatka",))]
    assert game.engine.status(1, reveal=True).progress[0].have == 37


def test_an_eliminated_seat_sees_what_its_allies_see():
    game = position(**TEAMS | {"yellow": "kamchatka"}, orange="alaska:2", green="peru")
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert game.seat(4).eliminated
    assert seen(game, "yellow") == seen(game, "blue") != set()


def test_an_eliminated_seat_without_allies_sees_nothing():
    game = position(fog=True, orange="alaska:2", blue="kamchatka")
    assert seen(game.play(Attack("alaska", "kamchatka"), dice="6 / 1"), "blue") == set()


def test_a_seat_that_resigns_sees_nothing_and_shows_its_ally_nothing():
    game = turn_start(**TEAMS, orange="alaska", green="peru").play(Resign(), by="green")
    assert (seen(game, "green"), progress(game, "green")) == (set(), [])
    assert seen(game, "orange") == AROUND_ALASKA
    assert game.view("green").seats[0].reserve == HIDDEN


def test_the_end_lifts_the_fog_from_all_of_the_game():
    game = turn_start(fog=True, orange="alaska").play(Resign())
    assert seen(game, "nobody") == set(WORLD.ids)
    assert game.before.view(0, reveal=True).owners == tuple(game.owners)


def test_only_its_side_knows_that_a_seat_has_earned_a_card():
    game = position(**TEAMS, orange="alaska:2", green="peru")
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert [game.view(seat).card_earned for seat in range(5)] == [False, True, False, True, False]


@pytest.mark.parametrize(
    ("blue", "battle"),
    [
        ("northwest_territory japan", Battle("alaska", "kamchatka", 3, 3, True, 2)),
        ("alberta", Battle("alaska", "", 3, 0, False, 0)),
        ("japan", Battle("", "kamchatka", 0, 3, False, 0)),
        ("peru", None),
    ],
)
def test_a_pending_battle_shows_the_ends_that_are_in_sight(blue, battle):
    game = position(fog=True, orange="alaska:9", green="kamchatka:2", blue=blue)
    game.play(SetDefense(Defense.ASK), by="green")
    game.play(Attack("alaska", "kamchatka", blitz=True, keep=2))
    assert game.view("blue").battle == battle
    assert game.told("blue", Battle) == [battle] * bool(battle)
    assert game.view("green").battle == game.view("orange").battle == game.battle


def test_one_phone_hides_the_board_from_the_deal_on():
    game = Game(fog=True, setup=Setup.DEAL)
    assert not game.engine.status(0).has_secrets
    assert game.start().engine.status(0).has_secrets
