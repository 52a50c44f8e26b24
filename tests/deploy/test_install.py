"""The two ways to install, each into a new environment outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stack.rest import BOT, ME, Caller
from tests.stack.serve import Serve

ROOT = Path(__file__).parents[2]


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+file://{ROOT}"


@pytest.mark.long
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_kamchatka_serves_the_app_and_a_game(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    subprocess.run(["env/bin/pip", "install", "-q", source(tmp_path)], check=True)
    with Serve(tmp_path, program=["env/bin/kamchatka"]) as serve, Caller(serve.url) as ada:
        script = re.search(r'src="(/assets/[^"]+)"', ada.get("/g/ANY").text)[1]
        for path in (script, "/manifest.webmanifest", "/sw.js", "/docs", "/docs/reference.css"):
            assert ada.get(path).status_code == 200
        game_id = ada.sign_up().start(ME, BOT, BOT)["id"]
        for _ in range(2):
            game = ada.play_turn(game_id, ada.game(game_id)["viewer_seat"])
        assert game["round"] >= 2
