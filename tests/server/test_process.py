"""Starting, stopping, and what a server shows of itself."""

import socket
import subprocess
import threading
from dataclasses import replace

import grpc
import httpx
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from kamchatka.server.rpc.listeners import listen
from kamchatka.server.settings import Settings, StartError
from kamchatka.server.store.database import Database
from kamchatka.server.store.health import check_store, claim_format
from kamchatka.server.store.keys import FORMAT, FORMAT_KEY
from tests.server.rpcs import METHODS, QUICK_TO_RECONNECT, Caller, first_with, open_table, refused
from tests.stack.process import KAMCHATKA, clean_environment, free_port


def test_reflection_lists_every_service(stranger):
    listed = set(ProtoReflectionDescriptorDatabase(stranger.channel).get_services())
    assert listed >= {method.containing_service.full_name for method in METHODS.values()}
    assert "grpc.health.v1.Health" in listed


def test_a_server_says_what_it_is(stranger):
    about = stranger.GetServer()
    assert about.version
    assert about.public_url.startswith("http://127.0.0.1:")
    assert len(about.push_key) == 87


def test_an_unreachable_redis_gets_one_line_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{deaf.getsockname()[1]}"
        flags = ["--grpc-port", str(free_port()), "--redis-url", f"redis://:hunter2@{where}"]
        ended = subprocess.run(
            [*KAMCHATKA, "server", *flags], capture_output=True, text=True, env=clean_environment()
        )
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert f"Cannot use Redis at {where}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("url", ["", "localhost:6379", "redis://host:port", "redis://h?colour=1"])
async def test_a_url_that_is_none_is_named(url):
    with pytest.raises(StartError, match="Redis URL cannot be read"):
        await Database.connect(url)


def test_a_second_server_cannot_share_a_port(stack):
    with pytest.raises(StartError, match=f"Port {stack.server.port} is in use"):
        listen(Settings(redis_url="", grpc_port=stack.server.port))


def test_a_certificate_that_cannot_be_used_is_named(tmp_path):
    junk = tmp_path / "junk.pem"
    settings = Settings(redis_url="", tls_cert=junk, tls_key=junk)
    with pytest.raises(StartError, match=r"Cannot read .*junk\.pem"):
        listen(settings)
    junk.write_text("junk")
    with pytest.raises(StartError, match="not a PEM certificate"):
        listen(settings)
    with pytest.raises(StartError, match="needs both"):
        listen(replace(settings, tls_key=None))


@pytest.mark.parametrize(
    ("setting", "value", "warning"),
    [
        ("maxmemory-policy", "allkeys-lru", "may evict keys"),
        ("appendonly", "no", "keeps nothing on disk"),
        ("appendfsync", "everysec", "can lose its last moves"),
    ],
)
async def test_a_redis_that_can_lose_games_gets_a_warning(database, setting, value, warning):
    assert await check_store(database) == []
    node = database.primaries()[-1]
    _, before = await node.send(("CONFIG", "GET", setting))
    await node.send(("CONFIG", "SET", setting, value))
    [given] = await check_store(database)
    await node.send(("CONFIG", "SET", setting, before))
    assert warning in given


async def test_a_redis_of_a_later_release_is_left_alone(database):
    await database.call("SET", FORMAT_KEY, FORMAT + 1)
    with pytest.raises(StartError, match="later release"):
        await claim_format(database)


def test_a_life_from_a_warning_to_a_clean_stop_leaves_metrics_and_no_secrets(own_stack):
    own_stack.redis.nodes[0].client().config_set("maxmemory-policy", "allkeys-lru")
    port = free_port()
    server = own_stack.add_server("--log-level", "debug", "--metrics-port", port)
    ada, ben = (Caller(server.grpc).new_player(name) for name in ("Xanthippe", "Ben"))
    game_id = open_table(ada, ben)
    ada.SendChat(game_id=game_id, text="Xanthippe speaks")
    with refused("UNKNOWN_BOT"):
        ada.CreateGame(seats=[{"kind": "SEAT_KIND_BOT", "bot": "Xanthippe"}] * 3)
    with refused("TOKEN_INVALID"):
        Caller(server.grpc, ada.token + "x").GetPlayer()
    seed = ada.Play(game_id=game_id, command={"resign": {}}).game.seed
    stream = ada.WatchGames()
    next(stream)
    metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, timeout=60).text

    server.stop()

    assert server.exit_status == 0
    with pytest.raises(grpc.RpcError) as ended:
        list(stream)
    assert ended.value.code() == grpc.StatusCode.UNAVAILABLE
    assert 'kamchatka_calls_total{reason="OK",rpc="CreatePlayer"} 2.0' in metrics
    assert 'kamchatka_calls_total{reason="TOKEN_INVALID",rpc="GetPlayer"} 1.0' in metrics
    assert 'kamchatka_open_streams{rpc="WatchGames"} 1.0' in metrics
    assert "kamchatka_store_up 1.0" in metrics
    assert "may evict keys" in server.log
    assert "CreateGame refused" in server.log
    for secret in (ada.token.partition(".")[2], seed, "Xanthippe", "Traceback", "[hidden]"):
        assert secret not in server.log + metrics


def test_a_client_that_pings_often_keeps_its_idle_stream(ada):
    often = [("grpc.keepalive_time_ms", 100), ("grpc.http2.max_pings_without_data", 0)]
    channel = grpc.insecure_channel(ada.address, [*QUICK_TO_RECONNECT, *often])
    stream = Caller(ada.address, ada.token, channel=channel).WatchGames()
    next(stream)
    # A server with gRPC's own settings hangs up at the third early ping, some 4 s in.
    threading.Timer(6, lambda: open_table(ada, bots=2, start=False)).start()
    assert first_with(stream, lambda response: response.games)
    stream.cancel()
