import json
import select
import socket
from contextlib import ExitStack

import pytest

from kamchatka.gateway.front import FLASK_THREADS
from tests.stack.rest import BOT, ME, Caller, refusal


def attack(dice):
    command = b'{"attack": {"source": "peru", "target": "brazil", "dice": %b}}' % dice
    return b'{"seat": 1, "command": %b}' % command


DICE = "command.attack.dice"
BAD_MOVES = {
    "a word for a number": (attack(b'"three"'), "INVALID_FIELD", DICE),
    "true for a number": (attack(b"true"), "INVALID_FIELD", DICE),
    "a fraction": (attack(b"1.5"), "INVALID_FIELD", DICE),
    "not a number": (attack(b"NaN"), "INVALID_FIELD", DICE),
    "past int32": (attack(b"2147483648"), "INVALID_FIELD", DICE),
    "past a double": (attack(b"1e999"), "INVALID_FIELD", DICE),
    "ten thousand digits": (attack(b"9" * 10_000), "INVALID_FIELD", DICE),
    "a fraction in a map": (
        b'{"command": {"place": {"troops": {"peru": 0.5}}}}',
        "INVALID_FIELD",
        "command.place.troops.peru",
    ),
    "null in a list": (
        b'{"command": {"trade": {"cards": ["peru", null]}}}',
        "INVALID_FIELD",
        "command.trade.cards[1]",
    ),
    "a string for a flag": (
        b'{"command": {"attack": {"blitz": "no"}}}',
        "INVALID_FIELD",
        "command.attack.blitz",
    ),
    "an unknown enum value": (
        b'{"command": {"set_defense": {"defense": "SOME"}}}',
        "INVALID_FIELD",
        "command.set_defense.defense",
    ),
    "two commands": (b'{"command": {"resign": {}, "end_turn": {}}}', "INVALID_FIELD", "command"),
    "a string for a message": (b'{"command": "resign"}', "INVALID_FIELD", "command"),
    "a field twice": (b'{"seat": 1, "seat": 2}', "INVALID_FIELD", "seat"),
    "another game's id": (b'{"game_id": "0000000000"}', "INVALID_FIELD", "game_id"),
    "broken UTF-8": (b'{"request_id": "\xff\xfe"}', "INVALID_FIELD", "request_id"),
    "half a surrogate pair": (b'{"request_id": "\\ud800"}', "INVALID_FIELD", "request_id"),
    "deep nesting": (b'{"seat": 1, "command": ' + b"[" * 60_000, "INVALID_FIELD", "command"),
    "an unknown field": (b'{"command": {"atack": {}}}', "UNKNOWN_FIELD", "command.atack"),
    "a broken field name": (b'{"\xff": 1}', "UNKNOWN_FIELD", "?"),
    "marshmallow's own key": (b'{"_schema": 1}', "UNKNOWN_FIELD", "_schema"),
    "JSON cut short": (b'{"command": {', "MALFORMED_REQUEST", "body"),
    "a list for a body": (b"[]", "MALFORMED_REQUEST", "body"),
}


@pytest.fixture(scope="module")
def table(stack):
    with Caller(stack.url) as caller:
        yield caller, caller.sign_up().start(ME, ME, ME)


@pytest.mark.parametrize("case", BAD_MOVES)
def test_a_bad_move_is_refused_with_its_field_and_changes_nothing(table, case):
    (caller, game), (body, reason, field) = table, BAD_MOVES[case]
    reply = caller.post(f"/v1/games/{game['id']}/moves", content=body)
    assert refusal(reply) == (400, reason)
    assert reply.json()["metadata"]["field"] == field
    assert field in reply.json()["detail"]
    assert caller.game(game["id"])["version"] == game["version"]


@pytest.mark.parametrize(
    ("query", "reason", "field"),
    [
        ("attackers=ten&defenders=1", "INVALID_FIELD", "attackers"),
        ("attackers=-1&defenders=1", "INVALID_FIELD", "attackers"),
        ("attackers=1.5&defenders=1", "INVALID_FIELD", "attackers"),
        ("attackers=%ff&defenders=1", "INVALID_FIELD", "attackers"),
        ("attackers=1&defenders=99999999999", "INVALID_FIELD", "defenders"),
        ("attackers=1&attackers=2", "INVALID_FIELD", "attackers"),
        ("attackers=1&defender=1", "UNKNOWN_FIELD", "defender"),
    ],
)
def test_a_bad_query_is_refused_with_its_field(stranger, query, reason, field):
    reply = stranger.get(f"/v1/odds?{query}")
    assert refusal(reply) == (400, reason)
    assert reply.json()["metadata"]["field"] == field


