import pytest

from kamchatka.hosting import redis_program
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.programs import FetchError


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts programs that only say their version on an otherwise empty PATH, and goes offline."""

    def offline(*_):
        raise FetchError("no network")

    def put(name, says):
        (tmp_path / name).write_text(f"#!/bin/sh\necho '{says} sha=0 bits=64'\n")
        (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(redis_program, "fetch", offline)
    return put


def test_a_folder_keeps_to_the_family_that_wrote_it(install, tmp_path):
    install("redis-server", "Redis server v=7.4.1")
    assert redis_program.choose(tmp_path).family == "redis"
    install("valkey-server", "Valkey server v=9.0.0")
    assert redis_program.choose(tmp_path).path == tmp_path / "redis-server"


@pytest.mark.parametrize("successor", ["Valkey server v=9.0.0", "Redis server v=7.2.0"])
def test_a_program_that_might_not_read_the_folder_is_not_given_it(install, tmp_path, successor):
    install("redis-server", "Redis server v=7.4.1")
    redis_program.choose(tmp_path)
    install("redis-server", successor)
    with pytest.raises(Failure, match=r"redis-server 7\.4 or later, which wrote this data folder"):
        redis_program.choose(tmp_path)


def test_with_only_an_old_redis_and_no_network_it_says_how_to_install_one(install, tmp_path):
    install("redis-server", "Redis server v=6.2.6")
    with pytest.raises(Failure, match=r"no network.*apt install.*--redis-url"):
        redis_program.choose(tmp_path)


def test_the_program_that_was_last_used_is_found_again_but_only_by_the_same_user(
    install, tmp_path, monkeypatch
):
    install("valkey-server", "Valkey server v=9.0.0")
    used = redis_program.choose(tmp_path)
    monkeypatch.setenv("PATH", "/nonexistent")
    assert redis_program.choose(tmp_path) == used
    monkeypatch.setattr("os.geteuid", lambda: tmp_path.stat().st_uid + 1)
    with pytest.raises(Failure, match="not on PATH"):
        redis_program.choose(tmp_path)
