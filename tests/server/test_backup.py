import asyncio
import gzip
import subprocess
import threading
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest

from kamchatka.rules.edition import EDITIONS
from kamchatka.server.backup.file import BackupError, read_records
from kamchatka.server.backup.restore import inspect_backup, restore_backup
from kamchatka.server.backup.take import take_backup
from kamchatka.server.settings import StartError
from kamchatka.server.store.database import Database
from kamchatka.server.store.health import claim_format
from kamchatka.server.store.keys import RESTORING_KEY, key
from kamchatka.storage.v1.log_pb2 import Listing
from tests.server.games.records import Record
from tests.server.rpcs import Caller, open_table
from tests.stack.process import KAMCHATKA, clean_environment, wait_until
from tests.stack.redis import FLAVOURS
from tests.stack.serve import Serve
from tests.stack.stack import Stack

ONE_DIE, MOST_DICE = (
    {"set_defense": {"defense": f"DEFENSE_{d}"}} for d in ("ONE_DIE", "MOST_DICE")
)


def kamchatka(*words):
    command = [*KAMCHATKA, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=clean_environment())


@dataclass
class Saved:
    file: Path
    ada: Caller
    recovery_keys: list[str]
    push_key: str
    game: object
    last_move: object


@pytest.fixture(scope="module")
def saved(tmp_path_factory, redis_flavour):
    folder = tmp_path_factory.mktemp("backup")
    with Stack(folder, redis_flavour) as stack:
        ada, ben = (Caller(stack.grpc).new_player(name) for name in ("Ada 🐻", "Ben"))
        game_id = open_table(ada, ben, turn_seconds=86_400)
        ben.SendChat(game_id=game_id, to_seat=1, text="truce?")
        played = ada.Play(game_id=game_id, command=ONE_DIE, request_id="before")
        keys = [ada.CreateRecoveryKey(keep_earlier=keep).key for keep in (False, True)]
        done = kamchatka("backup", folder / "saved", "--redis-url", stack.redis.url)
        assert done.stdout.startswith("Saved 1 game and 2 players"), done.stderr
        push_key = ada.GetServer().push_key
        return Saved(folder / "saved", ada, keys, push_key, played.game, played.move)


def assert_all_is_back(saved, address):
    ada, game_id = saved.ada.at(address), saved.game.id
    assert ada.GetGame(game_id=game_id, version=saved.game.version).game == saved.game
    assert [game.id for game in ada.ListGames().games] == [game_id]
    assert [message.text for message in ada.ListChat(game_id=game_id).messages] == ["truce?"]
    assert {ada.sign_in(code).id for code in saved.recovery_keys} == {ada.id}
    assert ada.GetServer().push_key == saved.push_key
    assert ada.Play(game_id=game_id, command=ONE_DIE, request_id="before").move == saved.last_move
    assert ada.Play(game_id=game_id, command=MOST_DICE).move.version > saved.game.version


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_a_backup_brings_everything_back_into_any_redis(saved, tmp_path, flavour):
    with Stack(tmp_path, flavour) as stack:
        done = kamchatka("restore", saved.file, "--redis-url", stack.redis.url)
        assert done.stdout == "Restored 1 game and 2 players.\n", done.stderr
        assert_all_is_back(saved, stack.grpc)


@pytest.mark.long
def test_a_teams_chat_is_still_its_own_after_a_restore(own_stack, tmp_path):
    ada, ben, cleo = (Caller(own_stack.grpc).new_player() for _ in range(3))
    game_id = open_table(ada, ben, cleo, ben, fog=True, team_size=2)
    said = ada.SendChat(game_id=game_id, text="north", to_team=True).message
    kamchatka("backup", tmp_path / "saved", "--redis-url", own_stack.redis.url)
    with Stack(tmp_path / "restored") as stack:
        kamchatka("restore", tmp_path / "saved", "--redis-url", stack.redis.url)
        heard = [p.at(stack.grpc).ListChat(game_id=game_id).messages for p in (ada, ben, cleo)]
    assert heard == [[said], [], [said]]


@pytest.mark.long
def test_the_embedded_redis_is_reached_by_its_folder_while_it_serves(saved, tmp_path):
    with Serve(tmp_path) as serve:
        assert kamchatka("restore", saved.file, "--data-dir", serve.data_dir).returncode == 0
        assert_all_is_back(saved, serve.grpc)
        again = kamchatka("backup", tmp_path / "again", "--data-dir", serve.data_dir)
        assert "1 game and 2 players" in again.stdout
        busy = kamchatka("restore", saved.file, "--data-dir", serve.data_dir, "--replace")
        assert (busy.returncode, "Stop it first" in busy.stderr) == (1, True)


