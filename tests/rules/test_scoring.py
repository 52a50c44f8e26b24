import pytest

from kamchatka.rules import (
    LAST_MOVE,
    MOVE_LIMIT,
    Ending,
    Mode,
    Phase,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    EndTurn,
    Resign,
    VoteEnd,
)
from tests.rules.table import position, turn_start

THREE = {"orange": "alaska", "blue": "japan"}


def test_the_round_limit_is_announced_and_its_round_is_played_out():
    game = turn_start(**THREE, round_limit=2).end_turn().end_turn()
    assert not game.last_round
    assert game.end_turn().last(ev.LastRoundAnnounced) == [
        ev.LastRoundAnnounced(2, Ending.ROUND_LIMIT)
    ]
    assert not game.end_turn().end_turn().winners
    assert game.end_turn().last(ev.GameEnded) == [ev.GameEnded((3,), Ending.ROUND_LIMIT)]


def test_all_the_players_may_agree_to_end_with_the_current_round():
    game = turn_start(seats=["orange", "blue", "bot"], **THREE).play(VoteEnd(), by="orange")
    game.play(VoteEnd(withdraw=True), by="orange").play(VoteEnd(), by="blue")
    assert not game.last_round
    game.play(VoteEnd(), by="orange").end_turn().end_turn().end_turn()
    assert (game.phase, game.ending) == (Phase.FINISHED, Ending.AGREEMENT)


def test_the_agreement_is_complete_when_the_one_who_held_out_resigns():
    game = turn_start(**THREE).play(VoteEnd(), by="orange").play(VoteEnd(), by="blue")
    assert game.play(Resign(), by="green").last_round == 1


def test_the_limit_of_moves_announces_a_last_round_which_cannot_be_dragged_out():
    game = turn_start(**THREE)
    game.state.version = MOVE_LIMIT
    assert game.end_turn().last(ev.LastRoundAnnounced) == [
        ev.LastRoundAnnounced(1, Ending.MOVE_LIMIT)
    ]
    game.state.version = LAST_MOVE - 1
    assert game.reinforce(game.legal(2).place.territories[0]).last(ev.GameEnded) == [
        ev.GameEnded((3,), Ending.MOVE_LIMIT)
    ]


@pytest.mark.parametrize(("first", "ends"), [("bot", True), ("orange", False)])
def test_round_500_is_the_last_when_only_built_in_bots_are_left(first, ends):
    game = turn_start(seats=[first, "bot", "bot"], **THREE, round=499)
    for _ in range(6):
        assert not game.winners
        game.end_turn()
    assert bool(game.winners) == ends


HALF = "north_america africa australia peru brazil"


@pytest.mark.parametrize(
    ("stated", "winners"),
    [
        ({"orange": f"{HALF} argentina", "blue": "japan:99"}, (1,)),
        ({"orange": HALF, "blue": "japan:2"}, (2,)),
        ({"orange": HALF}, (1, 2)),
        (
            {
                "orange": "alaska peru",
                "mode": Mode.CAPITALS,
                "capitals": {"orange": "alaska", "blue": "japan", "green": "peru"},
            },
            (1,),
        ),
    ],
)
def test_most_capitals_then_territories_then_troops_win_or_the_win_is_shared(stated, winners):
    game = turn_start(rest="blue", round_limit=1, **stated)
    for _ in range(2):
        game.state.reserves[game.turn_seat], game.state.phase = 0, Phase.ATTACK
        game.play(EndTurn())
    assert game.winners == winners


def test_only_seats_that_can_win_are_scored():
    game = turn_start(orange="alaska peru", blue="japan", round_limit=1).play(Resign(), by="green")
    assert game.end_turn().end_turn().winners == (1,)


def test_eliminating_the_one_who_holds_out_makes_this_round_the_last():
    game = position(orange="alaska:9", blue="kamchatka:1")
    game.play(VoteEnd(), by="orange").play(VoteEnd(), by="green")
    assert game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1").last_round == game.round
