"""What every RPC passes through: parsing, access, limits, metrics and the mapping of refusals.

A service is a plain class with a method for each RPC, `(self, request, call: Call)`. It returns
the response (or its bytes), or is an async generator of them, and refuses by raising `Refusal`.
"""

import hmac
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf import message_factory
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.server import metrics
from kamchatka.server.limits import SIZES, Limits, check_length
from kamchatka.server.players.accounts import Players
from kamchatka.server.rpc.access import Check, checks_for
from kamchatka.server.rpc.calls import Call, Context
from kamchatka.server.rpc.gate import Gate
from kamchatka.server.rpc.shut_out import ShutOut
from kamchatka.server.rpc.status import counted_refusal, status_of

# gRPC hands over unary calls one at a time. With so many of one RPC under way, the next are
# gathered, in about the time for which they would have waited for Redis.
_BUSY_CALLS = 8
_GATHER_SECONDS = 0.004


class Router:
    def __init__(
        self, players: Players, limits: Limits, gateway_secret: str, *, members_only: bool
    ) -> None:
        self._players = players
        self._limits = limits
        self._gateway_secret = gateway_secret.encode()
        self._members_only = members_only
        self.shut_out = ShutOut(players)
        self.handlers: dict[str, dict[str, grpc.RpcMethodHandler[Any, Any]]] = {}
        self._by_path: dict[str, Rpc] = {}
        self._way_out = Gate()

    def add(self, service: ServiceDescriptor, *parts: object) -> None:
        """Exactly one of the parts has each of the service's methods."""
        handlers = self.handlers[service.full_name] = {}
        for method in service.methods:
            [behaviour] = [getattr(p, method.name) for p in parts if hasattr(p, method.name)]
            checks = checks_for(method, members_only=self._members_only)
            rpc = Rpc(
                method, behaviour, checks, self._call, self._limits, self._way_out, self.shut_out
            )
            handlers[method.name] = rpc.handler()
            if not method.client_streaming:
                self._by_path[f"/{service.full_name}/{method.name}"] = rpc

    def find(self, path: str) -> "Rpc":
        """An RPC that takes one message."""
        if path not in self._by_path:
            raise Refusal("ROUTE_NOT_FOUND", "The game server lacks this call; upgrade it.")
        return self._by_path[path]

    def relayed_call(self, context: Context, authorization: str, client: str) -> Call:
        """A call on the relay of a gateway that has shown the secret."""
        return Call(context, {"authorization": authorization}, self._players, client)

    def _call(self, context: Context) -> Call:
        metadata: dict[str, Any] = dict(context.invocation_metadata() or ())
        secret = metadata.get("x-kamchatka-gateway", "").encode()
        trusted = secret and hmac.compare_digest(secret, self._gateway_secret)
        address = metadata.get("x-kamchatka-client", "") if trusted else ""
        return Call(context, metadata, self._players, address)


