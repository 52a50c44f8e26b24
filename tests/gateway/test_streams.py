import socket
from contextlib import ExitStack

import pytest

from tests.stack.process import free_port, wait_until
from tests.stack.rest import ME, Caller, refusal
from tests.stack.stack import Gateway


def versions_until(events, last):
    versions = []
    for event_id, data in events:
        versions += [move["version"] for move in data["moves"]]
        assert event_id == (data["game"]["version"] if "game" in data else None)
        if last in versions:
            return versions
    raise AssertionError("the stream ended")


def test_a_stream_begins_with_the_game_and_then_has_every_move(ada):
    game = ada.start(ME, ME, ME)
    with ada.watch(f"/v1/games/{game['id']}/stream") as events:
        event_id, first = next(events)
        assert event_id == first["game"]["version"] == game["version"]
        last = ada.play_turn(game["id"], game["turn_seat"])["version"]
        assert versions_until(events, last) == [last - 1, last]


def test_last_event_id_resumes_and_wins_over_the_query(ada):
    game = ada.finished_game()
    path, last = f"/v1/games/{game['id']}/stream?after_version=1", game["version"]
    with ada.watch(path) as events:
        assert versions_until(events, last) == list(range(2, last + 1))
    with ada.watch(path, headers={"Last-Event-ID": "4"}) as events:
        assert versions_until(events, last) == list(range(5, last + 1))


def test_a_stream_tells_proxies_not_to_hold_it_back(ada):
    path = f"/v1/games/{ada.start(ME, ME, ME)['id']}/stream"
    with ada.stream("GET", path) as reply:
        assert reply.headers["Content-Type"] == "text/event-stream"
        assert reply.headers["X-Accel-Buffering"] == "no"
    assert ada.head(path).headers["Content-Type"] == "text/event-stream"
    assert ada.get("/healthz").status_code == 200


def test_the_stream_of_ones_games_has_each_change(ada):
    with ada.watch("/v1/games/stream") as events:
        assert next(events)[1]["games"] == []
        game = ada.create(ME, ME, ME)
        assert next(data for _, data in events if data["games"])["games"][0]["id"] == game["id"]


@pytest.mark.parametrize(
    ("query", "headers", "expected"),
    [
        ("seat=1", {"Authorization": "Bearer wrong"}, (401, "TOKEN_INVALID")),
        ("seat=1", {}, (403, "NOT_YOUR_SEAT")),
        ("seat=one", {}, (400, "INVALID_FIELD")),
        ("", {"Last-Event-ID": "latest"}, (400, "INVALID_FIELD")),
        ("", {"Last-Event-ID": "999"}, (409, "VERSION_AHEAD")),
    ],
)
def test_a_refused_stream_has_its_status_and_no_event(ada, stranger, query, headers, expected):
    path = f"/v1/games/{ada.start(ME, ME, ME)['id']}/stream?{query}"
    assert refusal(stranger.sign_up().get(path, headers=headers)) == expected


def test_streams_end_cleanly_when_the_server_dies_and_when_the_gateway_stops(own_stack):
    with Caller(own_stack.url) as ada:
        path = f"/v1/games/{ada.sign_up().start(ME, ME, ME)['id']}/stream"
        with ada.watch(path) as events:
            own_stack.server.kill()
            assert [data["game"]["version"] for _, data in events if "game" in data] == [2]
        assert refusal(ada.get(path)) == (503, "SERVER_UNAVAILABLE")
        own_stack.server.start()
        wait_until(lambda: ada.head(path).is_success, "the gateway to find the server")
        with ada.watch(path) as events:
            own_stack.gateway.stop()
            assert [data["game"]["version"] for _, data in events if "game" in data] == [2]
    assert own_stack.gateway.log == ""


def test_more_streams_open_than_the_soft_limit_of_files_and_all_are_let_go(stack, ada, tmp_path):
    request = f"GET /v1/games/{ada.start(ME, ME, ME)['id']}/stream HTTP/1.1\r\nHost: x\r\n\r\n"
    port, count = free_port(), 100
    gateway = Gateway(tmp_path, stack.grpc, "--gateway-metrics-port", port)
    gateway.command = ["sh", "-c", 'ulimit -Sn 64; exec "$@"', "sh", *gateway.command]
    with gateway, Caller(f"http://127.0.0.1:{port}") as metrics:
        with ExitStack() as connections:
            for _ in range(count):
                connection = socket.create_connection(("127.0.0.1", gateway.port), timeout=60)
                connections.enter_context(connection).sendall(request.encode())
                assert connection.recv(12) == b"HTTP/1.1 200"
            report = metrics.get("/metrics").text
            assert f"kamchatka_gateway_open_streams {count}.0" in report
            assert f'seconds_count{{route="WatchGame",status="200"}} {count}.0' in report
        wait_until(lambda: "open_streams 0.0" in metrics.get("/metrics").text, "streams to close")
