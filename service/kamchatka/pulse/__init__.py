"""The sign of life that a server or a gateway gives to the `serve` that started it."""

import asyncio
import os
from contextlib import suppress

# Holds the number of a pipe's writing end, which does not block.
PIPE_VARIABLE = "KAMCHATKA_PULSE_FD"
_EVERY_SECONDS = 1


def start_pulse() -> None:
    """The running event loop writes it, so it goes on under any load and stops with the loop."""
    if number := os.environ.pop(PIPE_VARIABLE, ""):
        os.set_inheritable(int(number), False)
        _beat(int(number))


def _beat(pipe: int) -> None:
    with suppress(OSError):
        os.write(pipe, b".")
    asyncio.get_running_loop().call_later(_EVERY_SECONDS, _beat, pipe)
