"""What a Redis URL names: one address, or Sentinels that know the address of the primary."""

import asyncio
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from kamchatka.server.store.pipe import REPLY_SECONDS

URL_FORMS = (
    "redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH or "
    "redis+sentinel://HOST:PORT,HOST:PORT/NAME"
)
_SENTINEL_PORT = 26379
# Several silent Sentinels must fit into the time that one reply may take.
_SENTINEL_SECONDS = REPLY_SECONDS / 4


class _Sentinels(Sentinel):
    def __init__(self, addresses: list[tuple[str, int]], options: dict[str, Any]) -> None:
        super().__init__(addresses, sentinel_kwargs=options)
        self._asking = asyncio.Lock()

    async def discover_master(self, service_name: str) -> Any:
        # redis-py reorders its list as it asks, and two askers at once can drop a Sentinel from it.
        async with self._asking:
            return await super().discover_master(service_name)


def pool_for(url: str) -> ConnectionPool:
    """It serves as a recipe for connections. A URL that cannot be read is a ValueError."""
    options: dict[str, Any] = {
        "protocol": 2,
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": REPLY_SECONDS,
    }
    if url.lower().startswith(("redis+sentinel://", "rediss+sentinel://")):
        return _sentinel_pool(url, options)
    return ConnectionPool.from_url(url, **options)


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path


def _sentinel_pool(url: str, options: dict[str, Any]) -> ConnectionPool:
    scheme, _, rest = url.partition("://")
    rest, _, query = rest.partition("?")
    authority, _, path = rest.partition("/")
    user, _, hosts = authority.rpartition("@")
    name, _, number = path.partition("/")
    places = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not name or not all(place.hostname for place in places):
        raise ValueError("A Sentinel or the primary's name is missing")
    options |= parse_url(f"redis://{user}@/{number}?{query}")
    tls = scheme.lower().startswith("rediss")
    sentinels = _Sentinels(
        [(place.hostname or "", place.port or _SENTINEL_PORT) for place in places],
        {
            "username": options.pop("sentinel_username", None),
            "password": options.pop("sentinel_password", None),
            "protocol": 2,
            "socket_timeout": _SENTINEL_SECONDS,
            "socket_connect_timeout": _SENTINEL_SECONDS,
            "ssl": tls,
            **{option: value for option, value in options.items() if option.startswith("ssl_")},
        },
    )
    return SentinelConnectionPool(unquote(name), sentinels, ssl=tls, **options)  # type: ignore[no-untyped-call]
