"""`serve --local-https`, and how `serve` follows the machine's address."""

import base64
import gzip
import json
import re
import socket
import ssl
import subprocess
from datetime import UTC, datetime

import pytest

from kamchatka.hosting.banner import _qr_code
from kamchatka.hosting.local_https.authority import Authority
from kamchatka.hosting.local_https.files import Files
from tests.stack.own_network import add_address, in_own_network, remove_address, resolve
from tests.stack.process import KAMCHATKA, wait_until
from tests.stack.rest import ME, Caller, refusal
from tests.stack.serve import LocalHttps, Serve
from tests.stack.stack import answers


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with LocalHttps(tmp_path_factory.mktemp("local-https")) as running:
        yield running


def is_trusted(serve, address, name=None):
    with socket.create_connection((address, serve.https_port), 60) as plain:
        try:
            serve.trust().wrap_socket(plain, server_hostname=name or address).close()
        except ssl.SSLCertVerificationError:
            return False
    return True


def test_the_qr_code_leads_to_the_steps_and_the_terminal_shows_the_fingerprint(serve):
    assert "\n".join(_qr_code(f"{serve.url}/install")) in serve.log
    assert serve.offer()["fingerprint"].replace(" ", "") in re.sub(r"\s", "", serve.log)


def test_one_game_is_served_on_both_ports_and_links_stay_open_to_anyone(serve):
    with Caller(serve.url) as plain, Caller(serve.https_url, serve.trust()) as secure:
        game = secure.sign_up().start(ME, ME, ME)
        with secure.watch(f"/v1/games/{game['id']}/stream") as events:
            assert next(events)[0] == plain.game(game["id"])["version"]
        assert secure.ok("GET", "/v1/server")["public_url"] == serve.url
        root = plain.get("/root.crt")
    assert root.headers["Content-Type"] == "application/x-x509-ca-cert"
    assert re.findall(r"BEGIN ([A-Z ]+)", root.text) == ["CERTIFICATE"]


def test_on_loopback_no_name_is_announced_or_offered(serve):
    assert serve.offer()["origins"] == [serve.https_url]


def test_a_backup_holds_no_key_of_the_authority(serve, tmp_path):
    file = tmp_path / "games.backup"
    subprocess.run([*KAMCHATKA, "backup", file, "--data-dir", serve.data_dir], check=True)
    lines = map(json.loads, gzip.decompress(file.read_bytes()).splitlines())
    held = [base64.b64decode(v) for line in lines for item in line.get("items", ()) for v in item]
    assert held
    assert not any(b"PRIVATE KEY" in value for value in held)


def test_a_renewed_leaf_is_served_without_a_restart(serve):
    authority = Authority(Files.in_data_folder(serve.data_dir), datetime.now(UTC))
    assert not is_trusted(serve, "127.0.0.1", "10.1.2.3")
    authority.keep_leaf_current(["10.1.2.3"], datetime.now(UTC))
    wait_until(lambda: is_trusted(serve, "127.0.0.1", "10.1.2.3"), "the new leaf")


@pytest.mark.long
def test_the_root_is_the_same_after_a_restart_with_an_outside_redis_too(tmp_path, redis_url):
    with LocalHttps(tmp_path, "--redis-url", redis_url) as serve:
        root = serve.root()
        assert serve.restart().root() == root
        assert is_trusted(serve, "127.0.0.1")


def test_without_the_flag_there_is_no_root_and_no_offer(stack):
    with Caller(stack.url) as caller:
        assert refusal(caller.get("/root.crt")) == (404, "ROUTE_NOT_FOUND")
        assert caller.ok("GET", "/local-https.json") == {"origins": []}


@in_own_network
def test_links_the_qr_code_the_leaf_and_the_name_follow_the_address(request, tmp_path):
    old, new = "192.168.1.20", "192.168.7.31"
    add_address(old)
    given = Serve(tmp_path / "given", "--host", "0.0.0.0", "--public-url", f"http://{old}:80")
    with LocalHttps(tmp_path, "--host", "0.0.0.0") as serve, given, Caller(serve.url) as caller:
        name, root = serve.host_name(), serve.root()
        for address in (old, new):
            if address == new:
                remove_address(old)
                add_address(new)
            url = f"http://{address}:{serve.port}"
            wait_until(lambda u=url: f"ready at {u}\n" in serve.log, "the banner")
            assert "\n".join(_qr_code(f"{url}/install")) in serve.log
            wait_until(lambda u=url: caller.ok("GET", "/v1/server")["public_url"] == u, "links")
            wait_until(lambda a=address: is_trusted(serve, a), "the leaf")
            wait_until(lambda a=address: resolve(name, a) == [a], "the name")
            assert is_trusted(serve, address, name)
            origins = [f"https://{host}:{serve.https_port}" for host in (name, address)]
            assert serve.offer()["origins"] == origins
        assert serve.root() == root
        with Caller(given.url) as other:
            assert other.ok("GET", "/v1/server")["public_url"] == f"http://{old}"
        assert given.log.count("ready at") == 1


@in_own_network
def test_every_ipv6_address_means_every_ipv4_address_too(request, tmp_path):
    add_address("192.168.1.20")
    with LocalHttps(tmp_path, "--host", "::", "--trusted-proxy", "127.0.0.1") as serve:
        assert f"ready at http://192.168.1.20:{serve.port}\n" in serve.log
        for address, host in (("192.168.1.20",) * 2, ("127.0.0.1",) * 2, ("::1", "[::1]")):
            assert answers(f"http://{host}:{serve.port}/readyz")
            assert is_trusted(serve, address)
        with Caller(serve.url) as proxy:
            proxy.get("/", headers={"Host": "den.example", "X-Forwarded-Proto": "https"})
        assert serve.log.endswith("--public-url https://den.example\n")


def test_behind_a_tunnel_it_says_once_which_flags_are_missing(serve):
    with Caller(serve.url) as tunnel:
        tunnel.get("/", headers={"Host": "plain.example"})
        for host in ("127.0.0.1:1", "a.example; reboot", "den.tail1.example", "next.example"):
            tunnel.get("/", headers={"X-Forwarded-Host": host, "X-Forwarded-Proto": "https"})
    assert re.findall(r"^kamchatka: a proxy .*: (.*)", serve.log, re.M) == [
        "--public-url https://den.tail1.example --trusted-proxy 127.0.0.1"
    ]
