"""Moves and event streams share one stream between the gateway and the server."""

import resource
import socket
from contextlib import ExitStack
from itertools import cycle, islice

import grpc
import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from kamchatka.server.limits import QUOTAS
from kamchatka.server.rpc.relay_outbox import Outbox
from tests.benchmarks.workload import ENCODED_ROUND, open_tables
from tests.server import rpcs
from tests.stack.process import free_port, wait_until
from tests.stack.rest import ME, OPEN, Caller, refusal
from tests.stack.stack import GATEWAY_SECRET, Stack

RELAY = "/kamchatka.relay.v1.RelayService/Relay"
RELAY_OPEN = "kamchatka_gateway_relay_open"


def metric(part, name, **labels):
    text = httpx.get(f"http://127.0.0.1:{part.metrics_port}/metrics", trust_env=False).text
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def gateway_before(stack, server, *flags):
    port = free_port()
    gateway = stack.add_gateway(server, "--gateway-metrics-port", port, *flags)
    gateway.metrics_port = port
    return gateway


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("relay")) as stack:
        port = free_port()
        server = stack.add_server("--metrics-port", port)
        server.metrics_port = port
        yield stack, server, gateway_before(stack, server, "--trusted-proxy", "127.0.0.1")


@pytest.fixture
def server(parts):
    return parts[1]


@pytest.fixture
def gateway(parts):
    wait_until(lambda: metric(parts[2], RELAY_OPEN), "the relay")
    return parts[2]


@pytest.fixture
def connect(gateway):
    with ExitStack() as callers:
        limits = httpx.Limits(max_connections=None)
        yield lambda: callers.enter_context(Caller(gateway.url, limits=limits))


def next_with(events, field):
    return next(data for _, data in events if data.get(field))


def play_on(table, moves):
    """Yields after each move, with its version."""
    for seat, command in islice(cycle(ENCODED_ROUND), moves):
        yield (
            table.player(seat).Play(game_id=table.game_id, seat=seat, command=command).move.version
        )


def test_a_crowd_of_spectators_shares_each_reply(server, connect):
    (table,), crowd, moves = open_tables(rpcs.Caller(server.grpc), 1), 40, 20
    path, stranger = f"/v1/games/{table.game_id}/stream", connect()
    with ExitStack() as streams:
        watchers = [streams.enter_context(stranger.watch(path)) for _ in range(crowd)]
        before = metric(server, "kamchatka_relayed_replies_total")
        for version in play_on(table, moves):
            assert {next_with(events, "moves")["moves"][0]["version"] for events in watchers} == {
                version
            }
    assert moves <= metric(server, "kamchatka_relayed_replies_total") - before < moves * crowd / 3


def test_watchers_who_share_replies_keep_their_own_sight_whispers_and_presence(connect):
    ada, ben, cleo, dan = (connect().sign_up(name) for name in ("Ada", "Ben", "Cleo", "Dan"))
    game_id = ada.create(ME, OPEN, OPEN, rules={"fog": True})["id"]
    path = f"/v1/games/{game_id}"
    for guest in (ben, cleo):
        guest.ok("POST", f"{path}/join")
    with ExitStack() as streams:
        watchers = {
            caller: streams.enter_context(caller.watch(f"{path}/stream"))
            for caller in (ada, ben, cleo, dan, connect())
        }
        ada.ok("POST", f"{path}/start")
        for caller, events in watchers.items():
            assert next_with(events, "moves")["game"] == caller.game(game_id)
        ada.ok(
            "POST", f"{path}/chat", {"text": "psst", "to_seat": ben.game(game_id)["viewer_seat"]}
        )
        ada.ok("POST", f"{path}/chat", {"text": "all"})
        first_heard = [next_with(events, "chat")["chat"][0]["text"] for events in watchers.values()]
        assert first_heard == ["psst", "psst", "all", "all", "all"]
        with cleo.watch(f"{path}/stream") as events:
            presence = next(events)[1]["presence"]
            assert (presence["seats"], presence["spectators"]) == ([1, 2, 3], 2)


@pytest.mark.long
def test_a_watcher_that_stops_reading_holds_up_nobody_and_misses_nothing(server, gateway, connect):
    (table,), moves = open_tables(rpcs.Caller(server.grpc), 1), 2500
    path = f"/v1/games/{table.game_id}/stream"
    narrow = httpx.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 17)])
    with (
        Caller(gateway.url, transport=narrow) as sleeper,
        sleeper.watch(path) as stalled,
        connect().watch(path) as brisk,
    ):
        first = next(stalled)[0] + 1
        for last in play_on(table, moves):
            assert next_with(brisk, "moves")["game"]["version"] == last
        batches = []
        while sum(map(len, batches)) < moves:
            batches.append([move["version"] for move in next_with(stalled, "moves")["moves"]])
    assert [version for batch in batches for version in batch] == list(range(first, last + 1))
    # The gateway did not hoard its events: the server held them back, and then sent pages.
    assert max(map(len, batches)) > 1


