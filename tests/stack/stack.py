"""Redis, servers and gateways as separate processes, each started when a test first needs it."""

import socket
from functools import cached_property

import httpx

from tests.stack.process import KAMCHATKA, Process, free_port
from tests.stack.redis import make_redis

GATEWAY_SECRET = "known to the servers and gateways of the tests"


def accepts_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def answers(url):
    try:
        # A probe of the test's own process on loopback, whose certificate nobody has signed.
        return httpx.get(url, verify=False, trust_env=False, timeout=10).is_success
    except httpx.TransportError:
        return False


def loopback_url(port, flags):
    return f"{'https' if '--tls-cert' in flags else 'http'}://127.0.0.1:{port}"


class Server(Process):
    def __init__(self, folder, redis_url, *flags, env=None, program=KAMCHATKA):
        self.port = free_port()
        self.grpc = f"127.0.0.1:{self.port}"
        where = ["--grpc-port", self.port, "--redis-url", redis_url]
        super().__init__(
            [*program, "server", *where, "--gateway-secret", GATEWAY_SECRET, *flags],
            folder / f"server-{self.port}.log",
            env,
        )

    def is_ready(self):
        return accepts_connections(self.port)


class Gateway(Process):
    def __init__(self, folder, grpc, *flags, env=None, port=None):
        self.port = port or free_port()
        self.url = loopback_url(self.port, flags)
        where = ["--host", "127.0.0.1", "--port", self.port, "--server", grpc]
        super().__init__(
            [*KAMCHATKA, "gateway", *where, "--gateway-secret", GATEWAY_SECRET, *flags],
            folder / f"gateway-{self.port}.log",
            env,
        )

    def is_ready(self):
        return answers(f"{self.url}/healthz")


class Stack:
    """`server` and `gateway` are the first of each, without rate limits; tests may add others."""

    def __init__(self, folder, flavour="valkey"):
        self.folder = folder
        self._flavour = flavour
        self._parts = []
        self._gateway_port = free_port()

    @cached_property
    def redis(self):
        return self._start(make_redis(self.folder / "redis", self._flavour))

    @cached_property
    def server(self):
        public_url = f"http://127.0.0.1:{self._gateway_port}"
        return self.add_server("--no-rate-limits", "--public-url", public_url)

    @cached_property
    def gateway(self):
        return self._start(Gateway(self.folder, self.grpc, port=self._gateway_port))

    @property
    def grpc(self):
        return self.server.grpc

    @property
    def url(self):
        return self.gateway.url

    def add_server(self, *flags, env=None, program=KAMCHATKA):
        """A later flag overrides an earlier one, as `--redis-url` does for a faulty link."""
        return self._start(Server(self.folder, self.redis.url, *flags, env=env, program=program))

    def add_gateway(self, server=None, *flags, env=None):
        return self._start(Gateway(self.folder, (server or self.server).grpc, *flags, env=env))

    def _start(self, part):
        self._parts.append(part)
        return part.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for part in reversed(self._parts):
            part.kill()
