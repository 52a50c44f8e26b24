"""Record a real call of every REST route, as the examples of the OpenAPI document."""

import base64
import json
import re
import tempfile
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from kamchatka.gateway.messages.contract import ROUTES
from tests.server.boards.maps import grid_map
from tests.server.owner.club import invitation
from tests.stack.process import wait_until
from tests.stack.rest import BOT, ME, OPEN, Caller
from tests.stack.stack import Stack

TARGET = Path(__file__).parents[2] / "gateway/kamchatka/gateway/reference/examples.json"
ROUTE_OF = {route.rpc.name: route for route in ROUTES}
LONGEST_LIST = 6
LONGEST_PATH = 60
SVG_PATH = re.compile(r"M[Mlz0-9. -]+")

examples: dict[str, Any] = {}


def abridged(value: Any) -> Any:
    """Long lists are cut, apart from those of numbers: the board's owners and troops."""
    if isinstance(value, str) and len(value) > LONGEST_PATH and SVG_PATH.fullmatch(value):
        return f"{value[:LONGEST_PATH]}..."
    if isinstance(value, dict):
        return {key: abridged(item) for key, item in value.items()}
    if isinstance(value, list) and len(value) > LONGEST_LIST and not isinstance(value[0], int):
        return [abridged(item) for item in value[:2]]
    return [abridged(item) for item in value] if isinstance(value, list) else value


def call(caller: Caller, rpc: str, body: Any = None, **parameters: Any) -> Any:
    route = ROUTE_OF[rpc]
    path = route.path.format(**parameters)
    query = {name: value for name, value in parameters.items() if name not in route.path_fields}
    if route.gives_events:
        with caller.watch(path, params=query) as events:
            event_id, reply = next(events)
        shown = f"id: {event_id}\n" * bool(event_id) + f"data: {json.dumps(abridged(reply))}\n\n"
    elif rpc == "ExportStandings":
        reply = shown = (
            caller.get(path, params=query).raise_for_status().content.decode("utf-8-sig")
        )
    elif isinstance(body, bytes):
        reply = caller.ok(route.verb, path, content=body, params=query)
        body, shown = body.decode(), abridged(reply)
    else:
        reply = caller.ok(route.verb, path, body, params=query)
        shown = abridged(reply)
    examples[rpc] = {"parameters": parameters, "body": abridged(body), "reply": shown}
    return reply


def record_players(ada: Caller, phone: Caller, push_service: str) -> None:
    token = call(ada, "CreatePlayer", {"name": "Ada", "device_name": "Laptop"})["token"]
    ada.headers["Authorization"] = f"Bearer {token}"
    call(ada, "GetPlayer")
    call(ada, "UpdatePlayer", {"name": "Ada L."})
    recovery_key = call(ada, "CreateRecoveryKey", {"keep_earlier": True})["key"]
    call(ada, "ConfirmRecoveryKey", {"key": recovery_key})
    code = call(ada, "CreateTransferCode", {})["code"]
    call(phone, "FindCode", {"code": code})
    call(phone, "SignIn", {"code": code, "device_name": "Phone"})
    devices = call(ada, "ListDevices")["devices"]
    call(ada, "RevokeDevice", device_id=next(one["id"] for one in devices if not one["current"]))
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": point, "auth": b"sixteen bytes..."}
    encoded = {
        name: base64.urlsafe_b64encode(raw).decode().rstrip("=") for name, raw in keys.items()
    }
    call(ada, "SubscribePush", {"endpoint": f"{push_service}/d8a1", "language": "en", **encoded})
    call(ada, "UnsubscribePush")


