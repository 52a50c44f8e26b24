"""The sentences of the proto files' comments, tried over both protocols."""

import hashlib
from itertools import pairwise

import pytest

from tests.api.callers import METHODS
from tests.api.tables import EASY, ME, OPEN, finished, pass_turn, position, started

PLACE_ONE = {"place": {"troops": {"alaska": 1}}}


@pytest.fixture
def table(caller):
    return [caller(name) for name in ("Ann", "Bo", "Cy")]


def test_a_repeated_request_id_changes_nothing_and_answers_as_the_first_did(table):
    ann, bo, cy = table
    create = {"seats": [ME, OPEN, ME], "position": position(), "request_id": "create"}
    created = ann.CreateGame(**create)
    game = {"game_id": created["game"]["id"]}
    calls = [
        (bo.JoinGame, {}),
        (ann.ChangeTable, {"command": {"edit_seat": {"seat": 3, "name": "Annie"}}}),
        (ann.StartGame, {}),
        (ann.Play, {"seat": 1, "command": PLACE_ONE, "expected_version": 4}),
        (bo.SendChat, {"text": "hello"}),
        (cy.ReclaimSeat, None),
        (ann.Play, {"seat": 1, "command": {"resign": {}}}),
        (ann.Play, {"seat": 3, "command": {"resign": {}}}),
        (ann.ForkGame, {"version": 5, "seats": [ME, OPEN, OPEN]}),
        (ann.Rematch, {}),
    ]
    made = []
    for number, (call, fields) in enumerate(calls):
        if fields is None:
            fields = {"code": ann.CreateSeatCode(**game, seat=2)["code"]}
        fields = {**game, **fields, "request_id": f"call {number}"}
        made.append((call, fields, call(**fields)))
    now = ann.GetGame(**game)
    assert ann.CreateGame(**create) == created
    for call, fields, answer in made:
        assert call(**fields) == answer, fields
    assert ann.GetGame(**game) == now
    assert len(ann.ListChat(**game)["messages"]) == 1
    assert ann.refusal("StartGame", **game, request_id="call 3").reason == "REQUEST_ID_REUSED"


def test_a_caller_with_several_seats_reads_as_a_spectator_until_it_names_one(caller):
    ann = caller("Ann")
    game = {"game_id": ann.CreateGame(seats=[ME] * 3, position=position())["game"]["id"]}
    ann.StartGame(**game)
    assert ann.GetGame(**game) == caller().GetGame(**game)
    assert ann.refusal("Play", **game, command=PLACE_ONE).reason == "SEAT_REQUIRED"
    assert ann.Play(**game, seat=1, command=PLACE_ONE)["game"]["viewer_seat"] == 1
    assert next(ann.WatchGame(**game, seat=2))["game"]["viewer_seat"] == 2


def test_only_play_that_has_moved_on_makes_a_version_stale(table):
    ann, bo, _ = table
    game = {"game_id": started(*table, position=position())}
    version = ann.GetGame(**game)["game"]["version"]
    for aside in (
        {"set_defense": {"defense": "DEFENSE_ASK"}},
        {"step_away": {}},
        {"come_back": {}},
    ):
        bo.Play(**game, command=aside)
    ann.Play(**game, command=PLACE_ONE, expected_version=version)
    for stale in (version, 0, version + 99):
        refused = ann.refusal("Play", **game, command=PLACE_ONE, expected_version=stale)
        assert (refused.reason, refused.metadata) == (
            "STALE_VERSION",
            {"version": f"{version + 4}"},
        )


def test_a_game_reports_the_rules_in_force_and_commits_to_its_seed(table):
    ann = table[0]
    duel = ann.CreateGame(seats=[ME, EASY])["game"]
    assert not any(str(value).endswith("UNSPECIFIED") for value in duel["rules"].values())
    assert (duel["rules"]["mode"], duel["rules"]["board_id"]) == ("MODE_TWO_PLAYER", "world")
    game_id = finished(*table)
    first = ann.ListMoves(game_id=game_id, page_size=1)["moves"][0]["events"][0]["game_created"]
    seed = ann.GetGame(game_id=game_id)["game"]["seed"]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == first["seed_commitment"]


