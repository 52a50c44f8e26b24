"""gRPC's two flavours behind one interface, so that all the rest is written once.

Everything above this module is a coroutine. On a `BlockingChannel` none of them ever suspends, so
the blocking client can run each to its end without an event loop or a thread.
"""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import grpc

Metadata = tuple[tuple[str, str], ...]

_OPTIONS = (
    ("grpc.max_receive_message_length", 16 << 20),
    # The default grows to two minutes, which is longer than a turn may be.
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
    # Pings find a silent link within 20 s. Without the third, the wait for an answer is a minute.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    # A new channel must mean a new connection: it is how the client gets past a dead one.
    ("grpc.use_local_subchannel_pool", 1),
)


@dataclass(frozen=True)
class Target:
    address: str
    credentials: grpc.ChannelCredentials | None

    @property
    def options(self) -> tuple[tuple[str, int], ...]:
        local = self.address.startswith(("localhost:", "127.", "[::1]:"))
        return (*_OPTIONS, ("grpc.enable_http_proxy", int(not local)))


class Channel(Protocol):
    """Its calls raise `grpc.RpcError`, and a stream that stays silent raises `TimeoutError`."""

    def __init__(self, target: Target) -> None: ...

    async def call(
        self, path: str, request: bytes, metadata: Metadata, seconds: float
    ) -> bytes: ...

    async def upload(
        self, path: str, requests: Sequence[bytes], metadata: Metadata, seconds: float
    ) -> bytes: ...

    def stream(
        self, path: str, request: bytes, metadata: Metadata, silence: float
    ) -> AsyncGenerator[bytes, None]: ...

    async def close(self) -> None: ...

    @staticmethod
    async def sleep(seconds: float) -> None: ...


class AsyncChannel:
    # The stubs have no type for calls that take and give bytes.
    _grpc: Any

    def __init__(self, target: Target) -> None:
        if target.credentials:
            self._grpc = grpc.aio.secure_channel(target.address, target.credentials, target.options)
        else:
            self._grpc = grpc.aio.insecure_channel(target.address, target.options)

    async def call(self, path: str, request: bytes, metadata: Metadata, seconds: float) -> bytes:
        call = self._grpc.unary_unary(path)
        return bytes(await call(request, metadata=metadata, timeout=seconds))

    async def upload(
        self, path: str, requests: Sequence[bytes], metadata: Metadata, seconds: float
    ) -> bytes:
        upload = self._grpc.stream_unary(path)
        return bytes(await upload(iter(requests), metadata=metadata, timeout=seconds))

    async def stream(
        self, path: str, request: bytes, metadata: Metadata, silence: float
    ) -> AsyncGenerator[bytes, None]:
        call = self._grpc.unary_stream(path)(request, metadata=metadata)
        try:
            while True:
                async with asyncio.timeout(silence):
                    response = await call.read()
                if not isinstance(response, bytes):
                    return
                yield response
        except asyncio.CancelledError:
            # This is also how gRPC tells a reader that the channel has been closed.
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
        finally:
            call.cancel()

    async def close(self) -> None:
        await self._grpc.close(None)

    @staticmethod
    async def sleep(seconds: float) -> None:
        await asyncio.sleep(seconds)


class BlockingChannel:
    _grpc: Any

    def __init__(self, target: Target) -> None:
        if target.credentials:
            self._grpc = grpc.secure_channel(target.address, target.credentials, target.options)
        else:
            self._grpc = grpc.insecure_channel(target.address, target.options)

    async def call(self, path: str, request: bytes, metadata: Metadata, seconds: float) -> bytes:
        return bytes(self._grpc.unary_unary(path)(request, metadata=metadata, timeout=seconds))

    async def upload(
        self, path: str, requests: Sequence[bytes], metadata: Metadata, seconds: float
    ) -> bytes:
        upload = self._grpc.stream_unary(path)
        return bytes(upload(iter(requests), metadata=metadata, timeout=seconds))

    async def stream(
        self, path: str, request: bytes, metadata: Metadata, silence: float
    ) -> AsyncGenerator[bytes, None]:
        call = self._grpc.unary_stream(path)(request, metadata=metadata)
        try:
            while True:
                watchdog = threading.Timer(silence, call.cancel)
                watchdog.daemon = True
                watchdog.start()
                try:
                    response = next(call, None)
                except grpc.RpcError as error:
                    if error.code() is grpc.StatusCode.CANCELLED:
                        raise TimeoutError from None
                    raise
                finally:
                    watchdog.cancel()
                if response is None:
                    return
                yield response
        finally:
            call.cancel()

    async def close(self) -> None:
        self._grpc.close()

    @staticmethod
    async def sleep(seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251
