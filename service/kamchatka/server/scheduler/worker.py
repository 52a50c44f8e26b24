"""A child process that runs functions, so that the event loop need not.

Unlike one of ProcessPoolExecutor, it can be killed alone, and it ends when the server does,
however that ends: it reads its calls from a pipe until the pipe is closed.
"""

import asyncio
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from kamchatka.rules import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_LENGTH = struct.Struct("!I")
# -P keeps the folder that the server was started in off the worker's import path.
_COMMAND = ("-P", "-c", f"from {__name__} import serve; serve()")
# A process that has handled this much is replaced, to give its memory back.
_LARGE_BYTES = 2 << 20


class WorkerDied(Exception):
    pass


class Worker:
    """The process is started when it is first needed, and again if it has gone."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = pickle.dumps((function, args, kwargs))
        async with self._lock:
            try:
                answer = await self._exchange(call)
            except (asyncio.IncompleteReadError, ConnectionError, RuntimeError) as error:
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

    async def _exchange(self, call: bytes) -> bytes:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                *_COMMAND,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls and answers
        calls.write(_LENGTH.pack(len(call)) + call)
        return await answers.readexactly(*_LENGTH.unpack(await answers.readexactly(_LENGTH.size)))


def serve() -> None:
    # Whatever the functions print must not get into the answers.
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # People's moves go first.
    os.nice(3)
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
