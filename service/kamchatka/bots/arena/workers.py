"""Spreading games over the cores."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

# Its process pool refuses more.
_MOST_ON_WINDOWS = 61
# Enough tasks that the other workers stay busy through a long one.
_AHEAD_EACH = 64


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """The results in the order of the tasks, whatever the number of jobs."""
    jobs = min(jobs, len(tasks), _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs <= 1:
        yield from map(work, tasks)
        return
    # Every core has its worker already, so threads in numpy would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _follow_parent)
    try:
        # One by one, since a batch with a task that fails loses the results before it.
        begun: deque[Future[Result]] = deque()
        for task in tasks:
            begun.append(pool.submit(work, task))
            if len(begun) > _AHEAD_EACH * jobs:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_parent, daemon=True).start()
