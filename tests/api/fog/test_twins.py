"""Two games that differ only in what the fog hides look the same to a viewer, by every call."""

import json
import re
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from kamchatka.gateway.flask_app import create_flask_app
from kamchatka.gateway.local_https import add_routes
from kamchatka.gateway.upstream.calls import Upstream
from tests.api.callers import METHODS, ROUTES, GrpcCaller, Refused, RestCaller
from tests.api.fog.twin_games import records
from tests.api.tables import ME
from tests.server.owner.club import invitation
from tests.server.push_service import MockPushService
from tests.stack.process import KAMCHATKA, wait_until
from tests.stack.stack import Stack

VIEWERS = {"a rival": 1, "its eliminated ally": 4, "a seat that resigned": 6, "a spectator": 0}
OTHER_SEAT = [{"seat": 2}]
OTHER_SIGHT = [*OTHER_SEAT, {"sight_seat": 2}, {"sight_seat": 1}]
COMMANDS = [
    {"trade": {"cards": ["china", "siam", "peru"]}},
    {"place": {"troops": {"china": 1}}},
    {"place": {"troops": {"brazil": 5}}},
    {"attack": {"source": "brazil", "target": "china"}},
    {"attack": {"source": "egypt", "target": "north_africa"}},
    {"attack": {"source": "brazil", "target": "north_africa"}},
]
# What each viewer asks of each game, in this order. The calls that change it come first.
PROBES = {
    "Play": [{"command": command} for command in COMMANDS],
    "PlayMany": [{"command": command} for command in COMMANDS[-2:]],
    "ChangeTable": [{"command": {"set_clock": {"turn_seconds": 3600}}}],
    "SendChat": [{"text": "Hello", "to_team": True}],
    "JoinGame": [{}],
    "InvitePlayer": [{"player_id": "NOBODY"}],
    "StartGame": [{}],
    "CreateSeatCode": OTHER_SEAT,
    "FindCode": [{}],
    "ReclaimSeat": [{"seat": 2, "preview": True}],
    "HideGame": [{"undo": True}],
    "Rematch": [{}],
    "ForkGame": [{"version": 3, "seats": [ME] * 6}],
    "ExportGame": [{}],
    "GetAnalysis": [{}],
    "GetReview": [{}, *OTHER_SEAT],
    "TryTurn": [{"start_version": 2}],
    "GradeTurn": [{"start_version": 2}],
    "TakeHint": [{}],
    "GetBoard": [{"board_id": "world"}],
    "GetGame": [{}, *({"version": version} for version in range(1, 14)), *OTHER_SIGHT],
    "ListMoves": [{}, {"after_version": 5, "page_size": 2}, *OTHER_SIGHT],
    "ListChat": [{}, {"page_size": 1}],
    "WatchGame": [{}, {"after_version": 0, "after_chat_id": "0"}, *OTHER_SEAT],
    "ListGames": [{}],
    "WatchGames": [{}],
    "ReportMessage": [{"message_id": "1-1"}],
    "ListAllGames": [{}],
}
# These name a game to an admin, and tell nothing of its play. What they keep from an admin who sits
# in it is tried in tests/server/owner.
ADMINS = {"GetOverview", "ListActs", "ListReports", "DismissReport", "RemoveMessage"}
ADMINS |= {"SeatStandIn", "EndGame", "DeleteGame"}
# These answer with a game, but only with the one that they make from their request.
MAKING = {"CreateGame", "ImportGame"}
# These tell only of lobbies, which have no secrets, or of the game that the caller's seat starts.
LOBBIES = {"ListTables", "WatchTables", "FindGame"}
# These count or list only games that have ended, which hide nothing.
RESULTS = {"GetRecord", "ListResults", "ListStandings"}
# The gateway's routes that are no RPC. They are given no game, or are compared as `GAME_PAGES`.
PAGES = {
    *("/", "/<app_path:path>", "/docs", "/docs/reference.css", "/openapi.json"),
    *("/healthz", "/readyz", "/root.crt", "/local-https.json"),
}
GAME_PAGES = ("/g/{}", "/g/{}/table", "/g/{}/replay", "/g/{}/review")
# What comes from the clock, from chance, or from who else is connected.
INCIDENTAL = {"time", "update_time", "stall_time", "open_time", "expire_time", "deadline"}
INCIDENTAL |= {"code", "presence"}


def tells_of_a_game(message, seen=()):
    fields = message.fields if message and message not in seen else ()
    return any(
        field.name in ("game_id", "game", "games", "move", "moves")
        or tells_of_a_game(field.message_type, (*seen, message))
        for field in fields
    )


def test_every_call_that_could_tell_of_a_game_is_probed():
    telling = {
        name
        for name, method in METHODS.items()
        if tells_of_a_game(method.input_type) or tells_of_a_game(method.output_type)
    }
    assert telling == PROBES.keys() | MAKING | LOBBIES | RESULTS | ADMINS
    assert not any(tells_of_a_game(METHODS[name].input_type) for name in MAKING | LOBBIES)


def test_every_route_is_a_call_or_a_known_page(tmp_path):
    app = create_flask_app(object.__new__(Upstream), tmp_path)
    add_routes(app, None)
    assert {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint not in METHODS} == PAGES
    assert ROUTES.keys() == METHODS.keys()


