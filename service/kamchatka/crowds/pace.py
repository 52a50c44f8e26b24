"""Long work on the event loop, in slices that leave room for moves."""

import asyncio
from time import thread_time

# Timers count whole milliseconds.
_SHORTEST_REST_SECONDS = 0.001
_LONGEST_REST_SECONDS = 0.01


class Pace:
    """Await `step` before each slice of a millisecond or two.

    Yielding is not enough: with 200 tasks at work, a move would wait for 200 slices at each of its
    own steps. Here they go one at a time, and between two slices the loop rests for as long as it
    has just worked. A task that is alone does not rest.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._cpu_seconds = thread_time()

    async def step(self) -> None:
        self._waiting += 1
        try:
            async with self._turn:
                before, self._cpu_seconds = self._cpu_seconds, thread_time()
                await asyncio.sleep(0)
                if self._waiting > 1:
                    worked = max(self._cpu_seconds - before, _SHORTEST_REST_SECONDS)
                    await asyncio.sleep(min(worked, _LONGEST_REST_SECONDS))
        finally:
            self._waiting -= 1
