"""Interrupts the main thread when its time is up."""

import _thread
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Timer
from types import FrameType


class OutOfTime(BaseException):
    """No Exception, so that a bot's own `except Exception` lets it through."""


def time_limit(seconds: float) -> AbstractContextManager[None]:
    return _by_alarm(seconds) if hasattr(signal, "setitimer") else _by_thread(seconds)


@contextmanager
def _by_alarm(seconds: float) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, _time_is_up)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _by_thread(seconds: float) -> Iterator[None]:
    """For Windows, which has no alarm and never sends SIGTERM. A blocking call ends first."""
    handler = signal.signal(signal.SIGTERM, _time_is_up)
    timer = Timer(seconds, _thread.interrupt_main, [signal.SIGTERM])
    try:
        timer.start()
        yield
    finally:
        try:
            timer.cancel()
            timer.join()
        finally:
            signal.signal(signal.SIGTERM, handler)


def _time_is_up(_signal: int, frame: FrameType | None) -> None:
    raise OutOfTime(f" at {frame.f_code.co_filename}:{frame.f_lineno}" if frame else "")
