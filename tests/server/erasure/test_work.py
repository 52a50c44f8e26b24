"""An erasure comes to the same end, whatever interrupts it or happens meanwhile."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from kamchatka.boards import BUILT_IN
from kamchatka.gamefile import verify
from kamchatka.rules import compulsory
from kamchatka.server.backup.restore import restore_backup
from kamchatka.server.backup.take import take_backup
from kamchatka.server.erasure import eraser, redis_files
from kamchatka.server.limits import Limits
from kamchatka.server.players.erased import DUE, ErasedPlayers
from kamchatka.server.store.archive.block import MOVES_IN_BLOCK
from kamchatka.server.store.boards import BoardStore
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import FORMAT_KEY, key, kind_of
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.server.wiring import privacy_without_server
from tests.formats.test_format_1 import FOLDER
from tests.server.archive.putting_away import wait_until_put_away
from tests.server.erasure.scene import WORDS, Scene
from tests.server.erasure.traces import in_folder, in_redis
from tests.server.games.records import Record, Store
from tests.server.rpcs import Caller, first_with
from tests.stack.process import wait_until
from tests.stack.stack import Stack

WRITES = ("EVALSHA", "DEL", "HSET", "ZADD")


class Killed(BaseException):
    pass


class Interrupted(Database):
    """It awaits `before(command)` ahead of each command."""

    async def before(self, command):
        pass

    async def _send(self, key, command, writes=False):
        await self.before(command)
        return await super()._send(key, command, writes)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """No server runs, so there is no token's trust and no lease to wait out."""
    monkeypatch.setattr(eraser, "TRUST_SECONDS", 0)
    monkeypatch.setattr(eraser, "_LEASE_MS", 1)
    monkeypatch.setattr(redis_files, "_LOOK_EVERY_SECONDS", 0.005)


@pytest.fixture(scope="module")
def saved(tmp_path_factory, redis_flavour):
    folder = tmp_path_factory.mktemp("scene")
    with Stack(folder, redis_flavour) as stack:
        scene = Scene(stack.grpc)
        wait_until_put_away(stack.redis.client(), scene.games["ended"])

        async def back_up():
            database = await Database.connect(stack.redis.url)
            await take_backup(database, folder / "backup.gz")
            await database.close()

        asyncio.run(back_up())
    return SimpleNamespace(path=folder / "backup.gz", games=scene.games, zed=scene.zed.id)


@pytest.fixture
async def interrupted(redis_url):
    connected = await Interrupted.connect(redis_url)
    yield connected
    await connected.close()


def eraser_on(database):
    return privacy_without_server(database, lambda: None).eraser


async def erase(database, player_id):
    worker = eraser_on(database)
    await worker.begin(player_id)
    await worker.finish(player_id)


async def restore(redis, database, path):
    redis.flush()
    await restore_backup(database, path, replace=False)


async def assert_whole(database, game_ids):
    store = Store(database)
    for game_id in game_ids:
        head = await store.cache.current(game_id)
        moves = [entry.move for entry in await store.log.read(game_id, 1, head.version)]
        if head.finished:
            verify(moves)
        listing = await PlayerIndex(database, store.heartbeat, Limits(False)).read(game_id)
        assert [s.name for s in listing.summary.seats] == [s.name for s in head.state.seats]
        if head.state.board.id not in BUILT_IN:
            assert await BoardStore(database).drawing(head.state.board.id)


@pytest.mark.long
async def test_it_is_finished_after_a_kill_at_any_write(
    saved, serverless_redis, database, interrupted
):
    for last in itertools.count(2):
        await restore(serverless_redis, database, saved.path)
        assert in_redis(serverless_redis, WORDS)
        writes = itertools.count(1)

        async def die(command, writes=writes, last=last):
            if command[0] in WRITES and next(writes) >= last:
                raise Killed

        interrupted.before = die
        try:
            await erase(interrupted, saved.zed)
        except Killed:
            await eraser_on(database).finish(saved.zed)
        else:
            break
        assert in_redis(serverless_redis, WORDS) == {}, last
        await assert_whole(database, saved.games.values())
    assert last > 40


@pytest.mark.long
async def test_a_backup_that_it_overtakes_does_not_undo_it(
    saved, serverless_redis, database, interrupted, tmp_path
):
    for moment in itertools.count(5, 3):
        await restore(serverless_redis, database, saved.path)
        commands, overtaken = itertools.count(1), []

        async def overtake(command, commands=commands, moment=moment, overtaken=overtaken):
            if next(commands) == moment and "erased:service" not in str(command):
                await erase(database, saved.zed)
                overtaken.append(command)

        interrupted.before = overtake
        await take_backup(interrupted, tmp_path / "midway.gz")
        await restore(serverless_redis, database, tmp_path / "midway.gz")
        if not await ErasedPlayers(database).among([saved.zed]):
            break
        await eraser_on(database).finish(saved.zed)
        assert in_redis(serverless_redis, WORDS) == {}, overtaken
        await assert_whole(database, saved.games.values())
    assert moment > 80


async def test_a_backup_has_nothing_of_a_game_that_is_deleted_while_it_is_read(
    database, interrupted, tmp_path, serverless_redis
):
    record = Record("ZED", "ANN", "BOB").start().play_on(until=20)
    game_id = await Store(database).add(record.moves)
    kept = [key(kind, game_id) for kind in ("log", "listing")]
    assert await database.call("EXISTS", *kept) == 2
    await database.call("SET", FORMAT_KEY, 1)

    async def delete(command):
        if tuple(command[:3]) == ("XRANGE", kept[0], b"(0-0"):
            await database.call("DEL", *kept)

    interrupted.before = delete
    await take_backup(interrupted, tmp_path / "midway.gz")
    await restore(serverless_redis, database, tmp_path / "midway.gz")
    assert await database.call("EXISTS", *kept) == 0


