"""Garbage collection in short pauses, for a process that holds thousands of streams.

Python collects by the net count of new objects. A steady server frees as many as it makes, so its
young generation grows unchecked, and walking that took 50 to 300 ms.
"""

import asyncio
import gc
import sys
import time

_YOUNG_SECONDS = 0.1
# A full pass can stop everything for half a second, so only growth brings one on. Nearly all growth
# is new streams and games, which it would not free, so a busy process puts it off for a while.
_GROWTH, _URGENT_GROWTH = 2, 8
_LONGEST_PUT_OFF_SECONDS = 3600
_BUSY_SHARE_OF_A_CORE = 0.1


def is_full_pass_due(growth: float, share_of_a_core: float, seconds_since_last: float) -> bool:
    may_wait = (
        share_of_a_core > _BUSY_SHARE_OF_A_CORE and seconds_since_last < _LONGEST_PUT_OFF_SECONDS
    )
    return growth > (_URGENT_GROWTH if may_wait else _GROWTH)


async def collect_garbage() -> None:
    """Runs until cancelled. Start it once all that lives for ever has been loaded."""
    gc.freeze()
    # Python's own collections are left only for work that does not yield.
    gc.set_threshold(100_000, 10, 1000)
    blocks, last_pass = sys.getallocatedblocks(), time.monotonic()
    while True:
        cpu_seconds = time.process_time()
        for _ in range(10):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        share = (time.process_time() - cpu_seconds) / (10 * _YOUNG_SECONDS)
        if is_full_pass_due(sys.getallocatedblocks() / blocks, share, time.monotonic() - last_pass):
            gc.collect()
            blocks, last_pass = sys.getallocatedblocks(), time.monotonic()
