"""Failovers, silent links and missing rights: the store finds its way back, or says why not."""

import asyncio
import re
import subprocess
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

import pytest
from redis.crc import key_slot

from kamchatka.server.settings import StartError
from kamchatka.server.store import pipe, rights, wakeups
from kamchatka.server.store.address import pool_for
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.health import Health
from kamchatka.server.store.keys import TAGS
from kamchatka.server.store.rights import check_rights
from kamchatka.server.store.wakeups import Wakeups
from tests.faults.failovers import fail_over
from tests.faults.link import Link
from tests.server.games.records import Record, Store
from tests.server.rpcs import Caller, first_with, open_table, succeeds
from tests.stack.process import free_port, wait_until
from tests.stack.redis import RedisNode, redis_7_0
from tests.stack.stack import Server, Stack


@pytest.fixture(params=["valkey", "redis7"])
def node(request, tmp_path):
    with Stack(tmp_path, request.param) as stack:
        yield stack.redis


@asynccontextmanager
async def connected(url):
    database = await Database.connect(url)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def behind_a_link(node):
    """The link, a store behind it, and a wait until that store both writes and hears again."""
    link, heard = await Link(node.port).start(), set()

    async def works(news):
        async with asyncio.timeout(120):
            while news not in heard:
                with suppress(StoreUnavailable):
                    await database.call("INCR", "n")
                    await database.call("PUBLISH", "news", news)
                await asyncio.sleep(0.05)

    async with connected(f"redis://{link.address}") as database:
        listener = Wakeups(database)
        listening = asyncio.create_task(listener.run())
        with listener.listen("news", heard.add):
            await works(b"before")
            yield link, works
        listening.cancel()
        await asyncio.wait([listening])
    link.close()


async def test_after_a_failover_behind_one_address_it_finds_the_new_primary(
    node, tmp_path, monkeypatch
):
    monkeypatch.setattr(wakeups, "_PING_SECONDS", 0.3)
    with RedisNode(tmp_path / "heir", redis_7_0()) as heir:
        async with behind_a_link(node) as (link, works):
            link.target_port = heir.port
            node.client().replicaof("127.0.0.1", free_port())
            await works(b"after")
        assert heir.client().exists("n")


async def test_a_link_that_goes_silent_is_given_up_for_a_new_one(tmp_path, monkeypatch):
    with Stack(tmp_path) as stack:
        monkeypatch.setattr(wakeups, "_PING_SECONDS", 0.2)
        async with behind_a_link(stack.redis) as (link, works):
            monkeypatch.setattr(pipe, "REPLY_SECONDS", 0.5)
            # Long enough for pub/sub to connect again into the silence.
            await link.go_silent(1.3)
            await works(b"after")


async def test_a_redirect_without_a_host_means_the_same_host(tmp_path):
    with Stack(tmp_path, "cluster") as stack:
        clients = [node.client() for node in stack.redis.nodes]
        for client in clients:
            client.config_set("cluster-preferred-endpoint-type", "unknown-endpoint")
        name = next(tag for tag in TAGS if key_slot(tag.encode()) < 5000) + "n"
        async with connected(stack.redis.url) as database:
            heir = clients[1].execute_command("CLUSTER", "MYID")
            for client in (clients[1], clients[0]):
                client.execute_command("CLUSTER", "SETSLOT", key_slot(name.encode()), "NODE", heir)
            assert await database.call("INCR", name) == 1
            assert len(database.primaries()) == len(database.tag_on_each_primary()) == 3


def user(node, *rules):
    node.client().execute_command("ACL", "SETUSER", "game", "reset", "on", ">pw", *rules)
    return f"redis://game:pw@127.0.0.1:{node.port}"


async def test_a_missing_right_is_named_with_a_command_that_grants_it(node):
    for rules, named in (
        (("~*", "+@all"), "use pub/sub channels"),
        (("~*", "&*", "+@all", "-xadd"), "run XADD"),
        (("~*", "&*", "+@all", "-@scripting"), "run scripts"),
        (("~other:*", "&*", "+@all"), "use Kamchatka's keys"),
    ):
        async with connected(user(node, *rules)) as database:
            with pytest.raises(StartError, match=f"may not {named}") as refusal:
                await check_rights(database)
        granted = str(refusal.value).partition("NAME ")[2].split()
        async with connected(user(node, *rules, *granted)) as database:
            await check_rights(database)


