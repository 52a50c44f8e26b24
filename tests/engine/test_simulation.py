import copy
import pickle
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from kamchatka.engine import Simulation, legal_commands
from kamchatka.rules import Phase, Refusal, Rules, Setup
from kamchatka.rules import commands as cmd
from tests.engine.playing import TABLES, any_command, play_out
from tests.rules.table import Game, lay

BLITZ = cmd.Attack("alaska", "kamchatka", blitz=True)


def at_the_strait():
    game = Simulation.new(3, seed=1, position=lay(orange="alaska:40", blue="kamchatka:30 peru"))
    game.play(1, cmd.Place({"alaska": 3}))
    return game


def test_a_seed_repeats_a_game_and_no_seed_does_not():
    def ending(seed):
        game = Simulation.new(3, Rules(setup=Setup.AUTOMATIC, round_limit=3), seed)
        return play_out(game, Random(0)).view(0)

    assert ending(1) == ending(1) != ending(2)
    assert ending(None) != ending(None)
    assert ending(1).winners and not ending(1).waiting_for


def test_a_copy_plays_on_by_itself():
    game = at_the_strait()
    before, twin = game.view(1), game.copy()
    assert twin.view(1) == before
    twin.play(1, BLITZ)
    assert game.view(1) == before != twin.view(1)


def test_copies_roll_alike_only_with_the_same_seed():
    game = at_the_strait()
    assert game.copy(seed=2).play(1, BLITZ) == game.copy(seed=2).play(1, BLITZ)
    copies = [game.copy(), game.copy(), copy.copy(game), copy.deepcopy(game), game.copy(seed=2)]
    copies += [copies[0].copy(), copies[1].copy(), game]
    assert len({repr(twin.play(1, BLITZ)) for twin in copies}) == len(copies)


def test_copies_without_a_seed_repeat_from_run_to_run():
    def rolls(game):
        return [game.copy().play(1, BLITZ) for _ in range(3)]

    assert rolls(at_the_strait()) == rolls(at_the_strait())


def test_a_game_can_be_sent_to_another_process():
    game = at_the_strait()
    assert pickle.loads(pickle.dumps(game)).play(1, BLITZ) == game.play(1, BLITZ)


@pytest.mark.parametrize(
    ("seat", "command", "cause"),
    [
        (2, cmd.EndTurn(), "waiting for seat 1"),
        (9, cmd.EndTurn(), "the seats are 1 to 3"),
        (1, cmd.Attack("alaska", "peru"), "Alaska does not border Peru"),
        (1, cmd.Attack("alaska", "kamchatca"), "Did you mean 'kamchatka'"),
        (1, cmd.Occupy(1), "it is time to attack"),
        (1, replace(BLITZ, keep=1.5), "numbers must be whole"),
        (1, replace(BLITZ, keep=Fraction(3, 2)), "numbers must be whole"),
        (1, replace(BLITZ, dice="3"), "a field of the wrong type"),
    ],
)
def test_an_illegal_command_names_its_cause_and_changes_nothing(seat, command, cause):
    game, untouched = at_the_strait(), at_the_strait()
    with pytest.raises(Refusal, match=cause):
        game.play(seat, command)
    assert game.state == untouched.state


def test_what_is_no_command_no_seat_or_no_table_is_refused():
    with pytest.raises(TypeError, match="not one of the commands"):
        at_the_strait().play(1, cmd.EndTurn)
    with pytest.raises(Refusal, match="the seats are 1 to 3"):
        at_the_strait().view(-1)
    with pytest.raises(Refusal, match="2 to 8 seats"):
        Simulation.new(10**9)
    with pytest.raises(ValueError, match="has not started"):
        Simulation.from_view(Game().view(1))


def test_a_seat_that_is_away_is_played_as_by_its_stand_in():
    game = at_the_strait()
    game.play(1, cmd.StepAway())
    assert BLITZ in legal_commands(game.view(1))
    game.play(1, cmd.EndAttack())
    game.play(1, cmd.ComeBack())
    assert game.view(1).phase is Phase.FORTIFY and not game.view(1).me.away


@pytest.mark.parametrize("table", TABLES)
def test_the_listed_commands_are_legal_and_different(table):
    seats, rules = TABLES[table]
    game, random = Simulation.new(seats, replace(rules, round_limit=4), seed=2), Random(2)
    while not game.finished:
        seat = game.waiting_for[0]
        seen = game.view(seat)
        commands = legal_commands(seen)
        assert len(set(commands + legal_commands(seen))) == len(commands)
        for command in random.sample(commands, min(3, len(commands))):
            assert game.copy().play(seat, command)
        game.play(seat, any_command(seen, random))
    assert legal_commands(game.view(1)) == []


def test_of_hundreds_of_amounts_the_fewest_half_and_all_are_listed():
    game = Simulation.new(3, seed=1, position=lay(orange="alaska:298 alberta", blue="peru"))
    game.play(1, cmd.Place({"alaska": 3}))
    game.play(1, cmd.EndAttack())
    marches = [cmd.Fortify("alaska", "alberta", troops) for troops in (1, 150, 300)]
    assert legal_commands(game.view(1)) == [*marches, cmd.EndTurn()]
