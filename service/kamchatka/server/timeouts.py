"""A timeout that does not blame the other side for this process's own delay."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TICK_SECONDS = 0.5


@asynccontextmanager
async def timeout_while_awake(seconds: float) -> AsyncIterator[None]:
    """As `asyncio.timeout`, but a stall of this process, however long, counts as one tick.

    After a stall the loop may run its timers before it reads an answer that came long ago.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle
    async with asyncio.timeout(None) as limit:

        def tick(left: float) -> None:
            nonlocal timer
            if left > 0:
                timer = loop.call_later(min(left, _TICK_SECONDS), tick, left - _TICK_SECONDS)
            else:
                limit.reschedule(loop.time())

        timer = loop.call_later(min(seconds, _TICK_SECONDS), tick, seconds - _TICK_SECONDS)
        try:
            yield
        finally:
            timer.cancel()
