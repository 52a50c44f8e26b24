"""A child process that runs functions, so that the event loop need not.

Unlike one of ProcessPoolExecutor, it can be killed alone, and it ends when the server does,
however that ends: it reads its calls from a pipe until the pipe is closed.
"""

import asyncio
import logging
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

import psutil

from kamchatka.rules import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_LENGTH = struct.Struct("!I")
# -P keeps the folder that the server was started in off the worker's import path.
_COMMAND = ("-P", "-c", f"from {__name__} import serve; serve()")
# A process that has handled this much is replaced, to give its memory back.
_LARGE_BYTES = 2 << 20
# A process that has a call and uses no CPU time for this long is frozen, and not busy.
FROZEN_SECONDS = 15
# People's moves go first.
NICENESS = 3

_log = logging.getLogger(__name__)


class WorkerDied(Exception):
    pass


class Worker:
    """The process is started when it is first needed, and again if it has gone or frozen."""

    def __init__(self, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = pickle.dumps((function, args, kwargs))
        async with self._lock:
            try:
                answer = await self._ask(call)
            except (
                asyncio.IncompleteReadError,
                ConnectionError,
                RuntimeError,
                TimeoutError,
            ) as error:
                await self.stop()
                raise WorkerDied from error
            except asyncio.CancelledError:
                await self.stop()
                raise
            if len(call) + len(answer) > _LARGE_BYTES:
                await self.stop()
        result: T | Exception = pickle.loads(answer)
        if isinstance(result, Exception):
            raise result
        return result

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _ask(self, call: bytes) -> bytes:
        try:
            return await self._exchange(call)
        except TimeoutError:
            _log.warning("A worker process stopped answering, and is replaced")
            await self.stop()
            return await self._exchange(call)

    async def _exchange(self, call: bytes) -> bytes:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                *_COMMAND,
                str(self._niceness),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls and answers
        calls.write(_LENGTH.pack(len(call)))
        calls.write(call)
        async with asyncio.timeout(None) as limit:
            watch = asyncio.create_task(_expire_when_frozen(limit, self._process.pid))
            try:
                (length,) = _LENGTH.unpack(await answers.readexactly(_LENGTH.size))
                return await answers.readexactly(length)
            finally:
                watch.cancel()


async def _expire_when_frozen(limit: asyncio.Timeout, pid: int) -> None:
    """Counts its own looks and not the clock, so that a machine's sleep counts as one second."""
    idle_looks, last = 0, None
    while idle_looks < FROZEN_SECONDS:
        await asyncio.sleep(1)
        try:
            used = psutil.Process(pid).cpu_times()[:2]
        except psutil.Error:
            return
        idle_looks, last = idle_looks + 1 if used == last else 0, used
    limit.reschedule(0)


def serve() -> None:
    # Whatever the functions print must not get into the answers.
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(int(sys.argv[1]))
    while len(header := calls.read(_LENGTH.size)) == _LENGTH.size:
        try:
            function, args, kwargs = pickle.loads(calls.read(*_LENGTH.unpack(header)))
            answer = pickle.dumps(function(*args, **kwargs))
        except Refusal as refusal:
            answer = pickle.dumps(refusal)
        except Exception:
            answer = pickle.dumps(RuntimeError(traceback.format_exc()))
        try:
            answers.write(_LENGTH.pack(len(answer)) + answer)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)