@pytest.mark.long
def test_each_client_has_its_own_quota_of_streams_and_gives_it_back(server, gateway, connect):
    ada = connect().sign_up()
    path = f"/v1/games/{ada.start(ME, ME, ME)['id']}/stream"
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ada.token}\r\n\r\n"
    with ExitStack() as connections:
        for _ in range(QUOTAS["streams_per_player"]):
            connection = socket.create_connection(("127.0.0.1", gateway.port), timeout=60)
            connections.enter_context(connection).sendall(request.encode())
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert refusal(ada.get(path)) == (429, "LIMIT_REACHED")
        assert connect().head(path).is_success
    wait_until(lambda: not metric(server, "kamchatka_open_streams", rpc="WatchGame"), "their end")
    assert ada.head(path).is_success


def test_a_rate_counts_against_the_address_of_the_relayed_client(connect):
    stranger = connect()

    def guess(address):
        reply = stranger.get("/v1/games/AAAAAAAAAA/stream", headers={"X-Forwarded-For": address})
        return refusal(reply)[1]

    assert "RATE_LIMITED" in (guess("203.0.113.1") for _ in range(1000))
    assert guess("203.0.113.2") == "GAME_NOT_FOUND"


@pytest.mark.parametrize(
    "metadata", [(), [("x-kamchatka-relay", "wrong")], [("x-kamchatka-gateway", GATEWAY_SECRET)]]
)
def test_the_relay_is_closed_to_strangers_even_by_way_of_a_trusted_proxy(server, metadata):
    with grpc.insecure_channel(server.grpc) as channel, rpcs.refused("TOKEN_INVALID"):
        next(channel.stream_stream(RELAY)(iter(()), metadata=metadata, wait_for_ready=True))


def test_a_gateway_with_another_secret_says_so_and_sends_each_call_by_itself(parts, server):
    gateway = gateway_before(parts[0], server, "--gateway-secret", "another one")
    wait_until(lambda: "another --gateway-secret" in gateway.log, "the warning")
    with Caller(gateway.url) as ada:
        game = ada.sign_up().start(ME, ME, ME)
        with ada.watch(f"/v1/games/{game['id']}/stream") as events:
            ada.play_turn(game["id"], game["turn_seat"])
            assert next_with(events, "moves")["moves"][0]["version"] == game["version"] + 1
    assert not metric(gateway, RELAY_OPEN)


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_the_relay_opens_again_after_the_server_has_gone(server, gateway, connect, end):
    ada = connect().sign_up()
    game = ada.start(ME, ME, ME)
    path = f"/v1/games/{game['id']}"
    with ada.watch(f"{path}/stream") as events:
        getattr(server, end)()
        assert [event_id for event_id, _ in events if event_id] == [game["version"]]
    move = {"command": {"resign": {}}, "seat": 1}
    assert refusal(ada.post(f"{path}/moves", json=move)) == (503, "SERVER_UNAVAILABLE")
    server.start()
    wait_until(lambda: metric(gateway, RELAY_OPEN), "the relay")
    assert ada.ok("POST", f"{path}/moves", move)["game"]["seats"][0]["resigned"]
    assert "Traceback" not in server.log + gateway.log


def test_sharing_never_changes_the_order_of_a_stream():
    outbox, last = Outbox(), {1: 0, 2: 0}
    for call_id, part in [(1, b"a"), (1, b"b"), (2, b"b"), (2, b"a"), (1, b"a")]:
        last[call_id] = outbox.add_part(call_id, part, last[call_id])
    replies = [(reply.message, reply.ids) for reply in outbox.take().replies]
    assert replies == [(b"a", [1]), (b"b", [1, 2]), (b"a", [2, 1])]


def test_an_answer_to_a_move_goes_ahead_of_long_pages():
    outbox = Outbox()
    for call_id in range(1, 4):
        outbox.add_part(call_id, bytes([call_id]) * 200_000, 0)
    outbox.answer(9, b"played")
    messages = [[reply.ids[0] for reply in outbox.take().replies] for _ in range(2)]
    assert (messages, outbox.filled.is_set()) == ([[9, 1, 2], [3]], False)
