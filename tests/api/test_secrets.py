"""Two games that differ only in one seat's secrets look the same to every other viewer."""

import json

import pytest

from tests.api.callers import GrpcCaller, RestCaller
from tests.api.tables import pass_turn, position, started

# What differs between any two games, and says nothing of a seat.
INCIDENTAL = {"time", "update_time", "stall_time", "open_time", "seed_commitment", "presence"}


def comparable(answer, game_id):
    def strip(value):
        if isinstance(value, dict):
            return {key: strip(part) for key, part in value.items() if key not in INCIDENTAL}
        if isinstance(value, list):
            # The two games have seeds of their own, so the opening dice fell differently.
            return [strip(part) for part in value if "opening_rolled" not in json.dumps(part)[:20]]
        return value

    return json.loads(json.dumps(strip(answer)).replace(game_id, "GAME"))


def streamed(viewer, game_id, version):
    moves = []
    for response in viewer.WatchGame(game_id=game_id, after_version=0):
        moves += response["moves"]
        if len(moves) == version:
            return moves, response["game"]
    raise AssertionError("The stream ended.")


def seen_by(viewer, game_id, keeper):
    """All that a viewer can get out of the server about a game, refusals included."""
    game = {"game_id": game_id}
    version = viewer.GetGame(**game)["game"]["version"]
    seen = {
        "versions": [viewer.GetGame(**game, version=v) for v in range(1, version + 1)[-12:]],
        "first": viewer.GetGame(**game, version=1),
        "moves": viewer.ListMoves(**game, page_size=1000),
        "stream": list(streamed(viewer, game_id, version)),
        "now": next(viewer.WatchGame(**game)),
        "board": viewer.GetBoard(**game, board_id="world"),
        "chat": viewer.ListChat(**game),
        "refusals": [
            vars(viewer.refusal(name, **game, **fields))
            for name, fields in [
                ("GetGame", {"seat": keeper}),
                ("ListMoves", {"seat": keeper}),
                ("WatchGame", {"seat": keeper}),
                ("ExportGame", {}),
                ("GetAnalysis", {}),
                ("ForkGame", {"version": version}),
                ("Rematch", {}),
                ("Play", {"command": {"trade": {"cards": ["alaska", "peru", "wild_1"]}}}),
                ("Play", {"seat": keeper, "command": {"trade": {"cards": ["peru"] * 3}}}),
            ]
        ],
    }
    if viewer.token:
        lists = viewer.ListGames()["games"] + next(viewer.WatchGames())["games"]
        seen["summaries"] = [summary for summary in lists if summary["id"] == game_id]
        assert len(seen["summaries"]) == 2
    return comparable(seen, game_id)


@pytest.fixture
def table(caller):
    return [caller(name) for name in ("Ann", "Bo", "Cy")]


def test_a_hand_and_a_mission_show_by_no_route(caller, table):
    ann, bo, cy = table
    others = {"mission": {"territories": {"count": 24, "min_troops": 1}}}
    secrets = [
        {"cards": ["alaska", "peru", "wild_1"], "mission": {"destroy_seat": 1}},
        {"cards": ["china", "egypt", "japan"], **others},
    ]
    games, answers = [], []
    for holdings in secrets:
        game_id = started(
            *table,
            rules={"mode": "MODE_SECRET_MISSION"},
            position=position(holdings=[others, holdings, others]),
        )
        first, _, third = (pass_turn(player, game_id) for player in table)
        games.append(game_id)
        answers.append(comparable([first, third], game_id))
    assert answers[0] == answers[1]
    for viewer in (ann, cy, caller()):
        assert seen_by(viewer, games[0], keeper=2) == seen_by(viewer, games[1], keeper=2)
    assert seen_by(bo, games[0], keeper=1) != seen_by(bo, games[1], keeper=1)


def deployed(table):
    """A game of Capitals that seat 1 opened, set up alike every time."""
    while True:
        game_id = started(*table, rules={"mode": "MODE_CAPITALS"})
        game = table[0].GetGame(game_id=game_id)["game"]
        if game["first_seat"] == 1:
            break
    board = [t["id"] for t in table[0].GetBoard(board_id="world")["board"]["territories"]]
    while game["phase"] != "PHASE_CHOOSE_CAPITAL":
        seat = game["turn_seat"]
        if game["phase"] == "PHASE_CLAIM":
            command = {"claim": {"territory": board[game["owners"].index(0)]}}
        else:
            command = {"place": {"troops": {board[seat - 1]: 1}}}
        game = table[seat - 1].Play(game_id=game_id, command=command)["game"]
    return game_id


@pytest.mark.parametrize(
    "caller", [GrpcCaller, pytest.param(RestCaller, marks=pytest.mark.long)], indirect=True
)
def test_a_chosen_capital_shows_by_no_route_while_others_still_choose(caller, table):
    ann, bo, cy = table
    games = [deployed(table), deployed(table)]
    for choice, game_id in enumerate(games):
        capital = bo.GetGame(game_id=game_id)["game"]["legal"]["capitals"][choice]
        bo.Play(game_id=game_id, command={"choose_capital": {"territory": capital}})
    for viewer in (ann, cy, caller()):
        assert seen_by(viewer, games[0], keeper=2) == seen_by(viewer, games[1], keeper=2)
    assert seen_by(bo, games[0], keeper=1) != seen_by(bo, games[1], keeper=1)


def test_the_end_reveals_every_secret_at_every_version(caller, table):
    game_id = started(*table, position=position(holdings=[{}, {"cards": ["peru"]}, {}]))
    spectator = caller()
    live = spectator.GetGame(game_id=game_id)["game"]
    assert (live["seed"], live["seats"][1]["cards"]) == ("", [])
    for player in table[1:]:
        player.Play(game_id=game_id, command={"resign": {}})
    past = spectator.GetGame(game_id=game_id, version=live["version"])["game"]
    assert past["seed"]
    assert past["seats"][1]["cards"] == ["peru"]
