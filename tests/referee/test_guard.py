import signal
import sys

import pytest

from kamchatka.referee import GuardedBot
from kamchatka.rules import compulsory
from kamchatka.rules.commands import EndAttack, EndTurn, Occupy, Place
from tests.rules.table import position, turn_start


def think_for_ever(view):
    while True:
        try:
            sum(range(1000))
        except Exception:
            continue


@pytest.mark.parametrize(
    ("act", "kind", "cause"),
    [
        (lambda view: {}[3], "raised", "KeyError(3) at"),
        (lambda view: sys.exit(1), "raised", "SystemExit"),
        (lambda view: None, "illegal", "not a command"),
        (lambda view: Occupy(1), "illegal", "TROOPS_TO_PLACE"),
        (lambda view: Place({"alaska": 1.0}), "illegal", "whole"),
        (lambda view: Place("alaska"), "illegal", "wrong type"),
    ],
)
def test_a_faulty_bot_makes_the_compulsory_move_and_its_fault_is_named(act, kind, cause):
    game = turn_start(orange="alaska").engine
    move, fault = GuardedBot(act).move(game, 1)
    assert (move.command, fault.kind) == (compulsory(game.view(1)), kind)
    assert cause in fault.cause


@pytest.mark.parametrize("system", ["unix", "windows"])
def test_a_bot_that_hangs_is_stopped_even_if_it_catches_exceptions(system, monkeypatch):
    if system == "windows":
        monkeypatch.delattr(signal, "setitimer")
    move, fault = GuardedBot(think_for_ever, 0.05).move(position(orange="alaska").engine, 1)
    assert (move.command, fault.kind) == (EndTurn(), "hung")


def test_a_sound_bot_makes_its_own_move():
    move, fault = GuardedBot(lambda view: EndAttack()).move(position(orange="alaska:2").engine, 1)
    assert (move.command, fault) == (EndAttack(), None)
