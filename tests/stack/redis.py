"""Real Redis of each supported flavour, on loopback, as durable as the embedded one."""

from contextlib import suppress

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from kamchatka.hosting.embedded_redis import DURABLE
from kamchatka.hosting.programs import fetch, find_or_fetch
from tests.stack.process import Process, free_port, wait_until

FLAVOURS = ("valkey", "redis7", "cluster")
SLOTS = 16_384


def redis_7_0():
    return fetch("redis-server", "redis-server=7.0")


def redis_8():
    return fetch("redis-server", "redis-server=8")


class RedisNode(Process):
    def __init__(self, folder, program, *flags):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.folder, self.nodes = folder, [self]
        where = ["--bind", "127.0.0.1", "--port", self.port, "--dir", folder]
        super().__init__([program, *where, *DURABLE, *flags], folder / "redis.log")

    def client(self):
        return redis.Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0))

    def is_ready(self):
        with suppress(redis.RedisError), self.client() as client:
            return client.ping()
        return False

    def flush(self):
        with self.client() as client:
            client.flushall()


class RedisCluster:
    """Three primaries. Its verbs act on all of them; `nodes` has each one."""

    def __init__(self, folder, program):
        self._bus_ports = [free_port() for _ in range(3)]
        self.nodes = [
            RedisNode(folder / str(bus), program, "--cluster-enabled", "yes", "--cluster-port", bus)
            for bus in self._bus_ports
        ]
        self.url = self.nodes[0].url
        self._formed = False

    def client(self):
        return redis.RedisCluster.from_url(self.url)

    def start(self):
        self._on_each(RedisNode.start)
        if not self._formed:
            self._form()
        wait_until(lambda: all(map(_sees_whole_cluster, self.nodes)), "the cluster to form")
        return self

    def _form(self):
        for index, node in enumerate(self.nodes):
            first, last = SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1
            with node.client() as client:
                client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
                client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        with self.nodes[0].client() as client:
            for node, bus in zip(self.nodes[1:], self._bus_ports[1:], strict=True):
                client.execute_command("CLUSTER", "MEET", "127.0.0.1", node.port, bus)
        self._formed = True

    def stop(self):
        self._on_each(RedisNode.stop)

    def kill(self):
        self._on_each(RedisNode.kill)

    def restart(self):
        self.kill()
        return self.start()

    def pause(self):
        self._on_each(RedisNode.pause)

    def resume(self):
        self._on_each(RedisNode.resume)

    def flush(self):
        self._on_each(RedisNode.flush)

    def _on_each(self, verb):
        for node in self.nodes:
            verb(node)


class Sentinel(Process):
    NAME = "games"

    def __init__(self, folder, program, primary):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        # It is patient, so that a busy machine brings about no failover of its own.
        (folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\ndir {folder}\n"
            f"sentinel monitor {self.NAME} 127.0.0.1 {primary.port} 1\n"
            f"sentinel down-after-milliseconds {self.NAME} 600000\n"
            f"sentinel failover-timeout {self.NAME} 10000\n"
        )
        super().__init__([program, folder / "sentinel.conf", "--sentinel"], folder / "sentinel.log")

    client, is_ready = RedisNode.client, RedisNode.is_ready

    def ask(self, command, *arguments):
        with self.client() as client:
            return client.execute_command("SENTINEL", command, self.NAME, *arguments)


class RedisUnderSentinel:
    """A primary, a replica and a Sentinel. The URL also names a Sentinel that is away."""

    def __init__(self, folder, program):
        quick = "--repl-diskless-sync-delay", 0
        self.nodes = [RedisNode(folder / name, program, *quick) for name in ("first", "second")]
        self.sentinel = Sentinel(folder / "sentinel", program, self.nodes[0])
        sentinels = f"127.0.0.1:{free_port()},127.0.0.1:{self.sentinel.port}"
        self.url = f"redis+sentinel://{sentinels}/{Sentinel.NAME}"

    def start(self):
        first, second = (node.start() for node in self.nodes)
        replicate(second, first)
        self.sentinel.start()
        self.wait_for_replica()
        return self

    def roles(self):
        """The primary and the replica, as Sentinel has it."""
        _, port = self.sentinel.ask("GET-MASTER-ADDR-BY-NAME")
        return sorted(self.nodes, key=lambda node: node.port != int(port))

    def client(self):
        return self.roles()[0].client()

    def wait_for_replica(self):
        """Until Sentinel would promote it, and it has all that was written before this call."""

        def is_fit():
            said = str(self.sentinel.ask("REPLICAS"))
            return "b'ok'" in said and not any(flag in said for flag in ("s_down", "disconnected"))

        wait_until(is_fit, "Sentinel to see the replica")
        with self.client() as client:
            client.incr("marker")
            wait_until(lambda: client.wait(1, 1000), "the replica to catch up")

    def kill(self):
        for part in (self.sentinel, *self.nodes):
            part.kill()


def replicate(replica, primary):
    with replica.client() as client:
        client.replicaof("127.0.0.1", primary.port)
        wait_until(lambda: client.info("replication")["master_link_status"] == "up", "a replica")


def _sees_whole_cluster(node):
    with node.client() as client:
        info = client.execute_command("CLUSTER INFO")
    return info["cluster_state"] == "ok" and int(info["cluster_slots_ok"]) == SLOTS


def make_redis(folder, flavour):
    """Not yet started."""
    if flavour == "sentinel":
        return RedisUnderSentinel(folder, find_or_fetch("valkey-server"))
    if flavour == "cluster":
        return RedisCluster(folder, redis_7_0())
    return RedisNode(folder, redis_7_0() if flavour == "redis7" else find_or_fetch("valkey-server"))
