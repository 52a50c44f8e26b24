"""What the command does otherwise on Windows, where it plays but does not host."""

import sys
from importlib.util import find_spec
from io import TextIOWrapper

from kamchatka.hosting.failure import Failure

_PORTABLE = ("bot", "arena", "verify", "replay", "map")


def commands_that_run_here(names: list[str]) -> list[str]:
    # Hosting is built on Unix's locks, signals and sockets, and this module stands for them all.
    if find_spec("fcntl"):
        return names
    if portable := [name for name in names if name in _PORTABLE]:
        return portable
    raise Failure(f"`{names[0]}` needs Linux or macOS. On Windows, run it in WSL.")


def replace_unprintable() -> None:
    """Output that is redirected on Windows has a code page, which lacks most letters of names."""
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding.lower() != "utf-8":
        sys.stdout.reconfigure(errors="backslashreplace")
