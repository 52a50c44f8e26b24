"""The folder where the embedded Redis keeps the games, and the locks that give it one user."""

import errno
import fcntl
import hashlib
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Self

import platformdirs

from kamchatka.hosting.failure import Failure

# A Unix socket's path may have 104 bytes on macOS and 108 on Linux, its own name included.
_FITS_A_SOCKET = re.compile(r"[\w/.-]{1,88}", re.ASCII)
_WAIT_FOR_LEFTOVERS_SECONDS = 20
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SOME_ROOM = 64 * 1024


class FolderInUse(Failure):
    pass


class DataFolder:
    def __init__(self, path: Path | None) -> None:
        self.path = (path or platformdirs.user_data_path("kamchatka")).expanduser().resolve()
        self.redis = self.path / "redis"

    @classmethod
    @contextmanager
    def temporary(cls) -> Iterator[Self]:
        with tempfile.TemporaryDirectory(prefix="kamchatka-") as path:
            yield cls(Path(path))

    @contextmanager
    def claim(self) -> Iterator[int]:
        """Be the folder's only user. Yields a descriptor for child processes to inherit.

        They hold it for as long as they live. So the next user, after a `kill -9`, waits out the
        moment in which they are still writing and still hold the ports.
        """
        with self._open("owner.lock") as owner, self._open("children.lock") as children:
            if not _take(owner):
                raise FolderInUse(
                    f"another kamchatka is using {self.path}. Stop it, or give another --data-dir."
                )
            give_up = time.monotonic() + _WAIT_FOR_LEFTOVERS_SECONDS
            while not _take(children):
                if time.monotonic() > give_up:
                    raise Failure(f"a process of an earlier run still uses {self.path}. Stop it.")
                time.sleep(0.05)
            yield children.fileno()

    def socket(self, name: str) -> Path:
        """A path that only this user can reach, and that is the same for every caller."""
        folder = self.path / "run"
        if not _FITS_A_SOCKET.fullmatch(str(folder)):
            digest = hashlib.sha256(bytes(self.path)).hexdigest()[:16]
            folder = Path(f"/tmp/kamchatka-{os.getuid()}-{digest}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if found.st_uid != os.getuid():
            raise Failure(f"{folder} belongs to another user. Run as that user, or remove it.")
        folder.chmod(0o700)
        return folder / f"{name}.sock"

    def lack_of_room(self) -> str:
        """A sentence if the disk is full. It tries a write, since free space overlooks quotas."""
        try:
            with tempfile.TemporaryFile(dir=self.redis) as probe:
                probe.write(os.urandom(_SOME_ROOM))
        except OSError as error:
            if error.errno in _NO_ROOM:
                return (
                    f"the disk that holds {self.path} is full ({error.strerror}). Free some space."
                )
        return ""

    def _open(self, name: str) -> IO[str]:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.redis.mkdir(mode=0o700, exist_ok=True)
            return (self.path / name).open("a")
        except OSError as error:
            cause = "It is a file" if self.path.is_file() else error.strerror
            raise Failure(
                f"cannot write to the data folder {self.path}: {cause}. Give another --data-dir."
            ) from error


def _take(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