@pytest.mark.parametrize("mode", ["MODE_SECRET_MISSION", "MODE_CAPITALS"])
def test_the_pictures_of_the_moves_are_enough_to_draw_every_version(caller, mode):
    ann = caller("Ann")
    rules = {"mode": mode, "setup": "SETUP_AUTOMATIC", "round_limit": 2}
    game = {"game_id": ann.CreateGame(rules=rules, seats=[EASY] * 4)["game"]["id"]}
    ann.ChangeTable(**game, command={"remove_seat": {"seat": 2}})
    ann.StartGame(**game)
    next(r for r in ann.WatchGame(**game) if r.get("game", {}).get("winners"))
    ids = [t["id"] for t in ann.GetBoard(board_id="world")["board"]["territories"]]
    owners, troops, seats = [0] * 42, [0] * 42, {}
    for move in ann.ListMoves(**game)["moves"]:
        for change in move["changes"]:
            place = ids.index(change["territory"])
            assert (owners[place], troops[place]) != (change["owner"], change["troops"])
            owners[place], troops[place] = change["owner"], change["troops"]
        if move["phase"] == "PHASE_LOBBY":
            seats = {}
        seats |= {seat["number"]: seat for seat in move["seats"]}
        drawn = {key: move[key] for key in ("phase", "turn_seat", "round", "sets_traded")}
        drawn |= {"owners": owners, "troops": troops, "seats": list(seats.values())}
        served = ann.GetGame(**game, version=move["version"])["game"]
        assert drawn == {key: served[key] for key in drawn}


def test_moves_come_in_pages_until_the_last_has_the_games_version(table):
    ann = table[0]
    game = {"game_id": finished(*table)}
    versions = [0]
    while (page := ann.ListMoves(**game, after_version=versions[-1], page_size=3))["moves"]:
        assert len(page["moves"]) <= 3
        versions += [move["version"] for move in page["moves"]]
    assert versions == list(range(page["version"] + 1))
    ahead = page["version"] + 1
    assert ann.refusal("WatchGame", **game, after_version=ahead).reason == "VERSION_AHEAD"
    assert ann.refusal("GetGame", **game, version=ahead).reason == "VERSION_AHEAD"


def test_my_games_come_newest_first_and_can_be_those_that_wait_for_me(table):
    ann, bo, _ = table
    mine, theirs = (started(*table, position=position()) for _ in range(2))
    pass_turn(ann, theirs)
    lobby = ann.CreateGame(seats=[ME, OPEN])["game"]["id"]
    first = ann.ListGames(page_size=2)
    rest = ann.ListGames(page_size=2, page_token=first["next_page_token"])
    assert [game["id"] for game in first["games"] + rest["games"]] == [lobby, theirs, mine]
    assert rest["next_page_token"] == ""
    waiting = [[g["id"] for g in p.ListGames(waiting_for_me=True)["games"]] for p in (ann, bo)]
    assert waiting == [[mine], [theirs]]


def test_the_stream_of_my_games_begins_with_the_unfinished_and_tells_each_change(table):
    ann, bo, _ = table
    finished(*table)
    live = started(*table, position=position())
    stream = (game for response in bo.WatchGames() for game in response["games"])
    versions = [next(stream)]
    for _ in range(2):
        ann.Play(game_id=live, command=PLACE_ONE)
        versions.append(next(stream))
    assert {game["id"] for game in versions} == {live}
    assert all(b["version"] == a["version"] + 1 for a, b in pairwise(versions))


def test_a_code_is_blind_to_case_spaces_and_dashes(caller):
    ann = caller("Ann")
    game = ann.CreateGame(seats=[ME, OPEN])["game"]
    typed = f" {game['id'][:5].lower()}-{game['id'][5:]} "
    assert ann.GetGame(game_id=typed)["game"] == game
    assert caller("Bo").JoinGame(game_id=typed)["game"]["id"] == game["id"]


def test_an_imported_game_can_be_replayed_and_belongs_to_nobody(table):
    ann = table[0]
    file = ann.ExportGame(game_id=finished(*table))
    copy = ann.ImportGame(**file)["game"]
    game = {"game_id": copy["id"]}
    assert (copy["imported"], ann.GetGame(**game)["game"]["viewer_seat"]) == (True, 0)
    assert ann.ExportGame(**game) == file
    for name, fields in [
        ("Play", {"command": {"resign": {}}}),
        ("Rematch", {}),
        ("JoinGame", {}),
        ("SendChat", {"text": "hello"}),
        ("CreateSeatCode", {"seat": 2}),
        ("ChangeTable", {"command": {"pause": {}}}),
    ]:
        assert ann.refusal(name, **game, **fields).reason in ("GAME_IMPORTED", "NOT_IN_GAME")


def test_a_wrong_token_is_refused_by_every_call_that_reads_a_game_or_needs_a_player(caller, table):
    stranger = caller()
    stranger.token = "not a token"
    known = {"game_id": finished(*table), "board_id": "world", "device_id": "x", "chunk": "e30="}
    known |= {"player_id": "x", "message_id": "1-1", "invite_id": "x"}
    commands = {"Play": {"resign": {}}, "ChangeTable": {"pause": {}}}
    for name in sorted(
        set(METHODS)
        - {"CreatePlayer", "SignIn", "FindCode", "GetServer", "GetOdds", "GetRouteOdds"}
    ):
        fields = {k: v for k, v in known.items() if k in METHODS[name].input_type.fields_by_name}
        if name in commands:
            fields["command"] = commands[name]
        assert stranger.refusal(name, **fields).reason == "TOKEN_INVALID", name