def test_the_time_since_a_backup_costs_nobody_a_turn(saved, own_stack):
    kamchatka("restore", saved.file, "--redis-url", own_stack.redis.url)
    # As if the backup were an hour old.
    own_stack.redis.client().decrby(key("heartbeat", "service"), 3_600_000)
    ada, deadline = saved.ada.at(own_stack.grpc), saved.game.deadline.seconds
    assert wait_until(
        lambda: ada.GetGame(game_id=saved.game.id).game.deadline.seconds > deadline, "more time"
    )


async def test_each_game_is_whole_in_a_backup_taken_while_it_is_played(own_stack, tmp_path):
    ada, enough = Caller(own_stack.grpc).new_player(), threading.Event()
    # In edition 1 a seat may change its order without end.
    record = Record(ada.id, ada.id, edition=EDITIONS[1]).start()
    games = [record.store(own_stack.redis.url) for _ in range(4)]
    for game_id in games:
        ada.Play(game_id=game_id, seat=2, command=ONE_DIE)

    def play(game_id):
        while not enough.is_set():
            for command in (ONE_DIE, MOST_DICE):
                ada.Play(game_id=game_id, seat=1, command=command)

    source, versions = await Database.connect(own_stack.redis.url), set()
    async with asyncio.TaskGroup() as players:
        for game_id in games:
            players.create_task(asyncio.to_thread(play, game_id))
        try:
            while len(versions) < 20:
                await take_backup(source, tmp_path / "live")
                versions.add(tuple(version_in(tmp_path / "live", game_id) for game_id in games))
        finally:
            enough.set()
    await source.close()


def version_in(backup, game_id):
    """The game's log, summary and request ids must agree on it."""
    items = defaultdict(list)
    for record in read_records(backup):
        items[record.key] += record.items
    [[listing]] = items[key("listing", game_id)]
    last_request = max(int(version) for _, version in items[key("requests", game_id)])
    version = len(items[key("log", game_id)])
    assert version == Listing.FromString(listing).summary.version == last_request
    return version


async def test_a_restore_overwrites_only_when_told_to_and_only_its_own_keys(saved, database):
    await database.call("HSET", key("player", "EARLIER"), "name", "Cleo")
    await database.call("SET", "another program", "data")
    with pytest.raises(BackupError, match="already holds 0 games and 1 player"):
        await restore_backup(database, saved.file, replace=False)
    assert len(await database.scan("*")) == 2

    await restore_backup(database, saved.file, replace=True)
    assert not await database.call("EXISTS", key("player", "EARLIER"))
    assert await database.call("EXISTS", key("player", saved.ada.id))
    assert await database.call("GET", "another program") == b"data"


async def test_no_server_starts_on_half_a_restore(database):
    await database.call("SET", RESTORING_KEY, 1)
    with pytest.raises(StartError, match="restore into this Redis has not finished"):
        await claim_format(database)


async def test_a_redis_that_no_server_has_used_is_not_mistaken_for_a_backup(database, tmp_path):
    with pytest.raises(BackupError, match="No server has ever"):
        await take_backup(database, tmp_path / "nothing")


def test_a_backup_is_private_and_does_not_write_over_a_file(saved, redis_url):
    assert saved.file.stat().st_mode & 0o777 == 0o600
    ended = kamchatka("backup", saved.file, "--redis-url", redis_url)
    assert (ended.returncode, "--overwrite" in ended.stderr) == (1, True)


def without_line(text, index):
    lines = text.splitlines(keepends=True)
    del lines[index]
    return b"".join(lines)


DAMAGE = {
    "is empty": lambda packed, text: b"",
    "is cut short": lambda packed, text: packed[: len(packed) // 2],
    "cut short: its end": lambda packed, text: without_line(text, -1),
    "its end is missing": lambda packed, text: text[: len(text) // 2],
    "is damaged": lambda packed, text: packed[:-8] + b"\0" * 8,
    "checksum does not match": lambda packed, text: without_line(text, 2),
    "line 2 cannot be read": lambda packed, text: text.replace(b'"kamchatka:', b'"other:', 1),
    "past the end": lambda packed, text: packed + packed,
    "not a Kamchatka backup": lambda packed, text: b'{"moves": []}',
    "A later release": lambda packed, text: text.replace(b'backup":1', b'backup":2'),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_refused_with_its_cause(saved, tmp_path, cause):
    packed = saved.file.read_bytes()
    (tmp_path / "bad").write_bytes(DAMAGE[cause](packed, gzip.decompress(packed)))
    with pytest.raises(BackupError, match=cause):
        inspect_backup(tmp_path / "bad")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_was_unpacked_and_saved_on_windows_reads_the_same(saved, tmp_path, encoding):
    text = gzip.decompress(saved.file.read_bytes()).decode()
    (tmp_path / "text").write_text(text + "\n", encoding, newline="\r\n")
    assert inspect_backup(tmp_path / "text") == inspect_backup(saved.file)
