"""An earlier release, installed from its commit into an environment of its own."""

import fcntl
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tests.stack.process import clean_environment

ROOT = Path(__file__).parents[2]
RELEASE_1 = "a84bcf783ab07b22f5a2a69a63ea18ddd5bfd8a1"


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def source(self):
        return self.folder / "source"

    @property
    def python(self):
        return self.folder / "env/bin/python"

    @property
    def kamchatka(self):
        return [self.python, "-m", "kamchatka.cli"]

    def run(self, *arguments):
        """Runs its Python, which sees nothing of today's code."""
        command = [self.python, "-I", *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=clean_environment())

    def output_of(self, *arguments):
        ended = self.run(*arguments)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout


def installed(commit):
    """It is kept in the user's cache, so only the first call takes long."""
    releases = platformdirs.user_cache_path("kamchatka", ensure_exists=True) / "releases"
    releases.mkdir(exist_ok=True)
    name = f"{commit[:12]}-{sys.implementation.cache_tag}"
    release, complete = Release(releases / name), releases / name / ".complete"
    with (releases / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and release.python.exists()):
            shutil.rmtree(release.folder, ignore_errors=True)
            _install(commit, release)
            complete.touch()
    return release


def _install(commit, release):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, (
        f"This needs a clone with its whole history, for commit {commit}: {archive.stderr.decode()}"
    )
    release.source.mkdir(parents=True)
    subprocess.run(["tar", "-x"], cwd=release.source, input=archive.stdout, check=True)
    subprocess.run([sys.executable, "-m", "venv", release.folder / "env"], check=True)
    # Editable, since a wheel would build the app, which nothing here uses.
    install = [release.python, "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", "."]
    subprocess.run(install, cwd=release.source, check=True)
