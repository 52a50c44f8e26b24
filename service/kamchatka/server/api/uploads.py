"""Receiving files, of which the server holds a bounded number of bytes at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kamchatka.crowds import Busy
from kamchatka.gamefile import MAX_FILE_BYTES
from kamchatka.rules import Refusal
from kamchatka.v1.game_service_pb2 import ImportGameRequest

_MOST_HELD_BYTES = MAX_FILE_BYTES * 3 // 2
_SILENT_SECONDS = 40
_LONGEST_SECONDS = 600


class Uploads:
    def __init__(self) -> None:
        self._held_bytes = 0

    @asynccontextmanager
    async def received(
        self, requests: AsyncIterator[ImportGameRequest]
    ) -> AsyncIterator[tuple[str, bytes]]:
        """The request id and the file, which counts as held until the block ends."""
        request_id, chunks, size = None, [], 0
        try:
            async for part in _while_they_come(requests):
                if request_id is None:
                    request_id = part.request_id
                chunks.append(chunk := part.chunk)
                size += len(chunk)
                self._held_bytes += len(chunk)
                if size > MAX_FILE_BYTES:
                    detail = f"The file has more than {MAX_FILE_BYTES} bytes, which no game has."
                    raise Refusal("TOO_LARGE", detail, field="file", limit=MAX_FILE_BYTES)
                if self._held_bytes > _MOST_HELD_BYTES:
                    raise Busy("imports")
            chunks = [b"".join(chunks)]
            yield request_id or "", chunks[0]
        finally:
            chunks.clear()
            self._held_bytes -= size


async def discard(requests: AsyncIterator[ImportGameRequest]) -> None:
    """A grpc.aio client that is refused in mid-write loses the status, and reports INTERNAL."""
    size = 0
    async for part in _while_they_come(requests):
        if (size := size + len(part.chunk)) > MAX_FILE_BYTES:
            return


async def _while_they_come(
    requests: AsyncIterator[ImportGameRequest],
) -> AsyncIterator[ImportGameRequest]:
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
