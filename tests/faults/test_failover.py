import pytest
from redis.crc import key_slot

from kamchatka.server.store.keys import tag_of
from tests.server.rpcs import Caller, first_with, open_table, succeeds
from tests.stack.process import free_port, wait_until
from tests.stack.redis import SLOTS, RedisNode, redis_7_0
from tests.stack.stack import Stack


def on_the_first_node(game_id):
    return key_slot(tag_of(game_id).encode()) < SLOTS // 3


def follow(replica, primary):
    primary_id = primary.execute_command("CLUSTER", "MYID")
    myself = next(
        n for n in primary.execute_command("CLUSTER", "NODES").split(b"\n") if b"myself" in n
    )
    port, bus = myself.split()[1].split(b",")[0].partition(b":")[2].split(b"@")
    replica.execute_command("CLUSTER", "MEET", "127.0.0.1", port, bus)
    wait_until(
        lambda: b"cluster_state:ok" in replica.execute_command("CLUSTER", "INFO"), "it to join"
    )
    replica.execute_command("CLUSTER", "REPLICATE", primary_id)


@pytest.mark.long
def test_a_game_goes_on_when_a_replica_takes_over_from_the_node_in_the_url(tmp_path):
    flags = "--cluster-enabled", "yes", "--cluster-port", free_port()
    with (
        Stack(tmp_path, "cluster") as stack,
        RedisNode(tmp_path / "r", redis_7_0(), *flags) as heir,
    ):
        primary, replica = stack.redis.nodes[0].client(), heir.client()
        primary.config_set("repl-diskless-sync-delay", 0)
        follow(replica, primary)
        ada = Caller(stack.grpc).new_player()
        lobbies = iter(lambda: open_table(ada, ada, start=False), None)
        game_id = next(filter(on_the_first_node, lobbies))
        written = primary.info("replication")["master_repl_offset"]
        wait_until(
            lambda: (
                (info := replica.info("replication"))["master_link_status"] == "up"
                and info["slave_repl_offset"] >= written
            ),
            "the replica to catch up",
        )

        stack.redis.nodes[0].kill()
        replica.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")

        stream = wait_until(lambda: succeeds(lambda: opened(ada, game_id)), "the new primary")
        ada.StartGame(game_id=game_id)
        assert first_with(stream, lambda response: response.moves).moves[0].version == 3
        stream.cancel()


def opened(player, game_id):
    stream = player.WatchGame(game_id=game_id)
    next(stream)
    return stream
