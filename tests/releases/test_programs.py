"""Programs that were written against release 1."""

import json
import pkgutil
import re
from pathlib import Path

import pytest

from tests.server.games.tables import finished
from tests.server.rpcs import Caller

pytestmark = pytest.mark.long


@pytest.mark.parametrize("territories", [None, 24, 70], ids=["world", "small", "large"])
def test_release_1s_client_plays_a_whole_game_on_todays_server(release_1, stack, territories):
    board_id = "world"
    if territories:
        maker = Caller(stack.grpc).new_player()
        board_id = maker.GenerateBoard(territories=territories, seed="old").board.id
    ended = release_1.run(Path(__file__).with_name("whole_game.py"), stack.grpc, board_id)
    # `run_bot` logs a refused move, and goes on.
    assert (ended.returncode, ended.stderr) == (0, "")
    seen = json.loads(ended.stdout)
    game = Caller(stack.grpc).GetGame(game_id=seen["game_id"]).game
    assert (finished(game), game.rules.board_id) == (True, board_id)
    assert (seen["version"], seen["winners"]) == (game.version, list(game.winners))
    assert seen["listed"] == seen["watched"] == list(range(1, game.version + 1))
    assert seen["chat"] == ["Good luck"]
    assert seen["turns_analysed"] > 3


def missing(names):
    def resolves(name):
        try:
            pkgutil.resolve_name(f"kamchatka.{name}")
        except (ImportError, AttributeError):
            return False
        return True

    return [name for name in names if not resolves(name)]


def test_every_name_that_release_1_promised_imports_from_where_it_did(release_1):
    promised = (release_1.source / "tests/client/public_names.txt").read_text()
    names = re.findall(r"^[\w.]+", promised, re.MULTILINE)
    assert len(names) > 200
    assert missing(names) == []


@pytest.mark.parametrize("package", ["rules", "bots", "client", "gamefile"])
def test_every_name_that_release_1_exported_imports_from_where_it_did(release_1, package):
    listing = f"from kamchatka.{package} import __all__; print(*__all__)"
    names = release_1.output_of("-c", listing).split()
    assert names
    assert missing(f"{package}.{name}" for name in names) == []