def answer(viewer, name, fields, game_id):
    try:
        if name in ("ListGames", "ListAllGames", "WatchGames"):
            reply = next(viewer.WatchGames()) if name == "WatchGames" else viewer.call(name, {})
            (summary,) = [game for game in reply["games"] if game["id"] == game_id]
            return summary
        if name == "FindCode":
            return viewer.FindCode(code=viewer.CreateSeatCode(game_id=game_id, seat=2)["code"])
        if name == "PlayMany":
            return viewer.PlayMany(plays=[{"game_id": game_id, **fields}])
        reply = getattr(viewer, name)(game_id=game_id, **fields)
        return next(reply) if name == "WatchGame" else reply
    except Refused as refused:
        return vars(refused)


def polled(viewer, game_id):
    query = {"poll": "start", "after_version": 0, "after_chat_id": "0"}
    reply = viewer.http.get(f"/v1/games/{game_id}/stream", params=query, headers=viewer.headers)
    return json.loads(re.search("^data: (.*)", reply.text, re.MULTILINE)[1])


def comparable(value, game_id):
    if isinstance(value, dict):
        return {k: comparable(part, game_id) for k, part in value.items() if k not in INCIDENTAL}
    if isinstance(value, list):
        return [comparable(part, game_id) for part in value]
    if isinstance(value, str):
        return re.sub(r"^\d{13}-\d+$", "CHAT", value.replace(game_id, "GAME"))
    return value


def seen_by(viewer, game_id):
    seen = {
        name: [answer(viewer, name, fields, game_id) for fields in probes]
        for name, probes in PROBES.items()
    }
    if isinstance(viewer, RestCaller):
        seen["polls"] = polled(viewer, game_id)
        seen["pages"] = [viewer.http.get(page.format(game_id)).text for page in GAME_PAGES]
    return comparable(seen, game_id)


def notified(service, endpoint, game_id):
    def sent():
        own = [d.notification for d in service.deliveries if d.endpoint == endpoint]
        kinds = {notice["kind"]: notice for notice in own if notice["game_id"] == game_id}
        return "NOTIFICATION_KIND_YOUR_TURN" in kinds and len(kinds) > 1 and kinds

    return comparable(wait_until(sent, "the notices of the start and the turn"), game_id)


@contextmanager
def pushing_stack(folder, flavour, program=KAMCHATKA):
    """Its only server knows the push service, so no other can take its notices."""
    with MockPushService() as service, Stack(folder, flavour) as stack:
        flags = ("--no-rate-limits", "--push-service", service.origin)
        stack.server = stack.add_server(*flags, program=program)
        yield stack, service


def differences(stack, service, protocol, viewers):
    """For each of those seats, the calls by which it can tell the twins apart."""
    with ExitStack() as opened:
        callers = [opened.enter_context(closing(protocol(stack))) for _ in range(7)]
        player_ids, as_admin = [], invitation(stack.redis.url, uses=6, admin=True)
        for caller in callers[1:]:
            made = caller.CreatePlayer(name="Ann", invite_code=as_admin)
            caller.token = made["token"]
            player_ids.append(made["player"]["id"])
        callers[1].SubscribePush(**(subscription := service.subscription()))
        games = [record.store(stack.redis.url) for record in records(player_ids)]
        for game_id, texts in zip(games, (["Asia is mine"], ["Take", "Egypt"]), strict=True):
            for text in texts:
                callers[2].SendChat(game_id=game_id, text=text, to_team=True)
            callers[3].SendChat(game_id=game_id, text="Good luck")
        notices = [notified(service, subscription["endpoint"], game_id) for game_id in games]
        found = {}
        for seat in viewers:
            one, other = (seen_by(callers[seat], game_id) for game_id in games)
            if seat == 1:
                one["notices"], other["notices"] = notices
                assert "dice_rolled" in one["Play"][-1]["move"]["events"][0]
            found[seat] = {name for name in one if one[name] != other[name]}
        return found


@pytest.fixture(scope="module")
def honest(tmp_path_factory, redis_flavour):
    with pushing_stack(tmp_path_factory.mktemp("twins"), redis_flavour) as parts:
        yield parts


@pytest.mark.parametrize(
    "protocol", [GrpcCaller, pytest.param(RestCaller, marks=pytest.mark.long)], ids=["grpc", "rest"]
)
def test_no_call_tells_the_twins_apart_but_to_a_seat_that_sees_a_difference(honest, protocol):
    found = differences(*honest, protocol, [*VIEWERS.values(), 5])
    assert found.pop(5) >= {"GetGame", "ListMoves", "ListChat", "WatchGame"}
    assert found == {seat: set() for seat in VIEWERS.values()}


@pytest.mark.long
def test_planted_leaks_are_caught(tmp_path, redis_flavour):
    program = [sys.executable, Path(__file__).with_name("leaky_server.py")]
    with pushing_stack(tmp_path, redis_flavour, program) as leaky:
        found = differences(*leaky, RestCaller, [1, 0])
    to_anyone = {"GetGame", "ListMoves", "ListChat", "WatchGame", "polls"}
    assert found == {
        1: to_anyone | {"ListGames", "ListAllGames", "WatchGames", "notices"},
        0: to_anyone,
    }
