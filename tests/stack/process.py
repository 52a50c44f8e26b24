"""A real process that a test can start, pause, kill and start again on the same port."""

import itertools
import os
import signal
import socket
import sys
import time

from kamchatka.hosting.child import Child

KAMCHATKA = [sys.executable, "-m", "kamchatka.cli"]

# Below the ports that the system hands out, so that no outgoing connection takes the port of a
# part that is down. Each test process begins somewhere else.
_ports = itertools.count(os.getpid() % 200 * 100)


def free_port():
    while True:
        port = 10_000 + next(_ports) % 20_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_until(condition, what, seconds=120):
    """Returns the condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"waited {seconds} s for {what}"
        time.sleep(0.03)
    return value


def clean_environment(extra=None):
    """The developer's own KAMCHATKA_* variables must not reach a test."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("KAMCHATKA_")}
    return kept | (extra or {})


class Process:
    def __init__(self, command, log_path, env=None):
        self.command = [str(word) for word in command]
        self.env = clean_environment(env)
        self.log_path = log_path
        self._child = None

    def is_ready(self):
        raise NotImplementedError

    @property
    def pid(self):
        return self._child.pid

    @property
    def exit_status(self):
        return self._child.exit_status

    @property
    def running(self):
        return self._child is not None and self.exit_status is None

    @property
    def log(self):
        """All that it has printed, over all its runs."""
        return self.log_path.read_text(errors="replace")

    def start(self, wait=True):
        if not self.running:
            self.stop()
            self.log_path.parent.mkdir(parents=True, exist_ok=True)
            with self.log_path.open("a") as log:
                self._child = Child(self.command, self.env, log)
        if wait:
            wait_until(
                lambda: not self.running or self.is_ready(), f"{self.log_path.stem} to start"
            )
            assert self.running, f"{self.command} ended at its start:\n{self.log}"
        return self

    def stop(self):
        """SIGTERM."""
        if self._child:
            self._child.stop(patience=60)

    def kill(self):
        """SIGKILL, to its workers too."""
        if self.running:
            self._child.signal_group(signal.SIGKILL)
        self.stop()

    def restart(self):
        self.kill()
        return self.start()

    def pause(self):
        self._child.signal_group(signal.SIGSTOP)

    def resume(self):
        self._child.signal_group(signal.SIGCONT)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.stop()