def test_every_command_of_the_server_is_among_the_rights_that_are_checked():
    folder, used = files("kamchatka.server"), set()
    for path in (*folder.rglob("*.py"), *folder.rglob("*.lua")):
        if path.parent.name != "backup":
            used.update(re.findall(r"""\.p?call\(\s*['"]([A-Z]+)['"]""", path.read_text()))
    assert {"XADD", "ZREVRANGEBYSCORE"} <= used <= {line.split()[0] for line in rights._COMMANDS}


async def test_a_move_stands_though_its_wake_up_is_refused(node):
    async with connected(user(node, "~*", "+@all")) as database:
        store = Store(database)
        game_id = await store.add(Record("p", "p", "p").start().moves)
        assert len(await store.log.read(game_id, 1, 10)) == 2


async def test_the_health_probe_gives_its_script_a_key(node):
    client = node.client()
    client.config_set("slowlog-log-slower-than", 0)
    async with connected(node.url) as database:
        await Health(database, []).probe()
    scripts = [e["command"] for e in client.slowlog_get() if e["command"].startswith(b"EVAL")]
    assert scripts
    assert all(script.endswith(b" 1 kamchatka:{b0}:probe") for script in scripts)


def test_a_server_whose_redis_user_has_no_channels_says_so_and_stops(tmp_path):
    with Stack(tmp_path) as stack:
        server = Server(tmp_path, user(stack.redis, "~*", "+@all"))
        done = subprocess.run(server.command, env=server.env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "&kamchatka:*" in done.stderr
    assert "Traceback" not in done.stderr


async def test_a_sentinel_url_holds_what_the_sentinels_and_the_primary_each_need():
    pool = pool_for("rediss+sentinel://me:p%40ss@one,[::1]:5000/games/2?sentinel_password=other")
    asked = [one.connection_pool.connection_kwargs for one in pool.sentinel_manager.sentinels]
    assert [(s["host"], s["port"], s["password"]) for s in asked] == [
        ("one", 26379, "other"),
        ("::1", 5000, "other"),
    ]
    connection = pool.make_connection()
    assert (connection.username, connection.password, connection.db) == ("me", "p@ss", 2)
    assert (pool.service_name, type(connection).__name__) == (
        "games",
        "SentinelManagedSSLConnection",
    )


@pytest.mark.parametrize("rest", ["127.0.0.1", "/games", "127.0.0.1:x/games", "127.0.0.1/g?no=1"])
async def test_a_sentinel_url_that_cannot_be_read(rest):
    with pytest.raises(StartError, match="cannot be read"):
        await Database.connect(f"redis+sentinel://{rest}")


async def test_sentinel_is_followed_away_from_a_primary_that_still_accepts_writes(tmp_path):
    with Stack(tmp_path, "sentinel") as stack:
        redis, sentinel = stack.redis, f"127.0.0.1:{stack.redis.sentinel.port}"
        with pytest.raises(StartError, match=rf"--redis-url redis\+sentinel://{sentinel}/games"):
            await Database.connect(f"redis://{sentinel}")
        with pytest.raises(StartError, match="No master found for 'other'"):
            await Database.connect(f"redis+sentinel://{sentinel}/other")
        async with connected(redis.url) as database:
            old, new = redis.roles()
            redis.sentinel.ask("FAILOVER")
            wait_until(lambda: redis.roles()[0] is new, "the failover")
            async with asyncio.timeout(120):
                while not new.client().exists("n"):
                    await database.follow_sentinel()
                    with suppress(StoreUnavailable):
                        await database.call("INCR", "n")
                    await asyncio.sleep(0.05)
        assert old.running


@pytest.mark.long
@pytest.mark.parametrize("how", ["kill", "freeze", "depose"])
def test_a_game_goes_on_after_a_failover_under_sentinel(tmp_path, how):
    with Stack(tmp_path, "sentinel") as stack:
        ada = Caller(stack.grpc).new_player()
        game_id = open_table(ada, ada, start=False)
        stack.redis.wait_for_replica()

        fail_over(stack.redis, how)

        wait_until(lambda: succeeds(lambda: ada.StartGame(game_id=game_id, request_id="1")), "it")
        stream = ada.WatchGame(game_id=game_id, after_version=2)
        assert first_with(stream, lambda response: response.moves).moves[0].version == 3
        stream.cancel()
        assert "Traceback" not in stack.server.log
