"""The referee's end of one bot's process."""

import os
import pickle
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import TypeVar

from kamchatka.hosting.child import Child
from kamchatka.referee import BotFault
from kamchatka.rules import Command, View
from kamchatka.tournament import messages

T = TypeVar("T")

# How soon a wait notices that the tournament is stopping, or that the process has ended.
_LOOK_SECONDS = 0.1
# -P keeps a file in the current folder from standing in for one of Python's modules.
_RUNNER = [sys.executable, "-P", "-u", "-m", "kamchatka.tournament.runner"]


class Stopping(Exception):
    """The tournament is stopping. It is no fault of the bot's."""


class BotProcess:
    """A fault after which it cannot be asked again stops it, with all that it has started."""

    def __init__(self, log: Path | None, stopping: Event) -> None:
        self._stopping = stopping
        # The channel is not the standard output, so that the bot may print.
        self._channel, theirs = socket.socketpair()
        with theirs, (log or Path(os.devnull)).open("ab") as output:
            command = [*_RUNNER, str(theirs.fileno())]
            self._child = Child(command, _environment(), output, [theirs.fileno()])
        self.running = True

    def begin(self, game: messages.Begin, seconds: float) -> None:
        try:
            self._exchange(pickle.dumps(game), seconds)
        except BotFault:
            # Half of an import may be left in it.
            self.stop()
            raise

    def ask(self, view: View, seconds: float) -> Command:
        if command := self._exchange(messages.pack_view(view), seconds):
            return command
        raise BotFault("illegal", "gave no command")

    def stop(self) -> None:
        self.running = False
        self._child.stop(patience=0)
        self._channel.close()

    def _exchange(self, request: bytes, seconds: float) -> Command | None:
        try:
            return messages.read_answer(self._answer_to(request, seconds))
        except BotFault as fault:
            if fault.kind in ("hung", "crashed"):
                self.stop()
            raise

    def _answer_to(self, request: bytes, seconds: float) -> bytes:
        channel, deadline = self._channel, time.monotonic() + seconds
        answer = b""
        try:
            while request:
                request = request[self._in_time(channel.send, request, deadline) :]
            while not answer.endswith(b"\n"):
                more = self._in_time(channel.recv, messages.MOST_ANSWER_BYTES, deadline)
                if not more:
                    raise ConnectionError
                answer += more
                if len(answer) > messages.MOST_ANSWER_BYTES:
                    limit = f"{messages.MOST_ANSWER_BYTES:,} bytes"
                    raise BotFault("crashed", f"sent an answer of over {limit}")
        except TimeoutError:
            raise BotFault("hung", f"gave no answer in {seconds:g} s") from None
        except ConnectionError:
            raise BotFault("crashed", self._how_it_ended()) from None
        return answer

    def _in_time(self, call: Callable[..., T], argument: object, deadline: float) -> T:
        """It tries once even if the time is up, since the delay may have been the referee's."""
        while not self._stopping.is_set():
            left = deadline - time.monotonic()
            self._channel.settimeout(min(max(left, 1e-6), _LOOK_SECONDS))
            with suppress(TimeoutError):
                return call(argument)
            # A process that the bot has forked may keep the channel open.
            if self._child.exit_status is not None:
                raise ConnectionError
            if left <= 0:
                raise TimeoutError
        raise Stopping

    def _how_it_ended(self) -> str:
        give_up = time.monotonic() + 2
        while (status := self._child.exit_status) is None:
            if time.monotonic() > give_up:
                return "closed its channel"
            time.sleep(0.005)
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"


def _environment() -> dict[str, str]:
    """Every flag is also a variable, the seed among them."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("KAMCHATKA_")}
    # A bot has one core, and the order of its sets must not change a seeded game.
    return {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"} | kept
