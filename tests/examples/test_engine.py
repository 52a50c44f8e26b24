"""The engine's manual runs, and its bot searches."""

import json
import shlex
import sys

import pytest

from kamchatka.bots import make_bot
from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.rules import Mode, Rules, Setup
from tests.examples.test_docs import blocks
from tests.examples.test_examples import EXAMPLES, run

KAMCHATKA = (sys.executable, "-m", "kamchatka.cli")


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch, capsys):
    run(*KAMCHATKA, *shlex.split(blocks("engine.md", "sh")[1])[1:], "--jobs", "1", cwd=tmp_path)
    monkeypatch.chdir(tmp_path)
    for code in blocks("engine.md", "python"):
        exec(code, {})
    winners, best, *games = capsys.readouterr().out.splitlines()
    assert winners.startswith("Winners: (") and best.startswith("Best: Place(")
    assert len(games) == 2 and all("decisions, from Place(" in line for line in games)


def test_the_searching_bot_is_short_and_plays_from_a_foggy_view():
    assert len((EXAMPLES / "searcher.py").read_text().splitlines()) < 60
    searcher = Entrant("Searcher", make_bot(f"{EXAMPLES / 'searcher.py'}:Searcher", 1))
    others = [Entrant("easy", make_bot("easy", seed)) for seed in range(3)]
    rules = Rules(Mode.CAPITALS, Setup.AUTOMATIC, round_limit=2, fog=True, team_size=2)
    *_, (_, state) = play_game([searcher, *others], rules, "1")
    assert state.winners and not searcher.faults


@pytest.mark.long
@pytest.mark.timeout(1200)
def test_the_searching_bot_clearly_beats_easy_bots():
    arena = shlex.split(blocks("engine.md", "sh")[0])[1:]
    result = json.loads(run(*KAMCHATKA, *arena, "--json", cwd=EXAMPLES.parent))
    lowest, _ = result["win_intervals"][0]
    assert lowest > 0.25 and not any(result["faults"])
