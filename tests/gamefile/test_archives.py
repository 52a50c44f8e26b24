import gzip
import io
import random
import resource
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from kamchatka.gamefile import MAX_FILE_BYTES, read_game
from kamchatka.gamefile.archive import MOST_ENTRIES, unpacked
from kamchatka.rules import Refusal

FORMAT_1 = Path(__file__).parents[1] / "formats/1"
GAME = (FORMAT_1 / "export.json").read_bytes()
BACKUP = next(FORMAT_1.glob("*backup*")).read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred():
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        archive.add(FORMAT_1 / "export.json", "game.json")
    return buffer.getvalue()


def with_password():
    data = bytearray(zipped({"game.json": GAME}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def kamchatka(*arguments, **options):
    command = [sys.executable, "-m", "kamchatka.cli", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


OPEN = {
    "gzip": lambda: gzip.compress(GAME),
    "gzip in two members, padded": lambda: (
        gzip.compress(GAME[:99]) + gzip.compress(GAME[99:]) + bytes(9)
    ),
    "zip": lambda: zipped({"game": GAME}),
    "stored zip": lambda: zipped({"game.json": GAME}, zipfile.ZIP_STORED),
    "zip from macOS": lambda: zipped({"a/": "", "a/g.json": GAME, "__MACOSX/a/._g.json": "x"}),
    "zip with a note": lambda: zipped({"read me.txt": "Look!", "GAME.JSON": GAME}),
    "zipped gzip": lambda: zipped({"game.json.gz": gzip.compress(GAME)}),
}
REFUSED = [
    (lambda: BACKUP, "FILE_IS_BACKUP", "kamchatka restore"),
    (lambda: BACKUP + bytes(MAX_FILE_BYTES), "FILE_IS_BACKUP", "backup"),
    (lambda: gzip.decompress(BACKUP), "FILE_IS_BACKUP", "whole server"),
    (lambda: zipped({"games.backup": BACKUP}), "FILE_IS_BACKUP", "not a game"),
    (lambda: gzip.compress(bytes(MAX_FILE_BYTES + 1), 1), "TOO_LARGE", "unpacked"),
    (lambda: zipped({"game.json": bytes(MAX_FILE_BYTES + 1)}), "TOO_LARGE", "64 MiB"),
    (lambda: zipped({f"{n}": "" for n in range(MOST_ENTRIES + 1)}), "TOO_LARGE", "100 entries"),
    (lambda: gzip.compress(b"") * (MOST_ENTRIES + 1), "TOO_LARGE", "entries"),
    (lambda: zipped({"a.json": GAME, "b.json": GAME}), "FILE_UNREADABLE", "'a.json', 'b.json'"),
    (lambda: zipped({}), "FILE_UNREADABLE", "empty"),
    (lambda: zipped({"game.json": GAME}, zipfile.ZIP_BZIP2), "FILE_UNREADABLE", "Deflate"),
    (lambda: zipped({"game.json": GAME})[:-30], "FILE_UNREADABLE", "damaged or cut short"),
    (lambda: gzip.compress(GAME)[:-30], "FILE_UNREADABLE", "cut short"),
    (lambda: gzip.compress(zipped({"g": gzip.compress(GAME)})), "FILE_UNREADABLE", "times over"),
    (with_password, "FILE_UNREADABLE", "password"),
    (tarred, "FILE_UNREADABLE", "tar archive"),
]


@pytest.mark.parametrize("kind", OPEN)
def test_a_packed_file_reads_as_the_plain_one(kind):
    assert read_game(OPEN[kind]()) == read_game(GAME)


@pytest.mark.parametrize(("make", "reason", "words"), REFUSED, ids=[row[2] for row in REFUSED])
def test_any_other_archive_is_told_what_it_is(make, reason, words):
    with pytest.raises(Refusal, match=words) as refused:
        read_game(make())
    assert refused.value.reason == reason


@pytest.mark.parametrize("packed", [gzip.compress(b"{}"), zipped({"é.json": "{}"})], ids=len)
def test_no_damage_to_an_archive_gives_anything_but_a_refusal(packed):
    rng, refusals = random.Random(1), 0
    for _ in range(3000):
        damaged = bytearray(packed)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(packed))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            unpacked(bytes(damaged))
        except Refusal:
            refusals += 1
    assert refusals > 1000


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_the_commands_open_a_zip(tmp_path, command):
    (tmp_path / "game.zip").write_bytes(OPEN["zip"]())
    assert kamchatka(command, tmp_path / "game.zip").returncode == 0


@pytest.mark.parametrize(
    ("value", "memory"),
    [(b'"ab",', 1 << 30), pytest.param(b'{"ab":"cd","ef":"gh"},', 1 << 29, marks=pytest.mark.long)],
    ids=["too many to try", "too many for the memory"],
)
def test_a_file_of_short_values_gets_one_line_under_a_cap_on_memory(tmp_path, value, memory):
    (tmp_path / "big").write_bytes(b'{"moves":[' + value * (59_000_000 // len(value)) + b"0]}")

    ended = kamchatka(
        "verify",
        tmp_path / "big",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (memory, memory)),
    )

    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "too large" in ended.stderr
