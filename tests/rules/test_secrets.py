from typing import get_args

from kamchatka.rules import (
    HoldTerritories,
    Mission,
    Mode,
    Setup,
    view_move,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    ChooseCapital,
    EndAttack,
    Resign,
    Trade,
)
from kamchatka.rules.visibility.policies import POLICIES
from tests.rules.table import COLORS, Game, position, turn_start


def all_seen(game, seat):
    return game.view(seat), [view_move(move, seat) for move in game.moves]


def two_games(cards, mission):
    """Blue's secrets are given. Green eliminates yellow, and orange then draws nothing."""
    stated = {"orange": "peru", "blue": "japan", "green": "alaska:2", "yellow": "kamchatka"}
    missions = dict.fromkeys(COLORS, Mission(territories=HoldTerritories(42, 9))) | {
        "blue": mission
    }
    game = position(
        seats=4,
        turn_seat=3,
        mode=Mode.SECRET_MISSION,
        missions=missions,
        cards={"blue": cards, "yellow": ["siam"]},
        **stated,
    )
    return game.play(Attack("alaska", "kamchatka"), dice="6 / 1")


def test_every_event_has_a_policy():
    assert set(POLICIES) == set(get_args(ev.Event))


def test_an_event_without_a_policy_is_shown_to_nobody(monkeypatch):
    move = two_games([], None).moves[-1]
    monkeypatch.delitem(POLICIES, ev.DiceRolled)
    assert ev.DiceRolled in map(type, move.events)
    assert not any(ev.DiceRolled in map(type, view_move(move, s).events) for s in range(5))


def test_a_policy_knows_what_a_seat_sees_on_both_sides_of_the_move(monkeypatch):
    game = position(orange="alaska:2", blue="kamchatka peru", fog=True)
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    monkeypatch.setitem(POLICIES, ev.DiceRolled, lambda e, viewer: viewer.sees("japan") and e)
    assert [bool(game.told(seat, ev.DiceRolled)) for seat in range(3)] == [False, True, True]


def test_games_that_differ_in_one_seats_secrets_look_the_same_to_all_others():
    one, other = two_games(["peru"], Mission(destroy_seat=1)), two_games(["wild_1"], None)
    assert [all_seen(one, seat) == all_seen(other, seat) for seat in range(5)] == [
        True,
        True,
        False,
        True,
        True,
    ]


def test_the_cards_of_an_eliminated_seat_are_shown_to_the_two_seats_alone():
    move = two_games([], None).moves[-1]
    assert [view_move(move, seat).events[-1].cards for seat in range(5)] == [
        (),
        (),
        (),
        ("siam",),
        ("siam",),
    ]


def test_a_drawn_card_and_a_command_are_shown_to_their_seat_alone():
    game = (
        position(orange="alaska:2")
        .play(Attack("alaska", "kamchatka"), dice="6 / 1")
        .play(EndAttack())
    )
    own, *others = (view_move(game.moves[-1], seat) for seat in (1, 0, 3))
    assert own == game.moves[-1]
    assert [(move.command, move.events[0]) for move in others] == [(None, ev.CardDrawn(1, ""))] * 2


def test_a_capital_is_in_no_move_that_others_see_until_all_have_chosen():
    def choosing(choice):
        game = Game(mode=Mode.CAPITALS, setup=Setup.AUTOMATIC).start()
        return game.play(ChooseCapital(game.legal("orange").capitals[choice]))

    assert [all_seen(choosing(0), s) == all_seen(choosing(1), s) for s in range(4)] == [
        True,
        False,
        True,
        True,
    ]


def test_hand_sizes_and_traded_cards_are_public():
    game = turn_start(orange="peru", cards={"orange": 4})
    traded = game.hand("orange")[:3]
    seen = game.play(Trade(traded)).view("nobody")
    assert (seen.seats[0].card_count, seen.seats[0].cards, seen.discards) == (1, (), traded)


def test_the_seed_is_hidden_until_the_end_which_reveals_everything():
    game = Game(seed=2**255 + 12345, mode=Mode.SECRET_MISSION).start()
    assert game.seed not in repr([all_seen(game, seat) for seat in range(4)])
    seen = game.play(Resign(), by="orange").play(Resign(), by="blue").view("nobody")
    assert seen.seed == game.seed
    assert all(seat.mission for seat in seen.seats)