def record_game(ada: Caller, bo: Caller) -> None:
    rules = {"mode": "MODE_CLASSIC", "setup": "SETUP_AUTOMATIC"}
    created = call(ada, "CreateGame", {"rules": rules, "seats": [ME, OPEN, ME], "request_id": "c1"})
    game_id = created["game"]["id"]
    call(bo, "JoinGame", {"entropy": "9f2c41d7", "request_id": "j1"}, game_id=game_id)
    edit = {"edit_seat": {"seat": 3, "name": "Cy"}}
    call(ada, "ChangeTable", {"command": edit, "request_id": "t1"}, game_id=game_id)
    game = call(ada, "StartGame", {"entropy": "e07b33a9", "request_id": "s1"}, game_id=game_id)
    code = call(ada, "CreateSeatCode", {"seat": 2}, game_id=game_id)["code"]
    call(bo, "SendChat", {"text": "Good luck!", "request_id": "m1"}, game_id=game_id)
    call(ada, "ListChat", game_id=game_id, page_size=50)
    call(bo.sign_up("Bo"), "ReclaimSeat", {"code": code, "request_id": "r1"}, game_id=game_id)
    call(ada, "ListGames", page_size=20)
    call(ada, "WatchGames")

    seat = game["game"]["turn_seat"]
    mover, moves = bo if seat == 2 else ada, f"/v1/games/{game_id}/moves"
    examples["Problem"] = mover.post(moves, json={"seat": seat, "command": {"end_turn": {}}}).json()
    place = call(mover, "GetGame", game_id=game_id, seat=seat)["game"]["legal"]["place"]
    command = {"place": {"troops": {place["territories"][0]: place["troops"]}}}
    played = call(
        mover, "Play", {"seat": seat, "command": command, "request_id": "a1f0"}, game_id=game_id
    )
    plays = [
        {"game_id": game_id, "seat": seat, "command": {"end_attack": {}}, "request_id": request_id}
        for request_id in ("b1", "b2")
    ]
    call(mover, "PlayMany", {"plays": plays})
    before = played["move"]["version"] - 1
    call(ada, "ListMoves", game_id=game_id, after_version=before, page_size=100)
    call(ada, "WatchGame", game_id=game_id, after_version=before)


def record_finished_game(ada: Caller) -> None:
    game_id = ada.finished_game()["id"]
    call(ada, "GetAnalysis", game_id=game_id)
    record_coach(ada, game_id)
    call(ada, "ImportGame", call(ada, "ExportGame", game_id=game_id), request_id="i1")
    fork = {"version": 3, "seats": [ME, BOT, BOT], "request_id": "f1"}
    call(ada, "ForkGame", fork, game_id=game_id)
    call(ada, "Rematch", {"request_id": "again"}, game_id=game_id)
    call(ada, "HideGame", {}, game_id=game_id)


def record_coach(ada: Caller, game_id: str) -> None:
    seat = ada.game(game_id)["first_seat"]
    (turn,) = call(ada, "GetReview", game_id=game_id, seat=seat, most_turns=1)["turns"]
    commands = [{"place": {"troops": {step["target"]: step["troops"]}}} for step in turn["played"]]
    attempt = {"start_version": turn["start_version"], "seed": "again", "commands": commands}
    call(ada, "TryTurn", attempt, game_id=game_id)
    call(ada, "GradeTurn", attempt | {"commands": [*commands, {"end_turn": {}}]}, game_id=game_id)
    position = {"owners": [1, 2, 3] * 14, "troops": [3] * 42, "turn_seat": 1}
    call(ada, "TakeHint", {}, game_id=ada.start(ME, BOT, BOT, position=position)["id"])


def record_tables(ada: Caller, bo: Caller) -> None:
    wish = {"seats": 3, "turn_seconds": 180, "rated": True, "request_id": "g1"}
    game_id = call(ada, "FindGame", wish)["game"]["id"]
    call(bo, "ListTables", page_size=20)
    call(bo, "WatchTables")
    guest = call(ada, "ListOpponents", name="b")["opponents"][0]["player_id"]
    call(ada, "InvitePlayer", {"player_id": guest, "request_id": "v1"}, game_id=game_id)


