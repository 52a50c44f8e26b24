"""Telling a frozen part from a busy one."""

import os
import time
from contextlib import suppress

import psutil

FROZEN_SECONDS = 15
# For a part that is silent but uses the processor: it is starting, overloaded, or in a loop.
SPINNING_SECONDS = 120
# In FROZEN_SECONDS. The background threads of a deadlocked process use less.
_WORKING_CPU_SECONDS = 0.3
# After a longer gap between two looks, the whole machine has slept or stalled.
_LONGEST_GAP_SECONDS = 1


class Watchdog:
    """Watches one process by its pulse, or without one by whether it has been stopped."""

    def __init__(self, pid: int, pulse: int | None) -> None:
        self._pid = pid
        self._pulse = pulse
        self._looked = time.monotonic()
        self._silent_seconds = self._idle_seconds = self._cpu_seconds = 0.0

    def finds_it_frozen(self) -> bool:
        """Call it several times a second."""
        now = time.monotonic()
        gap, self._looked = min(now - self._looked, _LONGEST_GAP_SECONDS), now
        try:
            process = psutil.Process(self._pid)
            alive, cpu_seconds = self._shows_life(process), sum(process.cpu_times()[:2])
        except psutil.Error:
            return False
        self._silent_seconds = 0 if alive else self._silent_seconds + gap
        self._idle_seconds += gap
        if alive or cpu_seconds - self._cpu_seconds > _WORKING_CPU_SECONDS:
            self._idle_seconds, self._cpu_seconds = 0, cpu_seconds
        return self._idle_seconds > FROZEN_SECONDS or self._silent_seconds > SPINNING_SECONDS

    def close(self) -> None:
        if self._pulse is not None:
            os.close(self._pulse)
            self._pulse = None

    def _shows_life(self, process: psutil.Process) -> bool:
        if self._pulse is None:
            return process.status() != psutil.STATUS_STOPPED
        with suppress(BlockingIOError):
            return bool(os.read(self._pulse, 4096))
        return False
