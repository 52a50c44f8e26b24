import os
import resource
import struct
import subprocess
import zlib

import pytest
from PIL import Image

from kamchatka.mapmaking import limits
from kamchatka.rules import Refusal
from tests.boards.importing.maps import (
    CONQUEST,
    CONQUEST_FILES,
    DOMINATION_FILES,
    imported,
    refused,
    saved,
    zipped,
)
from tests.stack.process import KAMCHATKA

MEMORY = 600 << 20


def claiming(kind, side):
    """A small picture whose header says that it is a large one."""
    data = bytearray(saved(Image.new("L", (8, 8)), kind))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "BMP":
        data[18:26] = struct.pack("<II", side, side)
    elif kind == "GIF":
        data[6:10] = struct.pack("<HH", side, side)
    else:
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
    return CONQUEST_FILES | {"grove.bmp": bytes(data)}


def understating(size):
    """A zip whose picture says that it unpacks to a thousand bytes."""
    data = bytearray(zipped(CONQUEST_FILES | {"grove.bmp": bytes(size)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(data)


BOMBS = {
    "file": lambda: bytes(limits.MAX_MAP_BYTES + 1),
    "text": lambda: CONQUEST + "\n" * limits.MAX_TEXT_BYTES,
    "text, zipped": lambda: {"grove.map": CONQUEST + "\n" * limits.MAX_TEXT_BYTES},
    "text, of cards": lambda: DOMINATION_FILES | {"grove.cards": bytes(limits.MAX_TEXT_BYTES + 1)},
    "unpacked": lambda: CONQUEST_FILES | {"grove.bmp": bytes(limits.MAX_UNPACKED_BYTES)},
    "entries": lambda: dict.fromkeys(map(str, range(limits.MOST_ZIP_ENTRIES + 1)), ""),
    "pixels, PNG": lambda: claiming("PNG", 4097),
    "pixels, BMP": lambda: claiming("BMP", 10_000),
    "pixels, GIF": lambda: claiming("GIF", 65_535),
    "pixels, JPEG": lambda: claiming("JPEG", 60_000),
}
LIMITS = {
    "file": limits.MAX_MAP_BYTES,
    "text": limits.MAX_TEXT_BYTES,
    "unpacked": limits.MAX_UNPACKED_BYTES,
    "entries": limits.MOST_ZIP_ENTRIES,
    "pixels": limits.MOST_PIXELS,
}


@pytest.mark.parametrize("kind", BOMBS)
def test_a_file_past_a_limit_is_refused_with_that_limit(kind):
    with pytest.raises(Refusal) as refusal:
        imported(BOMBS[kind]())
    field = kind.partition(",")[0]
    assert refusal.value.reason == "TOO_LARGE"
    assert refusal.value.metadata == {"field": field, "limit": str(LIMITS[field])}


def test_an_entry_is_not_read_past_the_size_that_it_declares():
    assert refused(understating(1 << 20)).cause == "bad_zip"


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: zipped(claiming("PNG", 13_000)), "pixels"),
        pytest.param(lambda: zipped({"a.map": bytes(MEMORY)}), "unpacked", marks=pytest.mark.long),
        pytest.param(lambda: understating(MEMORY), "damaged", marks=pytest.mark.long),
    ],
    ids=["pixels", "unpacked", "understated"],
)
def test_a_bomb_gets_one_line_under_a_cap_on_memory_and_work(tmp_path, make, words):
    (tmp_path / "bomb.zip").write_bytes(make())
    ended = subprocess.run(
        [*KAMCHATKA, "map", tmp_path / "bomb.zip"],
        capture_output=True,
        text=True,
        preexec_fn=capped,
        # numpy reserves address space for a thread on each core.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert words in ended.stderr