async def test_no_move_is_lost_that_is_made_while_a_log_is_rewritten(database, interrupted):
    record, store = Record("ZED", "ANN", "BOB", "CLEO").start().play_on(until=600), Store(database)
    game_id, made = await store.add(record.moves), []

    async def move_first(command):
        if command[2:5] == (2, key("log", game_id), key("listing", game_id)) and len(made) < 3:
            head = await store.cache.current(game_id)
            seat = head.state.waiting_for[0]
            made.append(head.game.decide(seat, compulsory(head.game.view(seat)), head.time_ms))
            assert await store.appender.offer(head, made[-1:])

    interrupted.before = move_first
    await erase(interrupted, "ZED")
    head = await store.cache.current(game_id)
    assert (head.version, head.revision, head.state.seats[0].name) == (604, 1, "Anonymous")
    assert [entry.move for entry in await store.log.read(game_id, 602, 3)] == made


@pytest.mark.parametrize("first", ["erasure", "archiving"])
async def test_it_may_race_with_archiving(serverless_redis, database, interrupted, first):
    record = Record("ZED", "ANN", "BOB", round_limit=200).start().play_on()
    assert len(record.moves) > MOVES_IN_BLOCK
    game_id, raced = await Store(database).add(record.moves), []

    async def cut_in(command):
        if command[0] == "EVALSHA" and command[2:4] == (2, key("log", game_id)) and not raced:
            raced.append(command)
            if first == "erasure":
                await erase(database, "ZED")
            else:
                assert await Store(database).archiving.put_away(game_id)

    interrupted.before = cut_in
    if first == "erasure":
        assert not await Store(interrupted).archiving.put_away(game_id)
    else:
        await erase(interrupted, "ZED")
    assert raced
    assert in_redis(serverless_redis, ["Player 1"]) == {}
    await assert_whole(database, [game_id])


async def test_a_damaged_game_holds_up_no_other(serverless_redis, database):
    store = Store(database)
    sound, damaged = [await store.add(Record("ZED", "ANN", "BOB").start().moves) for _ in "12"]
    await database.call("XDEL", key("log", damaged), "1-0")
    await erase(database, "ZED")
    assert (await store.cache.current(sound)).state.seats[0].name == "Anonymous"
    assert not await ErasedPlayers(database).that_are(DUE)


async def test_release_1s_players_can_be_erased_and_its_games_verify(serverless_redis, database):
    await restore(serverless_redis, database, FOLDER / "backup.gz")
    players = await database.scan("kamchatka:*}:player:*")
    names = {(await database.call("HGET", player, "name")).decode() for player in players}
    assert set(map(kind_of, in_redis(serverless_redis, names))) >= {"log", "listing", "chat"}
    worker, player_ids = eraser_on(database), [player.rpartition(":")[2] for player in players]
    for player_id in player_ids:
        await worker.begin(player_id)
    await worker.finish(player_ids[0])
    assert in_redis(serverless_redis, names) == {}
    logs = await database.scan("kamchatka:*}:log:*")
    await assert_whole(database, [log.rpartition(":")[2] for log in logs])


def test_every_server_and_every_node_forgets(own_stack):
    zed = Caller(own_stack.grpc).new_player(WORDS[0])
    ann = Caller(own_stack.add_server("--no-rate-limits").grpc).new_player("Ann")
    game_id = ann.CreateGame(seats=[{"kind": "SEAT_KIND_PLAYER"}, {}, {}]).game.id
    zed.JoinGame(game_id=game_id)
    zed.ChangeTable(game_id=game_id, command={"leave": {}})
    viewers = [ann, ann.at(own_stack.grpc)]
    streams = [viewer.WatchGame(game_id=game_id) for viewer in viewers]
    for viewer, stream in zip(viewers, streams, strict=True):
        next(stream)
        assert viewer.GetGame(game_id=game_id, version=2).game.seats[1].name == WORDS[0]
    assert in_folder(own_stack.folder / "redis", WORDS)

    zed.DeletePlayer()
    for viewer, stream in zip(viewers, streams, strict=True):
        first_with(stream, lambda response: response.revision)
        assert viewer.GetGame(game_id=game_id, version=2).game.seats[1].name == "Anonymous"
    wait_until(lambda: not in_folder(own_stack.folder / "redis", WORDS), "Redis's files")
    ann.ChangeTable(game_id=game_id, command={"add_seat": {}})
    assert [first_with(s, lambda r: r.moves).moves[0].version for s in streams] == [4, 4]


@pytest.mark.parametrize("barred", ["-bgrewriteaof", "-scan", "-config"])
async def test_it_does_what_its_rights_allow(serverless_redis, database, barred):
    game_id = await Store(database).add(Record("ZED", "ANN", "BOB").start().moves)
    for node in serverless_redis.nodes:
        node.client().execute_command("ACL SETUSER few reset on >secret ~* &* +@all", barred)
    few = await Database.connect(serverless_redis.url.replace("://", "://few:secret@"))
    await erase(few, "ZED")
    await few.close()
    assert (await Store(database).cache.current(game_id)).state.seats[0].name == "Anonymous"
