"""A queue with a bounded length and a bounded wait."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_RETRY_SECONDS = 2


class Busy(Exception):
    """Callers are told SERVER_BUSY. Nothing was done."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The server is busy with {name.replace('_', ' ')}; try again in {_RETRY_SECONDS} s."
        )
        self.metadata = {"name": name, "retry_seconds": str(_RETRY_SECONDS)}


class Line:
    """`places` counts those at work and those who wait. One caller may take half of them."""

    def __init__(self, name: str, *, at_once: int, places: int, wait_seconds: float = 0) -> None:
        self._name = name
        self._places = places
        self._wait_seconds = wait_seconds
        self._at_work = asyncio.Semaphore(at_once)
        self._taken = 0
        self._taken_by: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, who: str) -> AsyncIterator[None]:
        """First come, first served. Raises `Busy` if the line is full, or the wait too long."""
        if self._taken >= self._places or 2 * self._taken_by[who] >= self._places:
            raise Busy(self._name)
        self._taken += 1
        self._taken_by[who] += 1
        try:
            await self._wait()
            try:
                yield
            finally:
                self._at_work.release()
        finally:
            self._taken -= 1
            self._taken_by[who] -= 1
            if not self._taken_by[who]:
                del self._taken_by[who]

    async def _wait(self) -> None:
        try:
            async with asyncio.timeout(self._wait_seconds if self._at_work.locked() else None):
                await self._at_work.acquire()
        except TimeoutError:
            raise Busy(self._name) from None
