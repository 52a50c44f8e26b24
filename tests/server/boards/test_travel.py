"""A board goes with its game's file, and with a backup, to a server that has never seen it."""

import json
from dataclasses import replace

import pytest

from kamchatka.boards import BUILT_IN
from kamchatka.client import Client
from kamchatka.rules import Rules, Setup
from kamchatka.rules.table_commands import ChangeRules
from tests.server.boards.maps import grid_files, zipped
from tests.server.test_backup import kamchatka


@pytest.fixture(scope="module")
def ann(stack):
    with Client(stack.grpc) as client:
        client.create_player("Ann")
        yield client


@pytest.fixture(scope="module")
def boards(ann):
    return ann.generate_board(20, "fjord"), ann.import_board(zipped(grid_files())).board


def played(host, first, last):
    """Bots' game, whose lobby went from one board to the other."""
    rules = Rules(setup=Setup.AUTOMATIC, round_limit=3, board_id=first.id)
    game = host.create_game(["easy"] * 3, rules)
    host.change_table(game, ChangeRules(replace(rules, board_id=last.id)))
    return list(host.watch_game(host.start_game(game)))[-1].game


@pytest.mark.parametrize("order", [1, pytest.param(-1, marks=pytest.mark.long)])
def test_a_game_is_imported_drawn_and_played_on_from_elsewhere(ann, boards, own_stack, order):
    first, board = boards[::order]
    game = played(ann, first, board)
    file = ann.export_game(game)
    with Client(own_stack.grpc) as bo:
        bo.create_player("Bo")
        copy = bo.import_game(file)
        assert (copy.board, copy.troops, copy.winners) == (board, game.troops, game.winners)
        assert bo.get_game(copy, version=1).board == first
        assert bo.get_drawing(board.id) == ann.get_drawing(board.id)
        assert [summary.id for summary in bo.list_boards()] == [*BUILT_IN, board.id]
        assert bo.export_game(copy) == file
        assert bo.get_analysis(copy).turns
        fork = bo.start_game(bo.fork_game(copy, 3, ["easy"] * 3))
        end = list(bo.watch_game(fork))[-1].game
        assert (end.finished, end.board) == (True, board)


@pytest.mark.long
def test_the_command_line_verifies_and_replays_such_a_file(ann, boards, tmp_path):
    (file := tmp_path / "game.json").write_bytes(ann.export_game(played(ann, *boards)))
    assert kamchatka("verify", file).stdout.startswith("The game holds")
    told = kamchatka("replay", file).stdout
    assert "The host changes the board to Chequers." in told
    assert "Square 12" in kamchatka("replay", file, "--move", 3).stdout
    document = json.loads(file.read_bytes())
    del document["drawing"]
    file.write_text(json.dumps(document))
    refused = kamchatka("verify", file)
    assert (refused.returncode, "lacks the drawing" in refused.stderr) == (1, True)


@pytest.mark.long
def test_a_backup_has_the_boards_and_whose_they_are(ann, boards, stack, own_stack, tmp_path):
    backup = tmp_path / "backup"
    for command, place in (("backup", stack), ("restore", own_stack)):
        done = kamchatka(command, backup, "--redis-url", place.redis.url)
        assert done.returncode == 0, done.stderr
    with Client(own_stack.grpc, token=ann.token) as restored:
        assert restored.list_boards() == ann.list_boards()
        for board in boards:
            assert restored.get_drawing(board.id) == ann.get_drawing(board.id)
        assert played(restored, *boards).board == boards[1]
