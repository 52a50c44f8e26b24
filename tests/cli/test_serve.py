import os
import signal
import ssl
from contextlib import suppress

import grpc
import psutil
import pytest
import redis

from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.v1 import server_pb2, server_pb2_grpc
from tests.stack.certificate import write_certificate
from tests.stack.process import wait_until
from tests.stack.rest import BOT, ME, Caller
from tests.stack.serve import Serve
from tests.stack.stack import Gateway, answers


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def part(serve, word):
    for process in alive(psutil.Process(serve.pid).children()):
        with suppress(psutil.NoSuchProcess):
            if word in " ".join(process.cmdline()):
                return process
    return None


def test_it_shows_where_to_connect_and_ctrl_c_stops_every_part(tmp_path):
    # A folder whose path is too long for a socket, and a flag given as a variable.
    folder, env = tmp_path / ("long name " * 12), {"KAMCHATKA_PUBLIC_URL": "http://Den.example/"}
    with Serve(folder, env=env) as serve, Caller(serve.url) as caller:
        wait_until(lambda: "Ctrl-C" in serve.log, "the start-up text")
        for words in ("ready at http://den.example\n", "█", "firewall", "guest Wi-Fi"):
            assert words in serve.log
        assert caller.ok("GET", "/v1/server")["public_url"] == "http://den.example"
        with reach_redis(None, serve.data_dir) as url, redis.Redis.from_url(url) as client:
            settings = client.config_get("*")
        assert (settings["appendonly"], settings["appendfsync"]) == ("yes", "always")
        assert (settings["maxmemory-policy"], settings["port"]) == ("noeviction", "0")
        parts = serve.descendants()
        os.kill(serve.pid, signal.SIGINT)
        wait_until(lambda: not serve.running, "serve to stop")
        assert serve.exit_status == 0
        wait_until(lambda: not alive(parts), "the parts to stop")
        assert serve.log.endswith("Games are kept.\n\n")


def test_after_kill_9_of_everything_every_acknowledged_move_is_there_and_bots_play_on(tmp_path):
    with Serve(tmp_path) as serve, Caller(serve.url) as ada:
        game_id = ada.sign_up().start(ME, BOT, BOT)["id"]
        seat = ada.game(game_id)["viewer_seat"]
        acknowledged = ada.play_turn(game_id, seat)
        serve.kill_everything()
        serve.start()
        assert (
            ada.game(game_id, version=acknowledged["version"])["troops"] == acknowledged["troops"]
        )
        assert ada.play_turn(game_id, seat)["round"] > acknowledged["round"]


def test_a_part_that_dies_is_started_again_and_none_outlives_serve(tmp_path):
    with Serve(tmp_path) as serve, Caller(serve.url) as ada:
        game = ada.sign_up().start(ME, ME, ME)
        wait_until(lambda: "Ctrl-C" in serve.log, "the start-up text")
        for word in ("redis.sock", "kamchatka.cli server", "kamchatka.cli gateway"):
            first = part(serve, word)
            first.kill()
            wait_until(lambda w=word, f=first: part(serve, w) not in (None, f), f"a new {word}")
        wait_until(serve.is_ready, "all to work again")
        wait_until(lambda: ada.get(f"/v1/games/{game['id']}").is_success, "the game")
        assert serve.log.count("was ended by signal 9. Starting it again.") == 3

        parts = serve.descendants()
        os.kill(serve.pid, signal.SIGKILL)
        wait_until(lambda: not alive(parts), "the orphans to end")


def test_with_a_certificate_http_and_grpc_both_speak_tls(tmp_path, redis_url):
    cert, key = write_certificate(tmp_path)
    with Serve(tmp_path, "--tls-cert", cert, "--tls-key", key, "--redis-url", redis_url) as serve:
        with Caller(serve.url, verify=ssl.create_default_context(cafile=cert)) as caller:
            assert caller.ok("GET", "/v1/server")["public_url"] == f"https://127.0.0.1:{serve.port}"
        ask = server_pb2.GetServerRequest()
        trust = grpc.ssl_channel_credentials(cert.read_bytes())
        with grpc.secure_channel(serve.grpc, trust) as channel:
            assert server_pb2_grpc.ServerServiceStub(channel).GetServer(ask, timeout=60).version
        with grpc.insecure_channel(serve.grpc) as channel, pytest.raises(grpc.RpcError):
            server_pb2_grpc.ServerServiceStub(channel).GetServer(ask, timeout=60)
        with Gateway(tmp_path, serve.grpc, "--server-ca", cert) as apart:
            assert answers(f"{apart.url}/readyz")
        assert not serve.data_dir.exists()
