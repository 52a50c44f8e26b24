import json

import pytest

from kamchatka.gamefile import MAX_FILE_BYTES
from kamchatka.rules import MOVE_LIMIT
from tests.server.games.records import Record
from tests.server.games.tables import ME, RESIGN, all_moves, exported, imported
from tests.server.rpcs import open_table, refused


def test_an_exported_game_imports_as_the_same_replay(ada, cleo, stranger, played):
    data = exported(stranger, played)

    game = imported(cleo, data, chunk=1000)

    assert game.imported and game.id != played
    assert all_moves(stranger, game.id) == all_moves(stranger, played)
    assert exported(stranger, game.id) == data
    assert [(listed.id, listed.imported) for listed in cleo.ListGames().games] == [(game.id, True)]
    assert [listed.id for listed in ada.ListGames().games] == [played]


def test_importing_gives_nobody_a_seat_or_a_right(ada, played):
    game_id = imported(ada, exported(ada, played)).id

    assert ada.GetGame(game_id=game_id).game.viewer_seat == 0
    for rpc, fields in [
        ("Play", {"command": RESIGN}),
        ("JoinGame", {}),
        ("Rematch", {}),
        ("ChangeTable", {"command": {"pause": {}}}),
        ("CreateSeatCode", {"seat": 2}),
    ]:
        with refused("GAME_IMPORTED"):
            getattr(ada, rpc)(game_id=game_id, **fields)
    assert not ada.ForkGame(game_id=game_id, version=5, seats=[ME] * 3).game.imported


def test_an_import_that_is_repeated_makes_one_game(ada, played):
    data = exported(ada, played)

    assert imported(ada, data, "once") == imported(ada, data, "once")
    with refused("REQUEST_ID_REUSED"):
        imported(ada, data + b"\n", "once")


def test_a_bad_file_is_refused_with_its_cause_and_stores_nothing(ada, cleo, stranger, played):
    data = exported(ada, played)
    altered = json.loads(data)
    del altered["moves"][7]

    for bad, reason in [
        (b"", "FILE_UNREADABLE"),
        (data[:-200], "FILE_UNREADABLE"),
        (b'{"kamchatka_backup":1}', "FILE_IS_BACKUP"),
        (json.dumps(altered).encode(), "FILE_ALTERED"),
        (b" " * (MAX_FILE_BYTES + 1), "TOO_LARGE"),
    ]:
        with refused(reason):
            imported(cleo, bad, chunk=1_000_000)
    with refused("TOKEN_REQUIRED"):
        imported(stranger, data)
    assert not cleo.ListGames().games


def test_a_game_in_play_cannot_be_exported(ada):
    with refused("GAME_NOT_FINISHED"):
        exported(ada, open_table(ada, ada))


@pytest.mark.long
def test_the_longest_game_survives_export_import_and_export(stack, ada):
    game_id = Record(*[ada.id] * 6).start().play_on().store(stack.redis.url)
    data = exported(ada, game_id)

    copy = imported(ada, data)

    assert copy.version >= MOVE_LIMIT
    assert exported(ada, copy.id) == data
