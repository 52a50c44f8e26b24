import asyncio

import pytest
from redis.crc import key_slot
from redis.exceptions import ResponseError

from kamchatka.server.store import pipe
from kamchatka.server.store.database import Database, Script, StoreUnavailable
from kamchatka.server.store.keys import TAGS, key, kind_of
from tests.faults.link import Link
from tests.stack.stack import Stack


@pytest.fixture
def node(tmp_path):
    with Stack(tmp_path) as stack:
        yield stack.redis


def test_keys_are_named_as_every_release_has_named_them():
    assert key("log", "7KQ2M9XW4T") == "kamchatka:{b41}:log:7KQ2M9XW4T"
    assert kind_of(key("log", "7KQ2M9XW4T")) == "log"


async def test_concurrent_commands_each_get_their_own_reply(database):
    names = [key("n", str(number)) for number in range(1500)]
    await asyncio.gather(*(database.call("SET", name, name) for name in names))
    reads = [asyncio.ensure_future(database.call("GET", name)) for name in names]
    wrong = asyncio.ensure_future(database.call("HGET", names[0], "field"))
    await asyncio.sleep(0)
    reads.pop(3).cancel()
    assert await asyncio.gather(*reads) == [name.encode() for name in names[:3] + names[4:]]
    with pytest.raises(ResponseError, match="WRONGTYPE"):
        await wrong
    assert await database.scan("kamchatka:*") == sorted(names)


async def test_a_write_whose_reply_is_lost_is_not_sent_again(node):
    link = await Link(node.port).start()
    database = await Database.connect(f"redis://{link.address}")
    dropping = asyncio.create_task(link.drop_replies())
    with pytest.raises(StoreUnavailable):
        await database.call("INCR", "n")
    await dropping
    assert await database.call("GET", "n") == b"1"
    await database.close()
    link.close()


async def test_the_first_script_after_redis_restarts_runs(node):
    database, count = await Database.connect(node.url), Script("return redis.call('INCR', KEYS[1])")
    assert await database.run(count, ["n"], []) == 1
    await asyncio.to_thread(node.restart)
    assert await database.run(count, ["n"], []) == 2
    await database.close()


async def test_once_redis_is_seen_to_be_frozen_nobody_waits_for_it(node, monkeypatch):
    database = await Database.connect(node.url)
    monkeypatch.setattr(pipe, "REPLY_SECONDS", 0.2)
    node.pause()
    with pytest.raises(StoreUnavailable):
        await database.call("GET", "n")
    reply = database.primaries()[0].send(("PING",))
    assert reply.done()
    assert "does not answer" in str(reply.exception())
    await database.close()


async def test_a_slot_is_followed_to_another_node_of_a_cluster(tmp_path):
    with Stack(tmp_path, "cluster") as stack:
        database = await Database.connect(stack.redis.url)
        name = next(tag for tag in TAGS if key_slot(tag.encode()) < 5000) + "n"
        slot, nodes = key_slot(name.encode()), stack.redis.nodes
        source, target, _ = clients = [node.client() for node in nodes]
        source_id, target_id, _ = (c.execute_command("CLUSTER", "MYID") for c in clients)
        assert await database.call("INCR", name) == 1

        target.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        source.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        source.migrate("127.0.0.1", nodes[1].port, name, 0, 60_000)
        assert await database.call("INCR", name) == 2
        for client in (target, source):
            client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
        assert await database.call("INCR", name) == 3
        await database.close()