def record_results(ada: Caller, bo: Caller) -> None:
    table = {"seats": [ME, OPEN], "rules": {"turn_seconds": 180}, "rated": True}
    game_id = ada.ok("POST", "/v1/games", table)["game"]["id"]
    bo.ok("POST", f"/v1/games/{game_id}/join", {})
    bo.play(game_id, {"resign": {}})
    wait_until(lambda: call(ada, "ListStandings", page_size=50)["standings"], "the result")
    call(ada, "ExportStandings", since="2026-01-01")
    call(ada, "GetRecord", player_id="me")
    call(ada, "ListResults", player_id="me", page_size=1)


def record_boards(ada: Caller) -> None:
    board = call(ada, "ImportBoard", grid_map(), file_name="grid.map")["board"]
    call(ada, "GenerateBoard", {"territories": 24, "seed": "tundra"})
    call(ada, "ListBoards")
    call(ada, "GetBoard", board_id="world")
    call(ada, "GetDrawing", board_id=board["id"])
    call(ada, "GetOptions", board_id="world")


def record_owner(admin: Caller, ada: Caller, redis_url: str) -> None:
    first = {"name": "Olga", "invite_code": invitation(redis_url, admin=True)}
    admin.headers["Authorization"] = f"Bearer {admin.ok('POST', '/v1/players', first)['token']}"
    invite_id = call(admin, "CreateInviteCode", {"uses": 8, "days": 7})["invite"]["id"]
    call(admin, "ListInviteCodes")
    call(admin, "RevokeInviteCode", invite_id=invite_id)
    player = {"player_id": call(admin, "ListAllPlayers", name="ada")["players"][0]["id"]}
    game = {"game_id": ada.start(ME, ME)["id"]}
    said = ada.ok("POST", f"/v1/games/{game['game_id']}/chat", {"seat": 1, "text": "Buy gold!"})
    message = game | {"message_id": said["message"]["id"]}
    call(admin, "MutePlayer", {}, **player)
    call(admin, "ListMutedPlayers")
    call(admin, "UnmutePlayer", **player)
    call(admin, "ReportMessage", {}, **message)
    call(admin, "ListReports")
    call(admin, "DismissReport", **message)
    call(admin, "RemoveMessage", **message)
    call(admin, "ListAllGames", page_size=1)
    call(admin, "SeatStandIn", {"seat": 2}, **game)
    call(admin, "EndGame", {}, **game)
    call(admin, "DeleteGame", **game)
    call(admin, "RemoveBoard", board_id=call(admin, "ListAllBoards")["boards"][0]["id"])
    call(admin, "RecoverPlayer", {}, **player)
    call(admin, "MakeAdmin", {}, **player)
    call(admin, "UnmakeAdmin", **player)
    call(admin, "BanPlayer", {}, **player)
    call(admin, "UnbanPlayer", **player)
    call(admin, "ListActs", page_size=2)
    call(admin, "GetOverview")
    call(admin, "ErasePlayer", **player)
    call(admin, "ExportPlayer")
    call(admin, "DeletePlayer")


def main() -> None:
    # The subscription is withdrawn before any game begins, so nothing is ever sent to it.
    push_host = "push.example.org"
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        flags = ("--public-url", "https://games.example.org", "--push-service", push_host)
        url = stack.add_gateway(stack.add_server(*flags)).url
        with Caller(url) as ada, Caller(url) as bo:
            record_players(ada, bo, f"https://{push_host}")
            record_game(ada, bo.sign_up("Bo"))
            record_finished_game(ada)
            record_tables(ada, bo)
            record_results(ada, bo)
            call(ada, "GetServer")
            record_boards(ada)
            call(ada, "GetOdds", attackers=10, defenders=10)
            route = [{"defenders": 3}, {"defenders": 4, "defense_dice": 1}]
            call(ada, "GetRouteOdds", {"attackers": 12, "steps": route})
            record_owner(bo, ada, stack.redis.url)
    lines = [f"{json.dumps(name)}: {json.dumps(one)}" for name, one in sorted(examples.items())]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
