"""Garbage collection in short pauses, for a process that holds thousands of streams.

Python collects by the net count of new objects. A steady server frees as many as it makes, so its
young generation grows unchecked, and walking that took 50 to 300 ms.
"""

import asyncio
import gc
import sys

_YOUNG_SECONDS = 0.1
# A full pass still stops everything for a fifth of a second, so only growth brings one on.
_GROWTH_FOR_A_FULL_PASS = 2


async def collect_garbage() -> None:
    """Runs until cancelled. Start it once all that lives for ever has been loaded."""
    gc.freeze()
    # Python's own collections are left only for work that does not yield.
    gc.set_threshold(100_000, 10, 1000)
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(10):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > _GROWTH_FOR_A_FULL_PASS * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
