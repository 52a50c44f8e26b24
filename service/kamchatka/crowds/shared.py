"""Work that is done once, however many ask for it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from kamchatka.crowds.line import Line

T = TypeVar("T")

# What an entry costs beside its value, so that small values are bounded too.
_ENTRY_BYTES = 512


class Shared(Generic[T]):
    """Keeps the most recently used results, up to `kept_bytes`. Failures are not kept."""

    def __init__(self, line: Line, *, kept_bytes: int, size: Callable[[T], int]) -> None:
        self._line = line
        self._room = kept_bytes
        self._size = size
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._under_way: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, who: str, work: Callable[[], Awaitable[T]]) -> T:
        """The key must name all that the result depends on, such as the seat that may see it.

        Only the first caller takes a place in the line. The work goes on if callers leave, so
        that one who timed out finds it done.
        """
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key][0]
        if (task := self._under_way.get(key)) is None:
            task = self._under_way[key] = asyncio.create_task(self._do(key, who, work))
            # Or asyncio would log a failure that nobody stayed for.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([task])
        return task.result()

    async def _do(self, key: Hashable, who: str, work: Callable[[], Awaitable[T]]) -> T:
        try:
            async with self._line.turn(who):
                result = await work()
        finally:
            del self._under_way[key]
        size = self._size(result) + _ENTRY_BYTES
        self._room -= size
        while self._room < 0 and self._kept:
            _, (_, freed) = self._kept.popitem(last=False)
            self._room += freed
        self._kept[key] = result, size
        return result
