"""Making a write outlast a power cut."""

import os
from pathlib import Path


def sync(path: Path) -> None:
    """A file's contents, or a folder's names."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
