"""Taking a game file out of gzip or zip, without trusting what either says of its size."""

import re
import zipfile
import zlib

from kamchatka.rules import Refusal
from kamchatka.zips import TooManyEntries, UnreadableZip, Zip, is_zip

MAX_FILE_BYTES = 64 * 1024 * 1024
MOST_ENTRIES = 100
# A gzipped file that was then zipped, as mail programs do.
_MOST_LAYERS = 2
_GZIP = b"\x1f\x8b"
_BACKUP = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"kamchatka_backup"')


def unreadable(detail: str) -> Refusal:
    return Refusal("FILE_UNREADABLE", detail)


def _too_large() -> Refusal:
    detail = f"The file is too large: a game file has at most {MAX_FILE_BYTES >> 20} MiB, unpacked."
    return Refusal("TOO_LARGE", detail, field="file", limit=MAX_FILE_BYTES)


def unpacked(data: bytes) -> bytes:
    """The file inside, or the same bytes if they are not packed."""
    for _ in range(_MOST_LAYERS + 1):
        if _BACKUP.match(_beginning(data)):
            detail = "This is a backup of a whole server, not a game. `kamchatka restore` opens it."
            raise Refusal("FILE_IS_BACKUP", detail)
        if len(data) > MAX_FILE_BYTES:
            raise _too_large()
        if data.startswith(_GZIP):
            data = _gunzip(data)
        elif is_zip(data):
            data = _unzip(data)
        elif data[257:262] == b"ustar":
            raise unreadable("This is a tar archive. Unpack it, and open the game file inside.")
        else:
            return data
    raise unreadable("The file is packed several times over. Unpack it first.")


def _beginning(data: bytes) -> bytes:
    """Enough to know a backup by, however large it is."""
    try:
        return zlib.decompressobj(wbits=31).decompress(data[:4096], 64)
    except zlib.error:
        return data[:64]


def _gunzip(data: bytes) -> bytes:
    """Stops one byte past the limit. `gzip` would read any number of empty members."""
    plain = b""
    for _ in range(MOST_ENTRIES):
        member = zlib.decompressobj(wbits=31)
        try:
            plain += member.decompress(data, MAX_FILE_BYTES + 1 - len(plain))
        except zlib.error:
            raise unreadable("The gzipped file is damaged.") from None
        if len(plain) > MAX_FILE_BYTES:
            return plain
        if not member.eof:
            raise unreadable("The gzipped file is cut short.")
        if not (data := member.unused_data).startswith(_GZIP):
            return plain
    raise _too_many_entries()


def _unzip(data: bytes) -> bytes:
    """Stops one byte past the limit."""
    try:
        archive = Zip(data, MOST_ENTRIES)
        return archive.read(_game_entry(archive.files), MAX_FILE_BYTES)
    except TooManyEntries:
        raise _too_many_entries() from None
    except UnreadableZip as error:
        raise unreadable(str(error)) from None


def _game_entry(files: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    games = [file for file in files if file.filename.lower().endswith((".json", ".gz"))] or files
    if not games:
        raise unreadable("The zip file is empty.")
    if len(games) > 1:
        names = ", ".join(ascii(game.filename[-40:]) for game in games[:2])
        detail = f"The zip file holds {len(games)} files, such as {names}. Unpack it, and pick one."
        raise unreadable(detail)
    return games[0]


def _too_many_entries() -> Refusal:
    detail = f"The archive has more than {MOST_ENTRIES} entries. Unpack it, and pick the game file."
    return Refusal("TOO_LARGE", detail, field="file", limit=MOST_ENTRIES)
