"""Starting the parts of the product, starting again those that die or freeze, and stopping them."""

import os
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from kamchatka.hosting.child import Child
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.watchdog import Watchdog
from kamchatka.pulse import PIPE_VARIABLE

START_SECONDS = 300
LONGEST_BACKOFF_SECONDS = 10
STEADY_SECONDS = 30
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def exit_on_stop_signals() -> None:
    """They raise SystemExit, so that a `Supervisor` gets to stop its parts."""
    for number in STOP_SIGNALS:
        # Under nohup a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _exit)


def _exit(_number: int, _frame: object) -> None:
    # A second Ctrl-C must not interrupt the stopping of the parts.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise SystemExit(0)


@dataclass
class Part:
    name: str
    command: Sequence[str]
    is_ready: Callable[[], bool]
    env: Mapping[str, str] | None = None
    # Where it writes. Without one it shares the terminal, and explains its own failures.
    log: Path | None = None
    # Whether it calls `start_pulse`.
    has_pulse: bool = False
    # Called before each start.
    prepare: Callable[[], None] = lambda: None


@dataclass
class _Run:
    part: Part
    child: Child
    watchdog: Watchdog
    frozen: bool = False
    started: float = field(default_factory=time.monotonic)
    backoff: float = 0
    restart_at: float | None = None


class Supervisor:
    """Leaving the `with` block stops the parts, last first."""

    def __init__(self, lock: int) -> None:
        self._lock = lock
        self._runs: list[_Run] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for run in reversed(self._runs):
            run.child.stop()
            run.watchdog.close()

    def start(self, *parts: Part) -> None:
        """Start these side by side, and wait until all are ready."""
        for part in parts:
            self._runs.append(_Run(part, *self._spawn(part)))
        give_up = time.monotonic() + START_SECONDS
        for part in parts:
            while not part.is_ready():
                self._fail_if_any_ended()
                if time.monotonic() > give_up:
                    raise Failure(f"{part.name} was not ready after {START_SECONDS} s.")
                time.sleep(0.02)

    def keep_running(self) -> None:
        while True:
            time.sleep(0.2)
            for run in self._runs:
                if run.child.exit_status is not None:
                    self._revive(run)
                elif run.watchdog.finds_it_frozen():
                    run.frozen = True
                    run.child.signal_group(signal.SIGKILL)

    def _revive(self, run: _Run) -> None:
        now = time.monotonic()
        if run.restart_at is None:
            run.child.stop()
            run.watchdog.close()
            if now - run.started > STEADY_SECONDS:
                run.backoff = 0
            run.restart_at = now + run.backoff
            run.backoff = min(2 * run.backoff or 0.25, LONGEST_BACKOFF_SECONDS)
            print(f"kamchatka: {_obituary(run)} Starting it again.", file=sys.stderr)
        if now >= run.restart_at:
            run.child, run.watchdog = self._spawn(run.part)
            run.started, run.restart_at, run.frozen = now, None, False

    def _spawn(self, part: Part) -> tuple[Child, Watchdog]:
        part.prepare()
        env, inherit, pulse = part.env, [self._lock], None
        with ExitStack() as handed_over:
            log = handed_over.enter_context(part.log.open("a")) if part.log else None
            if part.has_pulse:
                pulse, its_end = os.pipe()
                handed_over.callback(os.close, its_end)
                os.set_blocking(pulse, False)
                os.set_blocking(its_end, False)
                env = {**(os.environ if env is None else env), PIPE_VARIABLE: str(its_end)}
                inherit.append(its_end)
            child = Child(part.command, env, log, inherit)
        return child, Watchdog(child.pid, pulse)

    def _fail_if_any_ended(self) -> None:
        for run in self._runs:
            if run.child.exit_status == 1 and run.part.log is None:
                raise SystemExit(1)
            if run.child.exit_status is not None:
                raise Failure(_obituary(run))


def _obituary(run: _Run) -> str:
    if run.frozen:
        return f"{run.part.name} stopped answering, and was killed."
    status = run.child.exit_status or 0
    if status < 0:
        return f"{run.part.name} was ended by signal {-status}."
    sentence = f"{run.part.name} stopped with status {status}."
    if run.part.log:
        last_line = run.part.log.read_text(errors="replace").strip().rpartition("\n")[2]
        sentence += f" The end of {run.part.log}: {last_line}"
    return sentence
