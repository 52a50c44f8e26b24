"""The calls about boards, and games on other boards than the world, over both protocols."""

import base64

import pytest

from kamchatka.boards import BUILT_IN
from tests.api.tables import EASY, ME, OPEN
from tests.server.boards.maps import broken_map, grid_files, grid_map, zipped


def import_board(player, data, **fields):
    return player.ImportBoard(chunk=base64.b64encode(data).decode(), **fields)


def small_board(player):
    return import_board(player, grid_map())["board"]["id"]


def change_board(board_id):
    return {"change_rules": {"rules": {"board_id": board_id}}}


def listed(viewer):
    return [board["id"] for board in viewer.ListBoards()["boards"]]


def test_each_built_in_board_is_listed_drawn_and_answers_to_its_short_id(caller):
    ann, stranger = caller("Ann"), caller()
    summaries = stranger.ListBoards()["boards"]
    assert [(s["id"], s["built_in"]) for s in summaries] == [(i, True) for i in BUILT_IN]
    game = {"game_id": ann.CreateGame(seats=[ME, OPEN, OPEN])["game"]["id"]}
    for summary in reversed(summaries):
        short = summary["id"].partition("-")[0].upper()
        board = stranger.GetBoard(board_id=short)["board"]
        drawing = stranger.GetDrawing(board_id=short)["drawing"]
        assert (board["id"], drawing["names"]) == (summary["id"], summary["names"])
        assert [t["id"] for t in drawing["territories"]] == [t["id"] for t in board["territories"]]
        assert len(board["territories"]) == summary["territory_count"]
        changed = ann.ChangeTable(**game, command=change_board(short))["game"]
        assert changed["rules"]["board_id"] == summary["id"]


def test_a_players_boards_are_listed_for_that_player_and_open_to_whoever_has_the_id(caller):
    ann, bo = caller("Ann"), caller("Bo")
    imported = import_board(ann, zipped(grid_files()))
    assert (imported["board"]["title"], imported["warnings"]) == ("Chequers", [])
    generated = ann.GenerateBoard(territories=14, seed="tundra")["board"]
    assert len(generated["territories"]) == 14
    ids = [generated["id"], imported["board"]["id"]]
    assert listed(ann) == [*BUILT_IN, *ids]
    assert listed(bo) == [*BUILT_IN]
    assert caller().GetBoard(board_id=f" {ids[0].upper()}")["board"] == generated
    assert len(caller().GetDrawing(board_id=ids[1])["drawing"]["territories"]) == 12
    assert import_board(ann, zipped(grid_files())) == imported
    assert listed(ann) == [*BUILT_IN, *reversed(ids)]


def test_a_seed_gives_one_board_and_no_seed_a_new_one(caller):
    ann = caller("Ann")
    seeds = ("tundra", " Tundra ", "", "")
    ids = [ann.GenerateBoard(territories=12, seed=seed)["board"]["id"] for seed in seeds]
    assert ids[0] == ids[1]
    assert len(set(ids)) == 3


def test_a_map_that_lacks_its_files_imports_with_warnings_under_its_files_name(caller):
    nameless = grid_map().partition(b"\n")[2]
    imported = import_board(caller("Ann"), nameless, file_name="Små_ruter.map")
    assert imported["board"]["title"] == "Små ruter"
    assert imported["flaws"] == [
        {"cause": "missing_cards", "line": 3, "name": "grid.cards"},
        {"cause": "missing_picture", "line": 2, "name": "grid.png"},
    ]
    assert [warning[:7] for warning in imported["warnings"]] == ["Line 3:", "Line 2:"]


def test_a_broken_map_is_refused_with_its_cause_and_line(caller):
    ann = caller("Ann")
    refused = ann.refusal("ImportBoard", chunk=base64.b64encode(broken_map()).decode())
    assert refused.reason == "MAP_UNPLAYABLE"
    assert refused.metadata == {"cause": "unknown_territory", "line": "34", "name": "77"}
    assert ann.refusal("ImportBoard", chunk="").metadata["cause"] == "not_a_map"
    assert listed(ann) == [*BUILT_IN]


def test_making_a_board_needs_a_player_and_a_possible_size(caller):
    ann, stranger = caller("Ann"), caller()
    assert stranger.refusal("ImportBoard", chunk="e30=").reason == "TOKEN_REQUIRED"
    assert stranger.refusal("GenerateBoard", territories=12).reason == "TOKEN_REQUIRED"
    for size in (0, 11, 256):
        assert ann.refusal("GenerateBoard", territories=size).metadata["field"] == "territories"
    assert ann.refusal("GenerateBoard", territories=12, seed="x" * 201).reason == "TOO_LARGE"


