"""Files of the embedded Redis that it no longer reads, and that may hold what has been erased."""

import shutil
from contextlib import suppress
from pathlib import Path

from kamchatka.hosting.data_folder import DataFolder

# What append_only_file.py has cut off or set aside, and what a killed rewrite has left.
_PATTERNS = ("cut-*.aof", "damaged-*", "temp-*.aof", "temp-*.rdb")


def remove_leftovers(data_dir: Path | None, redis_url: str | None) -> None:
    """It does nothing if that URL is given, and is not that of the folder's own Redis."""
    folder = DataFolder(data_dir)
    if redis_url and not _is_its_own(folder, redis_url):
        return
    for path in [path for pattern in _PATTERNS for path in folder.redis.glob(pattern)]:
        with suppress(FileNotFoundError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _is_its_own(folder: DataFolder, redis_url: str) -> bool:
    may_be = redis_url.startswith("unix://") and folder.redis.is_dir()
    return may_be and redis_url == f"unix://{folder.socket('redis')}"
