"""Calls to the server, by themselves or on the relay."""

import asyncio
import re
from typing import Any, TypeAlias

import grpc
from google.protobuf.message import Message
from grpc_health.v1 import health_pb2, health_pb2_grpc

from kamchatka.gateway import problem
from kamchatka.gateway.messages.contract import ROUTES, Route
from kamchatka.gateway.settings import Settings
from kamchatka.gateway.transport import tokens
from kamchatka.gateway.transport.asgi import Scope, accepts_gzip, client_address
from kamchatka.gateway.upstream.relay import Relay, RelayedCall

CALL_SECONDS = 15
# For calls that may wait in a queue, and then fold a game of tens of thousands of moves.
LONG_CALL_SECONDS = 120
HEALTH_SECONDS = 2

Metadata = tuple[tuple[str, str], ...]
Download: TypeAlias = "grpc.aio.UnaryStreamCall[Any, bytes] | RelayedCall"
Upload: TypeAlias = "grpc.aio.StreamUnaryCall[Any, Any]"

_CHANNEL_OPTIONS = [
    # A restarted server is found again at once.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 200),
    # Pings find a silent link within 20 s. Without the third, the wait for an answer is a minute.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    # Windows stay small, so that a stalled watcher holds little memory here.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.max_receive_message_length", 64 * 1024 * 1024),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
]
_FITS_METADATA = re.compile(r"[ -~]{1,512}")


class Upstream:
    """Two channels: one for Flask's threads, and one for the event loop."""

    def __init__(self, settings: Settings) -> None:
        self._secret = settings.gateway_secret
        target = settings.server
        if settings.server_ca:
            trust = grpc.ssl_channel_credentials(settings.server_ca.read_bytes())
            self._blocking = grpc.secure_channel(target, trust, _CHANNEL_OPTIONS)
            self._asyncio = grpc.aio.secure_channel(target, trust, _CHANNEL_OPTIONS)
        else:
            self._blocking = grpc.insecure_channel(target, _CHANNEL_OPTIONS)
            self._asyncio = grpc.aio.insecure_channel(target, _CHANNEL_OPTIONS)
        self._health: Any = health_pb2_grpc.HealthStub(self._blocking)
        self.relay = Relay(self._asyncio, self._secret)
        self._methods = {route.rpc: self._method(route) for route in ROUTES}

    def _method(self, route: Route) -> Any:
        write, read = route.request_class.SerializeToString, route.response_class.FromString
        if route.is_unary:
            return self._blocking.unary_unary(route.grpc_path, write, read)
        if route.takes_file:
            return self._asyncio.stream_unary(route.grpc_path, write, read)
        return self._asyncio.unary_stream(route.grpc_path, write)

    def call(self, route: Route, request: Message, scope: Scope) -> Message:
        """Blocks until a unary RPC has answered."""
        try:
            reply: Message = self._methods[route.rpc](request, CALL_SECONDS, self._metadata(scope))
        except grpc.RpcError as error:
            raise problem.from_grpc(error) from None
        return reply

    async def ask(self, route: Route, request: Message, scope: Scope, seconds: float) -> bytes:
        """A unary RPC's reply, not yet parsed."""
        method: Any = self._asyncio.unary_unary(route.grpc_path)
        data, metadata = request.SerializeToString(), self._metadata(scope)
        try:
            return bytes(await method(data, timeout=seconds, metadata=metadata))
        except grpc.RpcError as error:
            raise problem.from_grpc(error) from None

    async def relayed(self, route: Route, request: Message, scope: Scope) -> bytes:
        """As `ask`, for a short reply."""
        if not self.relay.is_open:
            return await self.ask(route, request, scope, CALL_SECONDS)
        call = self._on_relay(route, request, scope)
        too_late = asyncio.get_running_loop().call_later(CALL_SECONDS, call.cancel)
        try:
            reply: bytes = await call.read()
        finally:
            too_late.cancel()
            call.forget()
        return reply

    def download(self, route: Route, request: Message, scope: Scope) -> Download:
        """Its messages are not yet parsed."""
        if route.gives_events and self.relay.is_open:
            return self._on_relay(route, request, scope)
        metadata = self._metadata(scope)
        if route.gives_file and accepts_gzip(scope):
            metadata += (("x-kamchatka-gzip", "1"),)
        call: Download = self._methods[route.rpc](request, metadata=metadata)
        return call

    def upload(self, route: Route, scope: Scope) -> Upload:
        call: Upload = self._methods[route.rpc](metadata=self._metadata(scope))
        return call

    def check_ready(self) -> None:
        try:
            health = self._health.Check(health_pb2.HealthCheckRequest(), timeout=HEALTH_SECONDS)
        except grpc.RpcError:
            raise problem.server_unavailable() from None
        # The other channel finds a restarted server by itself, and may be a moment behind.
        if self._asyncio.get_state(True) is grpc.ChannelConnectivity.TRANSIENT_FAILURE:
            raise problem.server_unavailable()
        if health.status != health.SERVING:
            detail = "The server's Redis is away or cannot write, or the server is stopping."
            raise problem.Problem(503, "STORE_UNAVAILABLE", detail)

    def public_url(self) -> str:
        """Empty if the server does not answer at once."""
        route = next(route for route in ROUTES if route.rpc.name == "GetServer")
        try:
            return str(self._methods[route.rpc](route.request_class(), HEALTH_SECONDS).public_url)
        except grpc.RpcError:
            return ""

    async def close(self) -> None:
        self._blocking.close()
        await self._asyncio.close(None)

    def _on_relay(self, route: Route, request: Message, scope: Scope) -> RelayedCall:
        data = request.SerializeToString()
        return self.relay.start(route.grpc_path, data, _authorization(scope), _client(scope))

    def _metadata(self, scope: Scope) -> Metadata:
        metadata: Metadata = ()
        if authorization := _authorization(scope):
            metadata += (("authorization", authorization),)
        if self._secret and (client := _client(scope)):
            metadata += (("x-kamchatka-gateway", self._secret), ("x-kamchatka-client", client))
        return metadata


def _authorization(scope: Scope) -> str:
    authorization = tokens.authorization(scope) or ""
    if authorization and not _FITS_METADATA.fullmatch(authorization):
        detail = "The Authorization header must be 'Bearer ' and a token from this server."
        raise problem.Problem(401, "TOKEN_INVALID", detail)
    return authorization


def _client(scope: Scope) -> str:
    address = client_address(scope)
    return address if _FITS_METADATA.fullmatch(address) else ""
