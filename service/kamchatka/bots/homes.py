"""Keeps the modules of bots in different folders apart, though Python has one table of names.

One folder at a time is on the path and has its modules in `sys.modules`. They trade places only
when a bot of another folder is loaded or asked, so late imports and pickles find the right ones.
"""

import sys
from pathlib import Path
from types import ModuleType


class _Home:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = [str(folder)]
        self._modules: dict[str, ModuleType] = {}
        self._outer_path: list[str] = []
        self._outer_names: set[str] = set()

    def enter(self) -> None:
        self._outer_path, self._outer_names = list(sys.path), set(sys.modules)
        sys.path[:0] = self._path
        sys.modules.update(self._modules)

    def leave(self) -> None:
        # A bot may have put folders of its own on the path.
        added = [entry for entry in sys.path if entry not in self._outer_path]
        inner = [entry for entry in added if Path(entry).resolve().is_relative_to(self._folder)]
        self._path = list(dict.fromkeys([*inner, *self._path]))
        new = sys.modules.keys() - self._outer_names
        own = {name for name in new if name in self._modules or self._holds(name)}
        self._modules = {n: sys.modules.pop(n) for n in new if n.partition(".")[0] in own}
        for entry in self._path:
            if entry in sys.path:
                sys.path.remove(entry)

    def _holds(self, name: str) -> bool:
        if "." in name or not (spec := getattr(sys.modules[name], "__spec__", None)):
            return False
        places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
        folders = {Path(entry).resolve() for entry in self._path}
        return any(Path(place).parent.resolve() in folders for place in places)


_homes: dict[Path, _Home] = {}
_current: _Home | None = None


def move_to(folder: Path) -> None:
    global _current
    if folder not in _homes:
        _homes[folder] = _Home(folder)
    if _current is not _homes[folder]:
        if _current:
            _current.leave()
        _current = _homes[folder]
        _current.enter()
