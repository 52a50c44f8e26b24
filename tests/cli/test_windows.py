"""What is promised on Windows, in a Python that has had its Unix parts taken away."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from kamchatka.client import Client
from tests.client.games import SHORT
from tests.stack.process import KAMCHATKA, Process, wait_until

LIKE_WINDOWS = {
    "PYTHONPATH": str(Path(__file__).with_name("like_windows")),
    "PYTHONIOENCODING": "cp1252",
}
ROOT = Path(__file__).parents[2]
GREEDY = f"{ROOT}/examples/greedy.py:Greedy"


def run(*words):
    env = os.environ | LIKE_WINDOWS
    return subprocess.run([*KAMCHATKA, *words], env=env, capture_output=True, encoding="cp1252")


@pytest.mark.long
def test_the_wheel_is_built_without_node_and_is_marked_as_for_windows(tmp_path, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setenv("PATH", "")
        windows.setattr(sysconfig, "get_platform", lambda: "win-amd64")
        windows.setattr(sys, "platform", "win32")
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assert wheel.endswith("-py3-none-win_amd64.whl")
    with ZipFile(wheel) as files:
        assert "kamchatka/client/__init__.py" in files.namelist()


def test_the_help_offers_what_runs_there_and_hosting_is_sent_to_wsl():
    listed = run("--help").stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed] == ["bot", "arena", "verify", "replay", "map"]
    (line,) = run("serve").stderr.splitlines()
    assert "WSL" in line


@pytest.mark.long
def test_the_arena_plays_a_users_bot_in_several_processes_and_its_games_can_be_read(tmp_path):
    flags = "--games", "2", "--jobs", "2", "--round-limit", "3", "--json", "--save", tmp_path
    played = run("arena", "--bots", f"{GREEDY},easy,hard", *flags)
    assert (played.returncode, played.stderr) == (0, "")
    assert json.loads(played.stdout)["games"] == 2
    for command in ("verify", "replay"):
        read = run(command, tmp_path / "seed-1-game-1.json")
        assert (read.returncode, read.stderr) == (0, "")


@pytest.mark.long
def test_a_bot_joins_and_plays_to_the_end_under_a_name_outside_the_code_page(stack, tmp_path):
    with Client(stack.grpc) as host:
        host.create_player("Host", program=False)
        game = host.create_game(["open", "easy"], SHORT)
        words = "bot", GREEDY, "--join", game.id, "--server", stack.grpc, "--name", "Łoś"
        env = LIKE_WINDOWS | {"XDG_STATE_HOME": str(tmp_path)}
        bot = Process([*KAMCHATKA, *words], tmp_path / "bot.log", env).start(wait=False)
        try:
            wait_until(lambda: "has a seat" in bot.log or not bot.running, "the bot to join")
            assert bot.running, bot.log
            host.start_game(game)
            wait_until(lambda: not bot.running, "the bot to end", seconds=240)
        finally:
            bot.kill()
        assert host.get_game(game).finished
    assert f"{game.id} in round" in bot.log
