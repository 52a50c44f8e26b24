"""Whatever keeps `serve` from starting is said in one line."""

import socket
import subprocess

import pytest

from kamchatka.hosting.data_folder import DataFolder
from tests.stack.certificate import write_certificate
from tests.stack.process import free_port
from tests.stack.serve import Serve


@pytest.fixture
def complaint(tmp_path):
    def run(*flags):
        serve = Serve(tmp_path, *flags)
        done = subprocess.run(serve.command, env=serve.env, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (1, "")
        (line,) = done.stderr.splitlines()
        assert line.startswith("kamchatka: ")
        return line

    return run


@pytest.mark.parametrize("flag", ["--port", "--grpc-port"])
def test_a_busy_port(complaint, flag):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        line = complaint(flag, port)
    assert f"port {port} is in use" in line
    assert line.endswith(f"another {flag}.")


def test_one_port_for_two_things(complaint):
    port = free_port()
    assert "are both" in complaint("--port", port, "--grpc-port", port)


def test_local_https_on_the_port_of_http_or_beside_a_certificate(complaint):
    port = free_port()
    assert "are both" in complaint("--local-https", "--port", port, "--https-port", port)
    assert "not both" in complaint("--local-https", "--tls-cert", "any.pem")


def test_a_data_folder_that_cannot_be_written(complaint, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write to the data folder" in complaint("--data-dir", tmp_path / "file/data")


def test_a_data_folder_in_use(complaint, tmp_path):
    with DataFolder(tmp_path / "data").claim():
        assert "another kamchatka is using" in complaint()


def test_a_data_folder_that_redis_cannot_read(complaint, tmp_path):
    damaged = tmp_path / "data/redis/appendonlydir"
    damaged.mkdir(parents=True)
    (damaged / "appendonly.aof.manifest").write_text("nonsense\n")
    assert "redis.log" in complaint()
    assert (damaged / "appendonly.aof.manifest").read_text() == "nonsense\n"


def test_an_unreachable_redis_whose_password_stays_secret(complaint):
    port = free_port()
    line = complaint("--redis-url", f"redis://:hunter2@127.0.0.1:{port}")
    assert str(port) in line
    assert "hunter2" not in line


def test_a_certificate_without_its_own_key(complaint, tmp_path):
    (cert, _), (_, other_key) = write_certificate(tmp_path), write_certificate(tmp_path, "other")
    assert "go together" in complaint("--tls-cert", cert)
    assert "cannot read" in complaint("--tls-cert", cert, "--tls-key", tmp_path / "none")
    assert "its own" in complaint("--tls-cert", cert, "--tls-key", other_key)


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--public-url", "games.example"),
        ("--public-url", "https://games.example/risk"),
        ("--cors-origin", "ftp://games.example"),
        ("--trusted-proxy", "caddy"),
        ("--app-dir", "no-such-folder"),
    ],
)
def test_a_bad_value(complaint, flag, value):
    assert flag in complaint(flag, value)
