"""Other people's programs: found on PATH, or fetched once from conda-forge into the user's cache.

The build hook loads this file by its path, so it imports nothing from the package.
"""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

FETCH_SECONDS = 600


class FetchError(Exception):
    """conda-forge could not be reached, or has no such package for this machine."""


def find_or_fetch(program: str, package: str | None = None) -> Path:
    """`package` is a conda match spec, where the program's name alone will not do."""
    found = shutil.which(program)
    return Path(found) if found else fetch(program, package)


def fetch(program: str, package: str | None = None) -> Path:
    package = package or program
    prefix = platformdirs.user_cache_path("kamchatka") / "programs" / re.sub(r"\W+", "-", package)
    path, complete = prefix / "bin" / program, prefix / ".complete"
    if complete.exists() and path.exists():
        return path
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (prefix.parent / f"{prefix.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (complete.exists() and path.exists()):
                print(f"Fetching {package} from conda-forge, once...", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                _install_in_subprocess(package, prefix)
                complete.touch()
    except OSError as error:
        raise FetchError(f"cannot write to {prefix.parent}: {error.strerror}") from error
    return path


def _install_in_subprocess(package: str, prefix: Path) -> None:
    # -P keeps this folder off the module path, where its files would shadow libraries.
    command = [sys.executable, "-P", __file__, package, str(prefix)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=FETCH_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise FetchError("conda-forge did not answer in time") from error
    if done.returncode:
        raise FetchError(done.stderr.strip().rpartition("\n")[2])


async def _install(package: str, prefix: str) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    import asyncio

    # The library can crash while the interpreter shuts down, hence a subprocess and os._exit.
    try:
        asyncio.run(_install(*sys.argv[1:3]))
    except Exception as problem:
        print(" ".join(str(problem).split()), file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
