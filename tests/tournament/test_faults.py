"""Real processes, against an easy bot."""

from threading import Event

import psutil
import pytest

from kamchatka.boards import WORLD
from kamchatka.engine import Simulation
from kamchatka.hosting.failure import Failure
from kamchatka.referee import BotFault
from kamchatka.rules.commands import Resign
from kamchatka.tournament.games import Games
from kamchatka.tournament.messages import Begin
from kamchatka.tournament.process import BotProcess
from tests.tournament.entries import SECRET, entry, terms

long = pytest.mark.long


def play(bot, games=1, logs=None, **more):
    """Each game's outcome and moves, with the bot in seat 1."""
    before = set(psutil.Process().children(recursive=True))
    tables = [(number, ("guest", "easy")) for number in range(1, games + 1)]
    with Games(terms({"easy": "easy", "guest": bot}, **more), 1, logs) as playing:
        played = list(playing.play(tables))
    assert set(psutil.Process().children(recursive=True)) <= before
    return played


def assert_forfeited(played, told):
    for outcome, moves in played:
        assert [told in cause for cause in outcome.faults[0]] == [True] * 3
        assert (outcome.winners, outcome.faults[1]) == ((2,), ())
        own = [move.command for move in moves if move.seat == 1]
        assert (len(own), own[-1]) == (3, Resign())


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Exiting", "exited with status 7"),
        pytest.param("Raising", "raised KeyError('\\x1b[2J') at ", marks=long),
        pytest.param("Illegal", "which was refused", marks=long),
        pytest.param("Voting", "no seat can be voted away", marks=long),
    ],
)
def test_two_faults_have_the_compulsory_move_made_and_the_third_forfeits(name, told):
    assert_forfeited(play(entry(name)), told)


def test_a_process_that_overruns_is_ended():
    process = BotProcess(None, Event())
    process.begin(Begin(entry("Spinning"), "", WORLD), seconds=200)
    with pytest.raises(BotFault, match=r"gave no answer in 0\.1 s"):
        process.ask(Simulation.new().view(1), seconds=0.1)
    assert not process.running


@long
def test_a_bot_that_never_answers_forfeits():
    assert_forfeited(play(entry("Spinning"), move_seconds=2), "gave no answer in 2 s")


@long
def test_faults_are_counted_afresh_in_each_game():
    for outcome, moves in play(entry("RaisingTwice"), games=3):
        assert len(outcome.faults[0]) == 2
        assert Resign() not in [move.command for move in moves]


@long
@pytest.mark.parametrize(
    ("code", "told", "seconds"),
    [
        ("import os; os._exit(3)", "did not start: exited with status 3", 60),
        ("import os; os.kill(os.getpid(), 9)", "did not start: was ended by signal 9", 60),
        ("import absent", "No module named 'absent'", 60),
        ("def", "SyntaxError", 60),
        ("import time; time.sleep(300)", "did not start: gave no answer in 10 s", 10),
    ],
)
def test_a_bot_that_fails_as_it_is_imported_forfeits(tmp_path, code, told, seconds):
    (tmp_path / "bot.py").write_text(code)
    assert_forfeited(play(f"{tmp_path}/bot.py:Mine", start_seconds=seconds), told)


@long
def test_the_time_to_start_is_not_charged_to_a_move():
    ((outcome, _),) = play(entry("SlowToStart"), move_seconds=3)
    assert outcome.faults == ((), ())


@long
def test_a_bot_may_print_and_read_and_its_output_can_be_kept(tmp_path):
    ((outcome, _),) = play(entry("Noisy"), logs=tmp_path)
    assert (outcome.faults, outcome.rounds) == (((), ()), 3)
    assert (tmp_path / "2-guest.log").read_bytes().startswith(b'["Resign"]\n\xff')


def test_a_bot_finds_no_seed_in_its_arguments_environment_or_memory(monkeypatch):
    monkeypatch.setenv("KAMCHATKA_SEED", f"{SECRET} battery")
    ((outcome, _),) = play(entry("Curious"), seed=f"{SECRET} battery")
    assert outcome.faults == ((), ())


@long
@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("brutal", "no bot 'brutal'"),
        ("absent.py:Mine", "no such file"),
        ("absent.bots:Mine", "No module named 'absent'"),
        (entry("Absent"), "no class 'Absent'"),
        (entry("Path"), "not a subclass"),
    ],
)
def test_an_entry_that_names_no_bot_is_refused_before_any_game(bot, told):
    refused = pytest.raises(Failure, match=f"Cannot enter ann: .*{told}")
    with Games(terms({"ann": bot, "easy": "easy"}), 1) as playing, refused:
        playing.try_entries()
