"""Receiving files, of which the server holds a bounded number of bytes at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from kamchatka.crowds import Busy
from kamchatka.rules import Refusal
from kamchatka.server.limits import SIZES, Limits
from kamchatka.server.rpc.calls import Call
from kamchatka.v1.board_pb2 import ImportBoardRequest
from kamchatka.v1.game_service_pb2 import ImportGameRequest

Part = TypeVar("Part", ImportGameRequest, ImportBoardRequest)

_MOST_HELD_BYTES = SIZES["file_bytes"] * 3 // 2
_SILENT_SECONDS = 40
_LONGEST_SECONDS = 600


@dataclass(slots=True)
class Upload(Generic[Part]):
    player_id: str
    # The message that says what the file is for, without its chunk.
    first: Part | None = None
    data: bytes = b""


class Uploads:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._held_bytes = 0

    @asynccontextmanager
    async def received(
        self, requests: AsyncIterator[Part], call: Call, rate_name: str, size_name: str
    ) -> AsyncIterator[Upload[Part]]:
        """A player's file, which counts as held until the block ends."""
        most = SIZES[size_name]
        try:
            upload = Upload[Part]((await call.player()).id)
            self._limits.spend(rate_name, upload.player_id)
        except Refusal:
            await _discard(requests, most)
            raise
        chunks, size = [], 0
        try:
            async for part in _while_they_come(requests):
                chunks.append(chunk := part.chunk)
                part.ClearField("chunk")
                upload.first = upload.first or part
                size += len(chunk)
                self._held_bytes += len(chunk)
                if size > most:
                    detail = f"The file is too large: it may have {most >> 20} MiB."
                    raise Refusal("TOO_LARGE", detail, field="file", limit=most)
                if self._held_bytes > _MOST_HELD_BYTES:
                    break
            else:
                upload.data = b"".join(chunks)
                chunks.clear()
                yield upload
                return
        finally:
            chunks.clear()
            upload.data = b""
            self._held_bytes -= size
        await _discard(requests, most)
        raise Busy("imports")


async def _discard(requests: AsyncIterator[Part], most_bytes: int) -> None:
    """A grpc.aio client that is refused in mid-write loses the status, and reports INTERNAL."""
    size = 0
    async for part in _while_they_come(requests):
        if (size := size + len(part.chunk)) > most_bytes:
            return


async def _while_they_come(requests: AsyncIterator[Part]) -> AsyncIterator[Part]:
    loop = asyncio.get_running_loop()
    end = loop.time() + _LONGEST_SECONDS
    while True:
        try:
            async with asyncio.timeout_at(min(loop.time() + _SILENT_SECONDS, end)):
                part = await anext(requests, None)
        except TimeoutError:
            detail = "The file stopped coming before its end, or came too slowly."
            raise Refusal("MALFORMED_REQUEST", detail, field="file") from None
        if part is None:
            return
        yield part
