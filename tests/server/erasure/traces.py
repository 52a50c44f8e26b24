"""Looks for a name in bytes, and in whatever is compressed within them, however deep."""

import lzma
import re
import zlib
from contextlib import suppress

_ARCHIVE_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 18, "pb": 0}]


def hiding_places(data, words, within="plain"):
    """Such as {"plain", "plain/lzf/zlib"}: the layers that have one of the words, in any case."""
    lowered = data.lower()
    places = {within} if any(word.encode().lower() in lowered for word in words) else set()
    for kind, (start, unpack) in _PACKINGS.items():
        # It tries every place at which such a packing could begin, and so needs no parser.
        for found in start.finditer(data):
            with suppress(ValueError, IndexError, lzma.LZMAError, zlib.error):
                inner = unpack(memoryview(data)[found.start() :])
                places |= hiding_places(inner, words, f"{within}/{kind}")
    return places


def in_folder(folder, words):
    """For each file that has one of the words in its content or its name, where."""
    found = {}
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            content = path.read_bytes() if path.is_file() else b""
            if places := hiding_places(path.name.encode() + content, words):
                found[str(path.relative_to(folder))] = places
    return found


def in_redis(redis, words):
    """The same for keys. A dump has the bytes that Redis would write to its files."""
    found = {}
    for node in redis.nodes:
        with node.client() as client:
            for name in client.scan_iter(count=1000):
                if places := hiding_places(name + (client.dump(name) or b""), words):
                    found[name.decode()] = places
    return found


def _length(data, at):
    """As RDB writes one, and where it ends."""
    if data[at] < 0x40:
        return data[at], at + 1
    if data[at] < 0x80:
        return int.from_bytes(data[at : at + 2]) & 0x3FFF, at + 2
    if data[at] == 0x80:
        return int.from_bytes(data[at + 1 : at + 5]), at + 5
    raise ValueError("no length")


def _lzf(data):
    """A compressed string of RDB: 0xC3, its two lengths, and then runs and references."""
    packed, at = _length(data, 1)
    size, at = _length(data, at)
    end, plain = at + packed, bytearray()
    if not packed < size or end > len(data):
        raise ValueError("not LZF")
    while at < end:
        control, at = data[at], at + 1
        if control < 32:
            plain += data[at : at + control + 1]
            at += control + 1
            continue
        count = control >> 5
        if count == 7:
            count, at = count + data[at], at + 1
        back, at = ((control & 31) << 8) + data[at] + 1, at + 1
        for _ in range(count + 2):
            plain.append(plain[-back])
    if len(plain) != size:
        raise ValueError("not LZF")
    return bytes(plain)


def _whole(unpacker, data):
    plain = unpacker.decompress(data)
    if not unpacker.eof:
        raise ValueError("cut short")
    return plain


_PACKINGS = {
    "lzf": (re.compile(rb"\xc3"), _lzf),
    "archive": (
        re.compile(rb"(?<=\x01)[\xe0-\xff]"),
        lambda data: _whole(lzma.LZMADecompressor(lzma.FORMAT_RAW, None, _ARCHIVE_FILTERS), data),
    ),
    "zlib": (re.compile(rb"\x78\x9c"), lambda data: _whole(zlib.decompressobj(), data)),
    "gzip": (re.compile(rb"\x1f\x8b\x08"), lambda data: _whole(zlib.decompressobj(31), data)),
}
