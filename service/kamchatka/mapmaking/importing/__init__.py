"""Boards from the maps of Domination and Conquest. See docs/boards.md."""

from kamchatka.mapmaking.importing.importer import Imported, import_map, import_path
from kamchatka.mapmaking.limits import MAX_MAP_BYTES

__all__ = ["MAX_MAP_BYTES", "Imported", "import_map", "import_path"]
