"""Makes concurrent calls take each step together.

gRPC's code and ours push each other out of the processor's caches. Many moves and then many
writes cost a quarter less than the same work in turns.
"""

import asyncio


class Gate:
    """Opens so long after the first call has come. With 0, once all ready tasks have run."""

    def __init__(self, seconds: float = 0) -> None:
        self._seconds = seconds
        self._waiting: list[asyncio.Future[None]] = []

    def wait(self) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        if not self._waiting and self._seconds:
            loop.call_later(self._seconds, self._open)
        elif not self._waiting:
            # Twice, so that the watchers that a move has woken get here too.
            loop.call_soon(loop.call_soon, self._open)
        self._waiting.append(passed := loop.create_future())
        return passed

    def _open(self) -> None:
        waiting, self._waiting = self._waiting, []
        for passed in waiting:
            if not passed.cancelled():
                passed.set_result(None)
