"""Files on their way to the server."""

from pathlib import Path

_CHUNK_BYTES = 256 << 10


def chunks_of(file: bytes | str | Path) -> list[bytes]:
    """At least one, even of an empty file."""
    data = Path(file).read_bytes() if isinstance(file, str | Path) else file
    return [data[start : start + _CHUNK_BYTES] for start in range(0, len(data) or 1, _CHUNK_BYTES)]