def test_a_misspelt_field_or_territory_suggests_the_nearest(table):
    caller, game = table
    moves = f"/v1/games/{game['id']}/moves"
    assert "nearest is attack" in caller.post(moves, json={"command": {"atack": {}}}).text
    place = {"seat": game["turn_seat"], "command": {"place": {"troops": {"alaksa": 1}}}}
    assert caller.post(moves, json=place).json()["metadata"]["suggestion"] == "alaska"


def test_what_people_type_works_like_the_clean_form(ada):
    body = {"rules": {"mode": "secret mission", "turnSeconds": "60"}, "seats": [ME, BOT, BOT]}
    saved = b"\xef\xbb\xbf" + json.dumps(body | {"position": None}).encode() + b"\r\n"
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    rules = ada.ok("POST", "/v1/games", content=saved, headers=form)["game"]["rules"]
    assert (rules["mode"], rules["turn_seconds"]) == ("MODE_SECRET_MISSION", 60)
    assert ada.ok("GET", "/v1/games?waiting_for_me=True")["games"] == []


def test_an_oversized_body_is_refused_whether_or_not_it_declares_its_length(stranger):
    for content in (b" " * 70_000, iter([b" " * 1000] * 70)):
        assert refusal(stranger.post("/v1/players", content=content)) == (413, "TOO_LARGE")


def first_line_after(stack, request):
    with socket.create_connection(("127.0.0.1", stack.gateway.port), timeout=60) as connection:
        connection.sendall(request)
        return connection.makefile("rb").readline()


@pytest.mark.parametrize("path", [b"/v1/games", b"/v1/games/import", b"/v1/boards/import"])
def test_a_huge_body_is_refused_before_it_is_sent(stack, path):
    head = b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n" % path
    assert b" 413 " in first_line_after(stack, head)


def test_a_head_without_an_end_is_refused(stack):
    assert b" 413 " in first_line_after(stack, b"GET / HTTP/1.1\r\nCookie: " + b"a" * 40_000)


def test_raw_bytes_in_a_query_are_a_bad_request(stack):
    request = b"GET /v1/odds?attackers=\xc3\xa5 HTTP/1.1\r\nHost: x\r\n\r\n"
    assert b" 400 " in first_line_after(stack, request)


def test_an_offer_of_http2_as_java_makes_it_does_not_lose_the_body(stranger):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMA"}
    for name in ("Duke", "Duchess"):
        reply = stranger.ok("POST", "/v1/players", {"name": name}, headers=offer)
        assert reply["player"]["name"] == name


@pytest.mark.parametrize(
    ("verb", "path", "allowed"),
    [
        ("DELETE", "/v1/games", {"GET", "POST"}),
        ("GET", "/v1/players", {"POST"}),
        ("GET", "/v1/games/import", {"POST"}),
        ("GET", "/v1/boards/generate", {"POST"}),
        ("POST", "/v1/games/ABC/stream", {"GET"}),
        ("POST", "/healthz", {"GET"}),
    ],
)
def test_a_wrong_method_is_told_the_right_ones(stranger, verb, path, allowed):
    reply = stranger.request(verb, path)
    assert refusal(reply) == (405, "METHOD_NOT_ALLOWED")
    assert set(reply.headers["Allow"].split(", ")) - {"HEAD", "OPTIONS"} == allowed


@pytest.mark.parametrize("path", ["/v1", "/v1/nothing", "/v1/games//moves", "/v2/games"])
def test_an_unknown_route_is_a_problem_and_not_the_app(stranger, path):
    assert refusal(stranger.get(path)) == (404, "ROUTE_NOT_FOUND")


@pytest.mark.parametrize(
    "token", [b"Bearer wrong", b"Bearer \xe5", b"Bearer " + b"a" * 20_000], ids=len
)
def test_a_bad_token_is_unauthorized(stranger, token):
    reply = stranger.get("/v1/players/me", headers={"Authorization": token})
    assert refusal(reply) == (401, "TOKEN_INVALID")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.long
def test_clients_that_stop_in_mid_request_are_dropped_and_hold_nobody_up(stack, stranger):
    half_body = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    with ExitStack() as opened:
        stalled = []
        for request in (b"", b"GET / HTT", *[half_body] * 2 * FLASK_THREADS):
            connection = socket.create_connection(("127.0.0.1", stack.gateway.port), timeout=90)
            opened.enter_context(connection).sendall(request)
            stalled.append(connection)
        stranger.sign_up()
        assert select.select(stalled, [], [], 0)[0] == []
        assert [one.recv(12) for one in stalled[:3]] == [b"", b"", b"HTTP/1.1 400"]
