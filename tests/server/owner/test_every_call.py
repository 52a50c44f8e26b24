"""Every RPC and route of a members-only server, tried by those whom it must keep out."""

from contextlib import closing

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from kamchatka.gateway.flask_app import create_flask_app
from kamchatka.gateway.local_https import add_routes
from kamchatka.gateway.upstream.calls import Upstream
from tests.api.callers import METHODS, ROUTES, GrpcCaller, Refused, RestCaller
from tests.server.rpcs import open_table

OPEN = {"GetServer", "CreatePlayer", "SignIn"}
FOR_SCREENS = {"GetGame", "WatchGame", "ListMoves", "GetBoard", "GetDrawing", "GetOptions"}
# Said a second time, by route: the server goes by the service.
FOR_ADMINS = {name for name, (_, route) in ROUTES.items() if route.startswith("/v1/admin/")}
KEEPING_OUT = {"TOKEN_REQUIRED", "TOKEN_INVALID", "BANNED", "NOT_ADMIN"}
SECRET_NAME = "Zebedee"


@pytest.fixture(scope="module")
def known(club):
    """Things that exist, so that no call is refused for naming nothing."""
    host, guest = club.member(SECRET_NAME), club.member()
    game_id = open_table(host, guest)
    said = host.SendChat(game_id=game_id, text="Hello").message
    return {"game_id": game_id, "player_id": host.id, "message_id": said.id, "board_id": "world"}


@pytest.fixture(scope="module")
def tokens(club):
    """For each kind of caller, what gives its token."""
    banned, host = club.members(2)
    club.admin.BanPlayer(player_id=banned.id)
    screen = club.stranger.sign_in(host.CreateTransferCode(screen=True).code)
    return {
        "a stranger": lambda: "",
        "a forger": lambda: f"{host.id}.{'A' * 43}",
        "a banned player": lambda: banned.token,
        "a banned spectator": lambda: f"spectator.{banned.token}",
        "a TV": lambda: screen.token,
        # A new one for each call, since a call may end its own caller.
        "a member": lambda: club.member().token,
    }


def expected(who, name):
    if name in OPEN:
        return None
    if who == "a member":
        return "NOT_ADMIN" if name in FOR_ADMINS else None
    if who == "a TV" and name in FOR_SCREENS:
        return None
    if "banned" in who:
        return "BANNED"
    return "TOKEN_INVALID" if who == "a forger" else "TOKEN_REQUIRED"


def kept_out_by(caller, name, known):
    method = METHODS[name]
    wanted = method.input_type.fields_by_name
    fields = {field: "x" for field in wanted if f"{{{field}}}" in ROUTES[name][1]}
    fields |= {field: value for field, value in known.items() if field in wanted}
    if "chunk" in wanted:
        fields["chunk"] = "e30="
    if name in ("Play", "ChangeTable"):
        fields["command"] = {"resign": {}} if name == "Play" else {"pause": {}}
    try:
        if method.server_streaming and not method.client_streaming:
            with closing(caller.stream(name, fields)) as responses:
                next(responses, None)
        else:
            caller.call(name, fields)
    except Refused as refused:
        return refused.reason if refused.reason in KEEPING_OUT else None
    return None


@pytest.mark.parametrize("protocol", [GrpcCaller, RestCaller], ids=["grpc", "rest"])
def test_each_call_lets_in_only_those_it_is_for(club, known, tokens, protocol):
    assert ROUTES.keys() == METHODS.keys()
    found, wanted = {}, {}
    with closing(protocol(club.stack)) as caller:
        for who, token in tokens.items():
            for name in METHODS:
                caller.token = token()
                found[who, name] = kept_out_by(caller, name, known)
                wanted[who, name] = expected(who, name)
    assert found == wanted


def test_a_stream_is_as_closed_by_long_polling_and_by_head(club, known, tokens):
    streams = [route for name, (_, route) in ROUTES.items() if name.startswith("Watch")]
    with httpx.Client(base_url=club.stack.url, trust_env=False) as http:
        for who, status in (("a stranger", 401), ("a banned player", 403)):
            http.headers["X-Kamchatka-Token"] = tokens[who]()
            for path in (route.format(**known) for route in streams):
                for reply in (http.get(path, params={"poll": "start"}), http.head(path)):
                    assert (reply.status_code, reply.headers["cache-control"]) == (
                        status,
                        "no-store",
                    )


def test_no_cache_may_keep_what_a_member_is_given(club, known):
    headers = {"X-Kamchatka-Token": club.admin.token}
    with httpx.Client(base_url=club.stack.url, headers=headers, trust_env=False) as http:
        for verb, route in ROUTES.values():
            if verb == "GET":
                with http.stream(verb, route.format(**known)) as reply:
                    assert "no-store" in reply.headers["cache-control"], route


def test_what_the_gateway_serves_by_itself_tells_nothing_of_the_club(club, known, tmp_path):
    app = create_flask_app(object.__new__(Upstream), tmp_path)
    add_routes(app, None)
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint not in METHODS}
    with httpx.Client(base_url=club.stack.url, trust_env=False) as http:
        for path in rules - {"/<app_path:path>"}:
            page = http.get(path).text
            assert not any(secret in page for secret in (SECRET_NAME, known["game_id"])), path
        for page in ("/g/{}", "/g/{}/table", "/g/{}/replay"):
            real, made_up = (http.get(page.format(id_)) for id_ in (known["game_id"], "0" * 10))
            assert (real.status_code, real.text) == (made_up.status_code, made_up.text)
        assert http.get("/readyz").status_code == 200


def test_grpc_tells_a_stranger_its_health_but_not_its_services(club):
    channel = club.stranger.channel
    health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert health.status == health.SERVING
    asked = iter([reflection_pb2.ServerReflectionRequest(list_services="")])
    with pytest.raises(grpc.RpcError) as caught:
        next(reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(asked))
    assert caught.value.code() is grpc.StatusCode.UNIMPLEMENTED
