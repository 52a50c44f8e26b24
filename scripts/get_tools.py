"""Get the programs that the tests and the linters run, where this machine lacks them.

Fetched ones are linked into the Python environment's bin/, which the Makefile puts on PATH.
With --long, also those that only the long tests need.
"""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from kamchatka.hosting.programs import FetchError, fetch, find_or_fetch

BIN = Path(sysconfig.get_path("scripts"))
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def link(program: Path) -> None:
    if shutil.which(program.name) != str(program):
        (BIN / program.name).unlink(missing_ok=True)
        (BIN / program.name).symlink_to(program)


def get_node() -> None:
    app = runpy.run_path(str(Path(__file__).with_name("build_app.py")))
    folder = app["find_node"]()
    if shutil.which("node") != str(folder / "node"):
        for name in ("node", "npm", "npx"):
            link(folder / name)
    app["install_packages"]()


def get_chromium() -> None:
    if any(map(shutil.which, CHROMIUMS)):
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quiet)
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium"]
        subprocess.run([*install, "fonts-dejavu-core"], env=quiet, stdout=subprocess.DEVNULL)
        if shutil.which("chromium"):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("The browser tests need Chromium, and fetching it failed. Put one on PATH.")


def main() -> None:
    get_node()
    get_chromium()
    try:
        for name in ("grpcurl", "curl", "jq", "caddy"):
            link(find_or_fetch(name))
        find_or_fetch("valkey-server")
        find_or_fetch("nginx")
        find_or_fetch("certutil", "nss=3.103")
        fetch("redis-server", "redis-server=7.0")
        if "--long" in sys.argv:
            fetch("redis-server", "redis-server=8")
            find_or_fetch("faketime", "libfaketime")
    except FetchError as error:
        sys.exit(f"Fetching a program for the tests failed: {error}")


if __name__ == "__main__":
    main()
