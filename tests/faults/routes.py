"""The same calls over gRPC and over REST, with replies that read alike."""

import json
from datetime import datetime
from types import SimpleNamespace

import aiohttp
import grpc

from tests.server.rpcs import QUICK_TO_RECONNECT, error_info, request_of, stub_of

# A caller that has heard nothing by then tries again elsewhere, while its first try lives on.
PATIENCE_SECONDS = 2
_PATHS = {
    "CreatePlayer": ("POST", "/v1/players"),
    "CreateGame": ("POST", "/v1/games"),
    "JoinGame": ("POST", "/v1/games/{}/join"),
    "StartGame": ("POST", "/v1/games/{}/start"),
    "Play": ("POST", "/v1/games/{}/moves"),
    "GetGame": ("GET", "/v1/games/{}"),
}
_AWAY = {"STORE_UNAVAILABLE", "SERVER_UNAVAILABLE", "SERVER_BUSY"}
_CUT_OFF = {
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.CANCELLED,
}


class NoAnswer(Exception):
    """The outcome is unknown."""


class Refused(Exception):
    pass


def mark_of(move):
    """What tells a move from another with its number."""
    if isinstance(move.time, str):
        time_ms = round(datetime.fromisoformat(move.time).timestamp() * 1000)
    else:
        time_ms = move.time if isinstance(move.time, int) else move.time.ToMilliseconds()
    return move.version, move.seat, time_ms


class GrpcRoute:
    # Of the calls.
    share = 4

    def __init__(self, address):
        self._channel = grpc.aio.insecure_channel(address, QUICK_TO_RECONNECT)
        self._stubs = {rpc: stub_of(self._channel, rpc) for rpc in [*_PATHS, "WatchGame"]}

    async def call(self, rpc, token, **fields):
        request = request_of(rpc, **fields).SerializeToString()
        try:
            return await self._stubs[rpc](
                request, metadata=list(_bearer(token).items()), timeout=PATIENCE_SECONDS
            )
        except grpc.aio.AioRpcError as error:
            raise _meaning_of(error) from None

    async def watch(self, **fields):
        stream = self._stubs["WatchGame"](request_of("WatchGame", **fields).SerializeToString())
        try:
            async for response in stream:
                yield response
        except grpc.aio.AioRpcError as error:
            raise _meaning_of(error) from None
        finally:
            stream.cancel()

    async def close(self):
        await self._channel.close()


class RestRoute:
    share = 1

    def __init__(self, address):
        self._session = aiohttp.ClientSession(
            f"http://{address}", timeout=aiohttp.ClientTimeout(), read_bufsize=1 << 23
        )

    async def call(self, rpc, token, game_id="", **fields):
        method, path = _PATHS[rpc]
        try:
            async with self._session.request(
                method,
                path.format(game_id),
                headers=_bearer(token),
                timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS),
                **{"params" if method == "GET" else "json": fields},
            ) as response:
                return _read(await response.read())
        except (aiohttp.ClientError, TimeoutError):
            raise NoAnswer from None

    async def watch(self, game_id, after_version):
        path, resume = f"/v1/games/{game_id}/stream", {"Last-Event-ID": str(after_version)}
        try:
            async with self._session.get(path, headers=resume) as response:
                if response.status != 200:
                    _read(await response.read())
                async for line in response.content:
                    if line.startswith(b"data:") and line.endswith(b"\n"):
                        yield _read(line[5:])
        except aiohttp.ClientError:
            raise NoAnswer from None

    async def close(self):
        await self._session.close()


def _bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def _read(body):
    reply = json.loads(body, object_hook=lambda fields: SimpleNamespace(**fields))
    if hasattr(reply, "reason"):
        raise NoAnswer if reply.reason in _AWAY else Refused(f"{reply.reason}: {reply.detail}")
    return reply


def _meaning_of(error):
    if error.code() in _CUT_OFF:
        return NoAnswer()
    return Refused(f"{error_info(error).reason or error.code()}: {error.details()}")
