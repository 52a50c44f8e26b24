"""Sending large answers to clients that may read slowly, or not at all."""

import asyncio

from kamchatka.gateway import asgi

_PART_BYTES = 64 * 1024
MOST_UNSENT_BYTES = 64 * 1024 * 1024


class SlowReaders:
    """Drops a client that has stopped reading, and the oldest when their answers take too much."""

    def __init__(self) -> None:
        self._unsent: dict[asyncio.Timeout, bytes] = {}

    async def send(self, send: asgi.Send, body: bytes) -> None:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(None) as limit:
                self._unsent[limit] = body
                try:
                    if len(body) > _PART_BYTES:
                        self._make_room()
                    for start in range(0, len(body), _PART_BYTES):
                        if limit not in self._unsent:
                            raise asgi.ClientLeft
                        limit.reschedule(loop.time() + asgi.SILENT_CLIENT_SECONDS)
                        await asgi.send_part(send, body[start : start + _PART_BYTES])
                finally:
                    self._unsent.pop(limit, None)
        except TimeoutError:
            raise asgi.ClientLeft from None

    def _make_room(self) -> None:
        while self._unsent_bytes() > MOST_UNSENT_BYTES:
            oldest = next(iter(self._unsent))
            del self._unsent[oldest]
            if not oldest.expired():
                oldest.reschedule(0)

    def _unsent_bytes(self) -> int:
        """An answer that several clients share is in memory once."""
        return sum({id(body): len(body) for body in self._unsent.values()}.values())
