"""Build the PWA into the gateway's folder, or into the folder named as the argument."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PWA = ROOT / "pwa"
STATIC = ROOT / "gateway/kamchatka/gateway/static"


def suits_vite(node: str) -> bool:
    said = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    version = tuple(int(part) for part in said.lstrip("v").split(".")[:2] if part.isdigit())
    return (20, 19) <= version < (21, 0) or version >= (22, 12)


def find_node() -> Path:
    """The folder that has node and npm."""
    node = shutil.which("node")
    if node and shutil.which("npm") and suits_vite(node):
        return Path(node).parent
    # While a wheel is being built, the package cannot be imported.
    programs = runpy.run_path(str(ROOT / "service/kamchatka/hosting/programs.py"))
    try:
        return Path(programs["fetch"]("node", "nodejs=22").parent)
    except programs["FetchError"] as error:
        sys.exit(f"The app needs Node 22 or later, and fetching it failed ({error}). Install it.")


def npm(*arguments: str) -> None:
    path = f"{find_node()}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    status = subprocess.run(["npm", *arguments], cwd=PWA, env=os.environ | {"PATH": path})
    if status.returncode:
        sys.exit(f"`npm {' '.join(arguments)}` failed in {PWA}.")


def install_packages() -> None:
    installed, lock = PWA / "node_modules/.package-lock.json", PWA / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        npm("ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error")


def main() -> None:
    target = Path(sys.argv[1]).resolve() if sys.argv[1:] else STATIC
    install_packages()
    npm("run", "-s", "build", "--", "--outDir", str(target), "--emptyOutDir", "--logLevel=warn")


if __name__ == "__main__":
    main()
