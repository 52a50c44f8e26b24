from dataclasses import fields

import pytest

from kamchatka.rules import Actor, Refusal, State
from kamchatka.rules.commands import Attack, EndTurn, StepAway, VoteAway
from tests.rules.table import position

STRAIT = {"orange": "alaska:9", "blue": "kamchatka:3 japan"}


def test_deciding_changes_nothing_until_the_move_is_applied():
    game = position(**STRAIT).engine
    before = game.copy()
    move = game.decide(1, Attack("alaska", "kamchatka", blitz=True))
    assert game == before
    game.apply(move)
    assert game.state.version == move.version == before.state.version + 1


def test_a_copy_plays_on_by_itself():
    game, untouched = (position(**STRAIT).engine for _ in range(2))
    copy = game.copy()
    copy.apply(copy.decide(1, Attack("alaska", "kamchatka", blitz=True)))
    assert (game == untouched, copy == untouched) == (True, False)


def test_a_copy_shares_nothing_that_can_change():
    state = position(**STRAIT).state
    copy = state.copy()
    values = [(getattr(state, f.name), getattr(copy, f.name)) for f in fields(State)]
    assert copy == state
    assert [a for a, b in values if a is b and isinstance(a, list | dict | set)] == []


def test_a_state_cannot_be_built_by_the_order_of_its_fields():
    with pytest.raises(TypeError):
        State([1], [3])


def test_a_move_says_who_made_it():
    table = position(**STRAIT).play(StepAway()).play(EndTurn(), stand_in=True)
    assert [(move.actor, move.player_id) for move in table.moves[-2:]] == [
        (Actor.PLAYER, "orange"),
        (Actor.STAND_IN, ""),
    ]


def test_only_a_command_with_a_time_is_held_against_the_clocks():
    game = position(**STRAIT).engine
    assert game.decide(2, VoteAway(1)).events
    with pytest.raises(Refusal, match="ten minutes"):
        game.decide(2, VoteAway(1), time=599_000)
