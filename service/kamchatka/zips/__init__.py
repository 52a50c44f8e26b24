"""Reading a stranger's zip file, without trusting what it says of its size."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

_BEGINNINGS = (b"PK\x03\x04", b"PK\x05\x06")
_ENTRY = b"PK\x01\x02"
_HAS_PASSWORD = 1


class UnreadableZip(Exception):
    """Its text is a sentence for people."""


class TooManyEntries(Exception):
    pass


def is_zip(data: bytes) -> bool:
    return data.startswith(_BEGINNINGS)


class Zip:
    def __init__(self, data: bytes, most_entries: int) -> None:
        # Counted first, since `zipfile` makes an object of every entry.
        if data.count(_ENTRY) > most_entries:
            raise TooManyEntries
        with _reporting_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        # Neither folders nor hidden files: macOS adds a hidden twin of each file.
        self.files = [
            entry
            for entry in self._archive.infolist()
            if entry.filename.replace("\\", "/").rpartition("/")[2][:1] not in ("", ".")
        ]

    def read(self, entry: zipfile.ZipInfo, most_bytes: int) -> bytes:
        """Stops one byte past the limit."""
        if entry.flag_bits & _HAS_PASSWORD:
            raise UnreadableZip("The zip file has a password. Unpack it first.")
        # `zipfile` puts no bound on what the other methods unpack in one step.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableZip("The zip file is not packed with Deflate. Unpack it first.")
        with _reporting_damage(), self._archive.open(entry) as file:
            return file.read(min(most_bytes, entry.file_size) + 1)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ):
        raise UnreadableZip("The zip file is damaged or cut short.") from None
