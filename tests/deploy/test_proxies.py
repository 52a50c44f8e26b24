"""What must hold through each reverse proxy that has a recipe."""

import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from kamchatka.v1 import game_service_pb2, game_service_pb2_grpc, player_pb2, player_pb2_grpc
from tests.deploy.proxies import Caddy, Nginx
from tests.stack.process import wait_until
from tests.stack.rest import ME, refusal
from tests.stack.stack import GATEWAY_SECRET, Stack


@pytest.fixture(scope="module", params=[Caddy, Nginx])
def recipe(request):
    return request.param


@pytest.fixture(scope="module")
def behind(tmp_path_factory, recipe):
    """A server for each proxy, since their callers would share one address and its rates."""
    with Stack(tmp_path_factory.mktemp("deploy")) as stack:
        server = stack.add_server()
        yield server, stack.add_gateway(server, "--trusted-proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def proxy(recipe, tmp_path_factory, behind):
    with recipe(tmp_path_factory.mktemp("proxy"), *behind) as running:
        yield running


def test_a_move_reaches_an_event_stream_and_a_grpc_stream_through_https(proxy):
    with proxy.caller() as ada, proxy.channel() as channel:
        assert "max-age" in ada.get("/docs").headers["Strict-Transport-Security"]
        game = ada.sign_up().start(ME, ME, ME)
        request = game_service_pb2.WatchGameRequest(game_id=game["id"])
        messages = game_service_pb2_grpc.GameServiceStub(channel).WatchGame(request, timeout=60)
        with ada.watch(f"/v1/games/{game['id']}/stream") as events:
            assert next(events)[0] == next(messages).game.version == game["version"]
            last = ada.play_turn(game["id"], game["turn_seat"])["version"]
            assert last in (event_id for event_id, _ in events)
            assert last in (message.game.version for message in messages)


def test_a_grpc_client_cannot_choose_the_address_that_it_is_counted_under(proxy):
    with proxy.channel() as channel:
        sign_in, codes = player_pb2_grpc.PlayerServiceStub(channel).SignIn, set()
        for n in range(100):
            with pytest.raises(grpc.RpcError) as refused:
                claim = [("x-kamchatka-client", f"198.51.100.{n}")]
                sign_in(player_pb2.SignInRequest(code="WRONG-CODE"), 60, claim)
            codes.add(refused.value.code())
    assert codes == {grpc.StatusCode.NOT_FOUND, grpc.StatusCode.RESOURCE_EXHAUSTED}


def test_a_game_file_of_megabytes_passes_and_a_refusal_of_size_is_the_gateways(proxy):
    with proxy.caller() as ada:
        file = ada.get(f"/v1/games/{ada.sign_up().finished_game()['id']}/export").content
        assert ada.post("/v1/games/import", content=file + b" " * 3_000_000).status_code == 200
        assert refusal(ada.post("/v1/players", content=b" " * 70_000)) == (413, "TOO_LARGE")


@pytest.mark.long
def test_an_answer_that_takes_over_a_minute_arrives(proxy, behind):
    _, gateway = behind
    with proxy.caller() as caller, ThreadPoolExecutor() as pool:
        gateway.pause()
        try:
            reply = pool.submit(caller.get, "/v1/server", timeout=240)
            time.sleep(65)
        finally:
            gateway.resume()
        assert reply.result().status_code == 200


def test_caddy_logs_and_saves_neither_the_secret_nor_a_token(tmp_path, behind):
    server, gateway = behind
    with Caddy(tmp_path, server, gateway) as caddy, caddy.caller() as caller:
        gateway.kill()
        try:
            assert caller.get("/v1/games", headers={"X-Kamchatka-Token": "mine"}).status_code == 502
        finally:
            gateway.start()
        wait_until(lambda: "/v1/games" in caddy.log, "the failed request in the log")
    assert GATEWAY_SECRET not in caddy.log + caddy.saved_config.read_text()
    assert "mine" not in caddy.log
