"""How large an imported map may be. The server reads these, so nothing heavy is imported here."""

from kamchatka.rules import Refusal

# The file as it is sent: a map or a zip.
MAX_MAP_BYTES = 16 * 1024 * 1024
# A .map or .cards file.
MAX_TEXT_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MOST_ZIP_ENTRIES = 500
MOST_PIXELS = 4096 * 4096
MOST_WARNINGS = 30

_LIMITS = {
    "file": (MAX_MAP_BYTES, f"a map or its zip has at most {MAX_MAP_BYTES >> 20} MiB"),
    "text": (MAX_TEXT_BYTES, f"a .map or .cards file has at most {MAX_TEXT_BYTES >> 20} MiB"),
    "unpacked": (MAX_UNPACKED_BYTES, f"a map has at most {MAX_UNPACKED_BYTES >> 20} MiB, unpacked"),
    "entries": (MOST_ZIP_ENTRIES, f"a zip has at most {MOST_ZIP_ENTRIES} entries"),
    "pixels": (MOST_PIXELS, f"a picture has at most {MOST_PIXELS:,} pixels"),
}


def too_large(field: str) -> Refusal:
    limit, rule = _LIMITS[field]
    return Refusal("TOO_LARGE", f"The map is too large: {rule}.", field=field, limit=limit)
