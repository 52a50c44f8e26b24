"""The embedded Redis after a power cut, with damaged files, and on a full disk."""

import resource
import shlex
import shutil
import subprocess

import pytest
import redis
from hiredis import pack_command

from kamchatka.hosting import append_only_file
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import Damaged, reach_redis
from kamchatka.server.store.keys import FORMAT, FORMAT_KEY
from tests.faults.torn_tails import TORN_TAILS, append_to_newest_file, newest_file
from tests.stack.process import KAMCHATKA, clean_environment
from tests.stack.redis import redis_7_0, redis_8
from tests.stack.rest import BOT, ME, Caller
from tests.stack.serve import Serve

WORDS = [b"first", b"second", b"third"]


def kamchatka(*words, **options):
    command = [*KAMCHATKA, *map(str, words)]
    return subprocess.run(
        command, env=clean_environment(), capture_output=True, text=True, **options
    )


def store_words(data_dir):
    with reach_redis(None, data_dir) as url, redis.Redis.from_url(url) as client:
        client.set(FORMAT_KEY, FORMAT)
        for word in WORDS:
            client.pipeline().rpush("kamchatka:words", word).incr("kamchatka:count").execute()


def stored_words(data_dir):
    with reach_redis(None, data_dir) as url, redis.Redis.from_url(url) as client:
        assert not client.exists("torn")
        return client.lrange("kamchatka:words", 0, -1)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    store_words(folder / "data")
    assert kamchatka("backup", folder / "backup", "--data-dir", folder / "data").returncode == 0
    return folder


@pytest.fixture
def data_dir(sound, tmp_path):
    return shutil.copytree(sound / "data/redis", tmp_path / "my data/redis").parent


def damage(data_dir, old=b"$6\r\nsecond", new=b"\0\0\0\0second"):
    file = newest_file(data_dir / "redis")
    file.write_bytes(file.read_bytes().replace(old, new))
    return file.read_bytes()


@pytest.mark.parametrize("kind", TORN_TAILS)
def test_a_torn_tail_is_copied_aside_and_trimmed(data_dir, kind, capfd):
    append_to_newest_file(data_dir / "redis", TORN_TAILS[kind])

    assert stored_words(data_dir) == WORDS

    (copy,) = (data_dir / "redis").glob("cut-*")
    assert copy.read_bytes() == TORN_TAILS[kind]
    assert f"{len(TORN_TAILS[kind])} bytes were moved to {copy}" in capfd.readouterr().err


def test_a_transaction_cut_at_any_byte_is_a_torn_tail(data_dir):
    folder = data_dir / "redis"
    file = newest_file(folder)
    whole = file.read_bytes()
    last = b"".join(map(pack_command, [("MULTI",), ("SET", "k", "\r\n*1\r\n"), ("EXEC",)]))
    for length in range(1, len(last)):
        for padding in (b"", bytes(50)):
            file.write_bytes(whole + last[:length] + padding)
            flaw = append_only_file.flaw_at_end(folder)
            assert (flaw.sound, flaw.is_torn_tail) == (len(whole), True)
    file.write_bytes(whole + last)
    assert append_only_file.flaw_at_end(folder) is None


@pytest.mark.parametrize("new", [b"\0\0\0\0second", b"$9999\r\nsecond"], ids=["zeros", "length"])
@pytest.mark.parametrize("tail", [b"", bytes(100)], ids=["alone", "and a torn tail"])
def test_damage_before_the_tail_is_left_as_it_is(data_dir, new, tail):
    append_to_newest_file(data_dir / "redis", tail)
    damaged = damage(data_dir, new=new)

    with pytest.raises(Damaged, match="left as it is"):
        stored_words(data_dir)

    assert newest_file(data_dir / "redis").read_bytes() == damaged


def test_the_command_that_is_printed_for_damage_works_without_a_path(data_dir):
    damaged = damage(data_dir)
    with pytest.raises(Damaged) as refusal:
        stored_words(data_dir)

    command = shlex.split(str(refusal.value).rpartition("with: ")[2])
    subprocess.run(command, env=clean_environment({"PATH": ""}), check=True)

    (copy,) = (data_dir / "redis").glob("cut-*")
    assert newest_file(data_dir / "redis").read_bytes() + copy.read_bytes() == damaged
    assert stored_words(data_dir) == WORDS[:1]


def test_backup_goes_on_after_a_power_cut(data_dir, tmp_path):
    append_to_newest_file(data_dir / "redis", TORN_TAILS["zeros"])
    done = kamchatka("backup", tmp_path / "backup", "--data-dir", data_dir)
    assert (done.returncode, "power cut" in done.stderr) == (0, True)


@pytest.mark.parametrize("harm", ["tail", "middle", "base"])
def test_restore_replaces_files_that_redis_cannot_read(sound, data_dir, harm):
    if harm == "tail":
        append_to_newest_file(data_dir / "redis", TORN_TAILS["zeros"])
    elif harm == "middle":
        damage(data_dir)
    else:
        next(data_dir.glob("redis/appendonlydir/*.base.*")).write_bytes(b"REDIS0009 junk")

    done = kamchatka("restore", sound / "backup", "--data-dir", data_dir, "--replace")

    assert done.returncode == 0, done.stderr
    (aside,) = data_dir.glob("redis/cut-*" if harm == "tail" else "redis/damaged-*")
    assert str(aside) in done.stderr
    assert stored_words(data_dir) == WORDS


def test_backup_names_a_full_disk_that_keeps_a_running_servers_redis_down(data_dir, tmp_path):
    def no_file_may_grow():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    with DataFolder(data_dir).claim():
        done = kamchatka(
            "backup", tmp_path / "b", "--data-dir", data_dir, preexec_fn=no_file_may_grow
        )

    assert done.returncode == 1
    assert done.stderr.startswith(f"kamchatka: the disk that holds {data_dir} is full")


@pytest.mark.long
def test_serve_starts_after_a_power_cut_with_every_acknowledged_move(tmp_path):
    with Serve(tmp_path) as serve, Caller(serve.url) as ada:
        game_id = ada.sign_up().start(ME, BOT, BOT)["id"]
        acknowledged = ada.play_turn(game_id, ada.game(game_id)["viewer_seat"])
        serve.kill_everything()
        append_to_newest_file(serve.data_dir / "redis", TORN_TAILS["zeros"])
        serve.start()
        kept = ada.game(game_id, version=acknowledged["version"])
        assert kept["troops"] == acknowledged["troops"]
        assert "as by a power cut" in serve.log


@pytest.mark.long
@pytest.mark.parametrize("program", [redis_7_0, redis_8])
def test_redis_starts_without_its_locale_and_after_a_power_cut(program, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(program().parent))
    for name in ("LANG", "LC_ALL"):
        monkeypatch.setenv(name, "xx_YY.UTF-8")
    store_words(tmp_path)
    append_to_newest_file(tmp_path / "redis", TORN_TAILS["zeros"])
    assert stored_words(tmp_path) == WORDS
    damage(tmp_path)
    with pytest.raises(Damaged, match="repair"):
        stored_words(tmp_path)
