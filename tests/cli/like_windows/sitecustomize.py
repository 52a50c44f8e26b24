"""With this folder on PYTHONPATH, Python lacks what it lacks on Windows."""

# On Unix these need some of what is taken away, and on Windows they do without it.
import asyncio
import os
import signal
import socket
import sys
from functools import partial

import platformdirs  # noqa: F401

for module in ("fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty", "uvloop"):
    sys.modules[module] = None

# asyncio wakes itself through a pair of sockets, which Windows makes in another way.
socket.socketpair = partial(socket.socketpair, socket.AF_UNIX)

UNIX_ONLY = {
    os: "fork getpgid getuid geteuid killpg nice sched_getaffinity setsid",
    signal: "SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGSTOP SIGUSR1 alarm setitimer",
    socket: "AF_UNIX",
    asyncio.SelectorEventLoop: "add_signal_handler",
}
for owner, names in UNIX_ONLY.items():
    for name in names.split():
        if hasattr(owner, name):
            delattr(owner, name)
