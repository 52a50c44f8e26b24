"""A process that cannot outlive the one that started it."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

# Its input closes when the parent dies, however that happens. Redis cannot be taught to watch a
# pipe itself, and Linux's parent-death signal exists nowhere else and misses grandchildren.
_LIFELINE = """
read _
kill -TERM -$1; kill -CONT -$1
n=0
while [ $n -lt 50 ]; do kill -0 -$1 || exit; sleep 0.1; n=$((n + 1)); done
kill -KILL -$1
"""


class Child:
    """Runs in a process group of its own: Ctrl-C reaches only the parent, which picks the order."""

    def __init__(
        self,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        output: IO[Any] | None = None,
        inherit: Sequence[int] = (),
    ) -> None:
        self._process = subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=inherit,
            start_new_session=True,
        )
        self.pid = self._process.pid
        self._lifeline = subprocess.Popen(
            ["/bin/sh", "-c", _LIFELINE, "lifeline", str(self.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @property
    def exit_status(self) -> int | None:
        """None while it runs; negative if a signal ended it."""
        return self._process.poll()

    def signal_group(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, number)

    def stop(self, patience: float = 15) -> None:
        """Ask it to end, then end whatever is left of its group."""
        if self._lifeline.returncode is not None:
            return
        self._process.terminate()
        self._process.send_signal(signal.SIGCONT)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self.signal_group(signal.SIGKILL)
        self._process.wait()
        self._lifeline.kill()
        self._lifeline.communicate()
