"""What a power cut can leave at the end of Redis's append-only file."""

import random

from hiredis import pack_command

_WRITE = pack_command(("SET", "torn", "x" * 100))
_BEGUN = pack_command(("MULTI",)) + _WRITE

TORN_TAILS = {
    "zeros": bytes(4096),
    "garbage": random.Random(1).randbytes(3000),
    "a cut command": _WRITE[:-30],
    "a cut command and zeros": _WRITE[:-30] + bytes(4096),
    "a transaction without its end": _BEGUN,
    "a transaction cut within a command": _BEGUN + _WRITE[:9],
}


def newest_file(redis_folder):
    files = redis_folder.glob("appendonlydir/*.incr.aof")
    return max(files, key=lambda file: int(file.name.split(".")[2]))


def append_to_newest_file(redis_folder, tail):
    with newest_file(redis_folder).open("ab") as file:
        file.write(tail)
