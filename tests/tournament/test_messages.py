import pickle
from typing import get_args

import numpy as np
import pytest

from kamchatka.engine import Simulation
from kamchatka.referee import BotFault
from kamchatka.rules import Command, Defense, Rules
from kamchatka.rules import commands as cmd
from kamchatka.tournament.messages import command_line, pack_view, read_answer, unpack_view

WITH_FIELDS = [
    cmd.Claim("peru"),
    cmd.Place({"peru": 2, "siam": 1}),
    cmd.ChooseCapital("peru"),
    cmd.Trade(("peru", "siam", "wild_1"), "siam"),
    cmd.Attack("peru", "brazil", 2, True, 3),
    cmd.Defend(1),
    cmd.Occupy(0),
    cmd.Fortify("peru", "brazil", 4),
    cmd.SetDefense(Defense.ASK),
    cmd.VoteAway(2),
    cmd.VoteEnd(True),
]


@pytest.mark.parametrize("kind", get_args(Command))
def test_every_command_arrives_as_it_was_given(kind):
    command = next((one for one in WITH_FIELDS if type(one) is kind), None) or kind()
    assert repr(read_answer(command_line(command))) == repr(command)


def test_numpys_numbers_arrive_as_plain_ones_and_none_as_the_default():
    given = cmd.Attack(np.str_("peru"), "brazil", np.int64(2), np.True_, None)
    assert repr(read_answer(command_line(given))) == repr(cmd.Attack("peru", "brazil", 2, True))


@pytest.mark.parametrize(
    "line",
    [
        pickle.dumps(cmd.EndTurn()),
        b"[" * 50_000,
        b'["EndTurn"]\n["EndTurn"]\n',
        b'["Occupy"]',
        b'["Occupy", null]',
        b'["Occupy", 1.5]',
        b'["Occupy", ' + b"9" * 5000 + b"]",
        b'["Place", {"peru": "1"}]',
        b'["Trade", [[], 1, null], ""]',
        b'["SetDefense", 99]',
        b'["Start"]',
        b'[["EndTurn"]]',
        command_line(cmd.Claim(object())),
    ],
    ids=lambda line: repr(line[:20]),
)
def test_anything_else_is_a_fault(line):
    with pytest.raises(BotFault):
        read_answer(line)


def test_a_cause_is_one_short_line_that_cannot_steer_a_terminal():
    with pytest.raises(BotFault) as caught:
        read_answer(b'["fault", "\\u001b[2J\\n\\ud800' + b"x" * 9000 + b' at bot.py:3"]')
    cause = caught.value.cause
    assert cause.isprintable() and len(cause) <= 400 and cause.endswith("at bot.py:3")


def test_a_view_arrives_whole_and_nothing_secret_goes_with_it():
    game = Simulation.new(4, Rules(fog=True), seed=1)
    view = game.view(game.waiting_for[0])
    packed = pack_view(view)
    assert unpack_view(pickle.loads(packed), view.board) == view
    assert game.state.seed.encode() not in packed
    assert b"State" not in packed