@pytest.mark.parametrize("board_id", ["atlantis", f"atlantis-{'0' * 20}", "{b1}:*"])
def test_an_unknown_board_is_refused_wherever_one_is_named(caller, board_id):
    ann = caller("Ann")
    game_id = ann.CreateGame(seats=[ME, OPEN])["game"]["id"]
    for refused in (
        *(ann.refusal(rpc, board_id=board_id) for rpc in ("GetBoard", "GetDrawing", "GetOptions")),
        ann.refusal("CreateGame", seats=[ME, OPEN], rules={"board_id": board_id}),
    ):
        assert (refused.reason, refused.metadata) == ("BOARD_NOT_FOUND", {"board_id": board_id})
    # Release 1 gave this reason for any other board.
    refused = ann.refusal("ChangeTable", game_id=game_id, command=change_board(board_id))
    assert refused.reason == "IMPOSSIBLE_RULES"
    assert refused.metadata == {"field": "command.change_rules.rules.board_id"}


def test_a_small_board_offers_and_takes_only_the_seats_that_it_has_room_for(caller):
    ann = caller("Ann")
    rules = {"board_id": small_board(ann)}
    assert {option["seats"] for option in ann.GetOptions(**rules)["modes"]} == {2, 3, 4}
    five = ann.CreateGame(seats=[ME] + [OPEN] * 4)["game"]["id"]
    four = ann.CreateGame(seats=[ME] + [OPEN] * 3, rules=rules)["game"]["id"]
    for refused in (
        ann.refusal("CreateGame", seats=[ME] + [OPEN] * 4, rules=rules),
        ann.refusal("ChangeTable", game_id=five, command={"change_rules": {"rules": rules}}),
        ann.refusal("ChangeTable", game_id=four, command={"add_seat": {}}),
    ):
        assert (refused.reason, refused.metadata) == ("IMPOSSIBLE_RULES", {"field": "seats"})
        assert "room for 4 armies" in refused.detail


def test_a_watcher_follows_a_lobby_to_another_board_which_only_the_host_can_choose(caller):
    ann, bo = caller("Ann"), caller("Bo")
    board_id = small_board(ann)
    game = {"game_id": ann.CreateGame(seats=[ME, OPEN, ME])["game"]["id"]}
    bo.JoinGame(**game)
    assert bo.refusal("ChangeTable", **game, command=change_board(board_id)).reason == "NOT_HOST"
    stream = bo.WatchGame(**game, after_version=2)
    ann.ChangeTable(**game, command=change_board(board_id))
    seen = next(response for response in stream if response["moves"])
    (move,) = seen["moves"]
    board = bo.GetBoard(board_id="world", **game)["board"]
    assert move["events"][0]["rules_changed"]["board"] == board
    assert (board["id"], move["changes"], seen["game"]["owners"]) == (board_id, [], [0] * 12)
    assert [summary["board_id"] for summary in bo.ListGames()["games"]] == [board_id]
    assert len(bo.GetGame(**game, version=2)["game"]["owners"]) == 42
    kept = ann.ChangeTable(**game, command={"change_rules": {"rules": {"round_limit": 5}}})
    assert kept["game"]["rules"]["board_id"] == board_id
    assert "board" not in kept["move"]["events"][0]["rules_changed"]


def test_bots_play_on_a_changed_board_and_the_analysis_a_fork_and_a_rematch_keep_it(caller):
    ann = caller("Ann")
    rules = {"board_id": small_board(ann), "setup": "SETUP_AUTOMATIC", "round_limit": 2}
    game = {"game_id": ann.CreateGame(seats=[ME, EASY, EASY])["game"]["id"]}
    ann.ChangeTable(**game, command={"change_rules": {"rules": rules}})
    begun = ann.StartGame(**game)["game"]["version"]
    ann.Play(**game, command={"step_away": {}})
    ann.Play(**game, command={"resign": {}})
    next(r for r in ann.WatchGame(**game) if r.get("game", {}).get("winners"))
    assert ann.GetAnalysis(**game)["turns"]
    fork = ann.ForkGame(**game, version=begun, seats=[ME, EASY, EASY])["game"]
    for follower in (fork, ann.Rematch(**game)["game"]):
        assert (follower["rules"]["board_id"], len(follower["owners"])) == (rules["board_id"], 12)
    refused = ann.refusal("ChangeTable", game_id=fork["id"], command=change_board("world"))
    assert refused.metadata == {"field": "command.change_rules.rules.board_id"}
