"""The authority's folder, which only its owner may read."""

import os
from pathlib import Path

from kamchatka.hosting.disk import sync


class Files:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = folder / "root.crt"
        # Each with its key in the same file, so that the two are replaced as one.
        self.intermediate = folder / "intermediate.pem"
        self.leaf = folder / "leaf.pem"
        # What the gateway tells the app: the HTTPS origins, and how to recognise the root.
        self.offer = folder / "offer.json"

    @classmethod
    def in_data_folder(cls, data_folder: Path) -> "Files":
        return cls(data_folder / "https")

    def make_private(self) -> None:
        """On every start, since copying a folder can open it to others."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self.folder.chmod(0o700)
        for path in (self.intermediate, self.leaf):
            if path.exists():
                path.chmod(0o600)


def write_whole(path: Path, content: bytes) -> None:
    """After a power cut the file is the old one or the new one."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync(path.parent)
