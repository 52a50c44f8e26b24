"""deploy/Caddyfile as it is, run by a real Caddy on loopback with Caddy's own authority."""

import ssl
from pathlib import Path

import grpc
import pytest

from kamchatka.hosting.programs import find_or_fetch
from kamchatka.v1 import game_service_pb2, game_service_pb2_grpc, player_pb2, player_pb2_grpc
from tests.stack.process import Process, free_port
from tests.stack.rest import ME, Caller
from tests.stack.stack import GATEWAY_SECRET, Stack, answers

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
# No ACME, no change to the machine's trust store, and no port but the test's own.
CONFINED = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


class Caddy(Process):
    def __init__(self, folder, server, gateway):
        self.address = f"127.0.0.1:{free_port()}"
        self.url = f"https://{self.address}"
        self.root = folder / "caddy/pki/authorities/local/root.crt"
        (folder / "Caddyfile").write_text(f'{CONFINED}import "{CADDYFILE}"\n')
        env = {
            "KAMCHATKA_DOMAIN": self.address,
            "KAMCHATKA_GATEWAY_SECRET": GATEWAY_SECRET,
            "HTTP_UPSTREAM": f"127.0.0.1:{gateway.port}",
            "GRPC_UPSTREAM": server.grpc,
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        command = [find_or_fetch("caddy"), "run", "--config", folder / "Caddyfile"]
        super().__init__(command, folder / "caddy.log", env)

    def is_ready(self):
        return answers(f"{self.url}/readyz")

    def caller(self):
        return Caller(self.url, verify=ssl.create_default_context(cafile=self.root))

    def channel(self):
        trust = grpc.ssl_channel_credentials(self.root.read_bytes())
        return grpc.secure_channel(self.address, trust)


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deploy")
    with Stack(folder) as stack:
        server = stack.add_server()
        with Caddy(folder, server, stack.add_gateway(server, "--trusted-proxy", "127.0.0.1")) as it:
            yield it


def test_a_move_reaches_an_event_stream_and_a_grpc_stream_through_https(caddy):
    with caddy.caller() as ada, caddy.channel() as channel:
        assert "max-age" in ada.get("/docs").headers["Strict-Transport-Security"]
        game = ada.sign_up().start(ME, ME, ME)
        request = game_service_pb2.WatchGameRequest(game_id=game["id"])
        messages = game_service_pb2_grpc.GameServiceStub(channel).WatchGame(request, timeout=60)
        with ada.watch(f"/v1/games/{game['id']}/stream") as events:
            assert next(events)[0] == next(messages).game.version == game["version"]
            last = ada.play_turn(game["id"], game["turn_seat"])["version"]
            assert last in (event_id for event_id, _ in events)
            assert last in (message.game.version for message in messages)


def test_a_grpc_client_cannot_choose_the_address_that_it_is_counted_under(caddy):
    with caddy.channel() as channel:
        sign_in, codes = player_pb2_grpc.PlayerServiceStub(channel).SignIn, set()
        for n in range(100):
            with pytest.raises(grpc.RpcError) as refused:
                claim = [("x-kamchatka-client", f"198.51.100.{n}")]
                sign_in(player_pb2.SignInRequest(code="WRONG-CODE"), 60, claim)
            codes.add(refused.value.code())
    assert codes == {grpc.StatusCode.NOT_FOUND, grpc.StatusCode.RESOURCE_EXHAUSTED}