class Rpc:
    def __init__(
        self,
        method: MethodDescriptor,
        behaviour: Callable[[Any, Call], Any],
        checks: list[Check],
        make_call: Callable[[Context], Call],
        limits: Limits,
        way_out: Gate,
        shut_out: ShutOut,
    ) -> None:
        self.gives_stream = method.server_streaming
        self._method = method
        self._behaviour = behaviour
        self._checks = checks
        self._shut_out = shut_out
        self._make_call = make_call
        self._limits = limits
        self._way_in, self._way_out = Gate(_GATHER_SECONDS), way_out
        self._under_way = 0
        self._request_class = message_factory.GetMessageClass(method.input_type)
        fields = method.input_type.fields_by_name
        self._has_request_id = "request_id" in fields
        # Play needs a seat, so it goes on for a table whose address is guessing at ids.
        self._finds_games = limits.enforced and "game_id" in fields and method.name != "Play"
        self._answered = metrics.CALLS.labels(method.name, "OK")
        self._seconds = metrics.CALL_SECONDS.labels(method.name)

    def handler(self) -> "grpc.RpcMethodHandler[Any, Any]":
        # No deserializer is given: gRPC would answer a message that it cannot parse with UNKNOWN.
        if self._method.client_streaming and self._method.server_streaming:
            return grpc.stream_stream_rpc_method_handler(self._converse)
        if self._method.client_streaming:
            return grpc.stream_unary_rpc_method_handler(self._answer)
        if self._method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(self._stream)
        return grpc.unary_unary_rpc_method_handler(self._answer)

    async def answer(self, data: bytes | AsyncIterator[bytes], call: Call) -> bytes:
        """Any failure is raised as the `Refusal` that the caller is to get."""
        start = time.perf_counter()
        try:
            if isinstance(data, bytes):
                request = self._parse(data, call)
                await self._admit(call)
                response = _serialized(await self._behaviour(request, call))
            else:
                await self._admit(call)
                async with self._shut_out.guarding(call):
                    parts = (self._parse(part, call) async for part in data)
                    response = _serialized(await self._behaviour(parts, call))
        except Exception as error:
            raise self._refusal(error, call) from None
        self._seconds.observe(time.perf_counter() - start)
        self._answered.inc()
        return response

    async def stream(
        self, data: bytes, call: Call, write: Callable[[bytes], Awaitable[bool]]
    ) -> None:
        """Fails as `answer` does. `write` says whether the reader is still there."""
        try:
            request = self._parse(data, call)
            async with (
                self._open_stream(call),
                aclosing(self._behaviour(request, call)) as responses,
            ):
                async for response in responses:
                    if not await write(_serialized(response)):
                        return
        except Exception as error:
            raise self._refusal(error, call) from None
        self._answered.inc()

    async def _answer(self, data: bytes | AsyncIterator[bytes], context: Context) -> bytes:
        self._under_way += 1
        try:
            if self._under_way > _BUSY_CALLS:
                await self._way_in.wait()
            response = await self.answer(data, self._make_call(context))
            await self._way_out.wait()
        except Refusal as refusal:
            await abort(context, refusal)
        finally:
            self._under_way -= 1
        return response

    async def _stream(self, data: bytes, context: Context) -> None:
        try:
            await self.stream(data, self._make_call(context), partial(self._write, context))
        except Refusal as refusal:
            await abort(context, refusal)

    async def _converse(self, _requests: object, context: Context) -> None:
        """Each request of a two-way stream is answered as a unary call's would be."""
        call = self._make_call(context)
        try:
            async with self._open_stream(call):
                while isinstance(data := await context.read(), bytes):
                    response = await self._behaviour(self._parse(data, call), call)
                    if not await self._write(context, _serialized(response)):
                        return
                    self._answered.inc()
        except Exception as error:
            await abort(context, self._refusal(error, call))

    async def _write(self, context: Context, data: bytes) -> bool:
        await self._way_out.wait()
        return await written(context, data)

    async def _admit(self, call: Call) -> None:
        for check in self._checks:
            await check(call)

    @asynccontextmanager
    async def _open_stream(self, call: Call) -> AsyncIterator[None]:
        await self._admit(call)
        viewer = await call.viewer()
        quota = ("streams_per_player", viewer.id) if viewer else None
        with (
            self._limits.hold(*quota or ("streams_per_address", call.address)),
            metrics.STREAMS.labels(self._method.name).track_inprogress(),
        ):
            async with self._shut_out.guarding(call):
                yield

    def _parse(self, data: bytes, call: Call) -> Message:
        limit = SIZES["request_bytes"]
        if len(data) > limit:
            detail = f"The request has {len(data)} bytes; it may have {limit}."
            raise Refusal("TOO_LARGE", detail, field="request", limit=limit)
        request: Any = wire.parse_request(data, self._request_class)
        if self._has_request_id:
            check_length("request_id", request.request_id, "request_id_characters")
        if self._finds_games:
            self._limits.check_rate("unknown_games", call.address)
        return request  # type: ignore[no-any-return]

    def _refusal(self, error: Exception, call: Call) -> Refusal:
        return counted_refusal(self._method.name, error, call.address, self._limits)


async def abort(context: Context, refusal: Refusal) -> NoReturn:
    status = status_of(refusal)
    await context.abort(status.code, status.details, status.trailing_metadata)


def _serialized(response: Message | bytes) -> bytes:
    return response if isinstance(response, bytes) else response.SerializeToString()


async def written(context: Context, data: bytes) -> bool:
    """False if the reader has gone."""
    try:
        await context.write(data)
    except (grpc.aio.InternalError, grpc.aio.UsageError):
        return False
    return True
