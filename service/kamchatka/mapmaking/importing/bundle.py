"""A map and the files that came with it, whether in a zip or in a folder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipInfo

from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.mapmaking.importing.formats import is_map
from kamchatka.mapmaking.importing.formats.text import decoded, folded, plain
from kamchatka.mapmaking.limits import (
    MAX_TEXT_BYTES,
    MAX_UNPACKED_BYTES,
    MOST_ZIP_ENTRIES,
    too_large,
)
from kamchatka.zips import TooManyEntries, UnreadableZip, Zip

# Of the files that could be a map, or could be the one that it names wrongly.
_MOST_TRIED = 4
_HAS_UTF8_NAME = 0x800


@dataclass(frozen=True, slots=True)
class File:
    path: PurePosixPath
    # Stops one byte past the number that it is given.
    read: Callable[[int], bytes]

    @property
    def name(self) -> str:
        return plain(self.path.name)

    @property
    def ending(self) -> str:
        return folded(self.path.suffix)


@dataclass(frozen=True, slots=True)
class Bundle:
    map_data: bytes
    map_path: PurePosixPath
    files: Sequence[File] = ()

    @property
    def map_name(self) -> str:
        """The file's name, without its endings."""
        path = self.map_path
        while folded(path.suffix) in (".map", ".txt"):
            path = path_of(path.stem)
        return path.name

    def named(self, name: str, endings: Sequence[str]) -> list[File]:
        """The files of that name, and then those that differ from it only in their ending."""
        wanted = path_of(name)
        same = [file for file in self.files if folded(file.path.name) == folded(wanted.name)]
        alike = [
            file
            for file in self.files
            if file.ending in endings and folded(file.path.stem) == folded(wanted.stem)
        ]
        return list(dict.fromkeys(self._nearest_first(same + alike)))[:_MOST_TRIED]

    def guessed(self, endings: Sequence[str], but: Sequence[str] = ()) -> list[File]:
        """The files that are named after the map. If there is no other map, then any."""
        others = {folded(path_of(name).stem) for name in but}
        files = [f for f in self.files if f.ending in endings and folded(f.path.stem) not in others]
        stems = (folded(f"{self.map_name}_map"), folded(self.map_name))
        own = [file for file in files if folded(file.path.stem) in stems]
        is_only_map = sum(file.ending == ".map" for file in self.files) <= 1
        found = self._nearest_first(own) + (self._nearest_first(files) if is_only_map else [])
        return list(dict.fromkeys(found))[:_MOST_TRIED]

    def _nearest_first(self, files: list[File]) -> list[File]:
        return sorted(files, key=lambda file: file.path.parent != self.map_path.parent)


def path_of(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/").strip(' "'))


def alone(data: bytes, file_name: str) -> Bundle:
    return Bundle(data, path_of(file_name))


def in_folder(data: bytes, path: Path) -> Bundle:
    """No name from the map is ever opened: it only chooses among what the folder lists."""
    folder, files = path.parent.resolve(), []
    with suppress(OSError):
        for entry in sorted(folder.iterdir()):
            with suppress(OSError):
                if entry.name[0] != "." and entry.is_file() and folder in entry.resolve().parents:
                    files.append(File(path_of(entry.name), partial(_read_file, entry)))
    return Bundle(data, path_of(path.name), files)


def _read_file(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(most_bytes, path.stat().st_size) + 1)


def in_zip(data: bytes, file_name: str) -> Bundle:
    with _refusing_bad_zips():
        archive = Zip(data, MOST_ZIP_ENTRIES)
    # No entry is read past the size that it declares.
    if sum(entry.file_size for entry in archive.files) > MAX_UNPACKED_BYTES:
        raise too_large("unpacked")
    files = [File(_path_in_zip(e), partial(_read_entry, archive, e)) for e in archive.files]
    files.sort(key=lambda file: file.path)
    chosen = _map_among(files, path_of(file_name).stem)
    return Bundle(chosen.read(MAX_TEXT_BYTES), chosen.path, files)


def _path_in_zip(entry: ZipInfo) -> PurePosixPath:
    name = entry.filename[-400:]
    # macOS writes UTF-8 without saying so, and `zipfile` then takes it for code page 437.
    if not name.isascii() and not entry.flag_bits & _HAS_UTF8_NAME:
        name = decoded(entry.orig_filename[-400:].encode("cp437"), ["utf_8", "cp437"])
    return path_of(name)


def _read_entry(archive: Zip, entry: ZipInfo, most_bytes: int) -> bytes:
    with _refusing_bad_zips():
        return archive.read(entry, most_bytes)


@contextmanager
def _refusing_bad_zips() -> Iterator[None]:
    try:
        yield
    except TooManyEntries:
        raise too_large("entries") from None
    except UnreadableZip as error:
        raise Unplayable(Flaw("bad_zip", str(error))) from None


def _map_among(files: list[File], zip_name: str) -> File:
    maps = [file for file in files if file.ending == ".map"]
    # Browsers and Notepad add .txt to a map's name.
    texts = [file for file in files if file.ending in (".txt", "")][:_MOST_TRIED]
    maps = [file for file in maps if folded(file.path.stem) == folded(zip_name)] or maps
    if len(maps) != 1 and len(maps) <= _MOST_TRIED:
        distinct = {file.read(MAX_TEXT_BYTES): file for file in reversed(maps or texts)}
        maps = [file for data, file in reversed(distinct.items()) if is_map(data)] or maps[:1]
    if not maps:
        holds_zip = any(file.ending == ".zip" for file in files)
        advice = " Unpack it, and pick the zip inside." if holds_zip else ""
        raise Unplayable(Flaw("not_a_map", f"The zip file holds no .map file.{advice}"))
    if len(maps) > 1:
        names = ", ".join(file.name for file in maps[:3]) + (", ..." if maps[3:] else "")
        detail = (
            f"The zip file holds {len(maps)} maps ({names}). Zip one of them with its pictures,"
            " or name the zip after the one that you want."
        )
        raise Unplayable(Flaw("several_maps", detail, names))
    return maps[0]
