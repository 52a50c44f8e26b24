import json
import os
import pty
import signal
import subprocess
from contextlib import suppress
from functools import partial

import psutil
import pytest
from typer.testing import CliRunner

from kamchatka.cli.commands import build_app
from kamchatka.gamefile import read_game, verify
from kamchatka.hosting.failure import Failure
from tests.stack.process import KAMCHATKA, clean_environment, wait_until
from tests.tournament.entries import entry

SHORT = "--seats 2 --round-limit 3 --jobs 1 --move-seconds 200 --start-seconds 200"


def tournament(entries, flags=""):
    command = ["tournament", *entries, *SHORT.split(), *flags.split()]
    return CliRunner().invoke(build_app(["tournament"]), command, catch_exceptions=False)


def test_a_tournament_is_rated_kept_and_shown_again_with_its_names_as_text(tmp_path):
    entries = [f"[red]:smile:\x1b[2J={entry('Raising')}", " Easy "]
    flags = f"--games 2 --results {tmp_path}/results"
    report = json.loads(tournament(entries, f"{flags} --json --save {tmp_path}").stdout)
    first, second = report["standings"]
    assert [first[key] for key in ("name", "games", "wins", "faults")] == ["easy", 2, 2, 0]
    assert [second[key] for key in ("place", "wins", "faults", "forfeits")] == [2, 0, 6, 2]
    assert first["rating_interval"][0] < first["rating"] > second["rating"]
    state = verify(read_game((tmp_path / "game-2.json").read_bytes()))
    assert {seat.name for seat in state.seats[:2]} == {"easy", "[red]:smile:[2J"}

    kept = (tmp_path / "results").read_bytes()
    shown = tournament(entries[::-1], flags).stdout
    assert (tmp_path / "results").read_bytes() == kept
    assert "2  [red]:smile:[2J" in shown and "\x1b" not in shown
    assert "Every two entries met in 2 games." in shown
    with pytest.raises(Failure, match="already has game 2"):
        tournament(entries, f"{flags} --games 1")


@pytest.mark.parametrize(
    ("entries", "flags", "told"),
    [
        (["easy"], "", "2 to 200 entries, not 1"),
        ([f"{n}=easy" for n in range(201)], "", "2 to 200 entries, not 201"),
        (["ann=easy", "Ann =hard"], "", "Two entries are named 'Ann'"),
        (["=easy", "hard"], "", "its name is empty"),
        (["n" * 33 + "=easy", "hard"], "", "the most is 32"),
        (["easy", "hard"], "--seats 9", "2 to 8 seats, not 9"),
        (["easy", "hard"], "--mode capitals", "at least 3 seats"),
        (["easy", "hard"], "--board atlantis", "no board 'atlantis'"),
        (["easy", "hard"], "--move-seconds 0", "--move-seconds must be a number above 0"),
        (["easy", "hard"], "--start-seconds nan", "--start-seconds must be a number above 0"),
        (["easy", "hard"], "--results .", "not a plain file"),
        (["easy", "hard", "normal"], "--games 1", "takes 2 games for every entry to play"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cause(entries, flags, told):
    with pytest.raises(Failure, match=told):
        tournament(entries, flags)


@pytest.mark.long
def test_a_seed_gives_the_same_games_with_any_jobs_and_across_a_pause(tmp_path):
    def games(name, *runs):
        for flags in runs:
            tournament(["easy", "normal", "hard"], f"--results {tmp_path / name} {flags}")
        return sorted((tmp_path / name).read_text().splitlines()[1:])

    rules = "--seats 4 --fog --team-size 2 --board europe --round-limit 30"
    seeded = f"{rules} --games 6 --seed 7"
    assert games("a", seeded) == games("b", f"{seeded} --games 2", f"{seeded} --jobs 3")
    assert games("c", f"{rules} --games 6") != games("d", f"{rules} --games 6")


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.long
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_tournament_leaves_no_process_and_goes_on_where_it_was(tmp_path, stop):
    flags = f"{SHORT} --games 4 --results results --json".split()
    command = [*KAMCHATKA, "tournament", f"ann={entry('Spawning')}", "easy", *flags]
    options = {"cwd": tmp_path, "env": clean_environment(), "stdout": subprocess.PIPE}
    # A shell's background job, as this test may be, ignores Ctrl-C and passes that on.
    options["preexec_fn"] = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, **options) as referee:
        wait_until((tmp_path / "hanging").exists, "the second game")
        started = psutil.Process(referee.pid).children(recursive=True)
        referee.send_signal(stop)
        printed = referee.stdout.read()
    wait_until(lambda: all(map(is_gone, started)), "the bots to end")
    if stop == signal.SIGINT:
        assert (json.loads(printed)["games"], json.loads(printed)["finished"]) == (1, False)
    before = (tmp_path / "results").read_text()
    assert len(before.splitlines()) == 2

    (tmp_path / "awake").touch()
    report = json.loads(subprocess.run(command, check=True, **options).stdout)
    assert [(one["games"], one["faults"]) for one in report["standings"]] == [(4, 0)] * 2
    assert (tmp_path / "results").read_text().startswith(before)


@pytest.mark.long
def test_a_terminal_shows_progress_while_the_json_stays_clean():
    screen, terminal = pty.openpty()
    command = [*KAMCHATKA, "tournament", "easy", "normal", *SHORT.split(), "--games=4", "--json"]
    env = clean_environment({"TERM": "xterm", "NO_COLOR": "1"})
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=terminal) as referee:
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "rb", buffering=0) as reader, suppress(OSError):
            while more := reader.read(4096):
                shown += more
        assert json.loads(referee.stdout.read())["finished"]
    assert b"Playing" in shown and b"4/4" in shown
