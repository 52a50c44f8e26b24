import gzip
import zipfile
from functools import cache

import pytest
from PIL import Image

from kamchatka.mapmaking.importing import import_path
from tests.boards.importing.maps import (
    CARDS,
    CONQUEST,
    CONQUEST_FILES,
    DOMINATION,
    DOMINATION_FILES,
    GROVE,
    causes,
    changed,
    imported,
    refused,
    saved,
    zipped,
)

FILES = {"conquest": CONQUEST_FILES, "domination": DOMINATION_FILES}
PHOTO = saved(Image.radial_gradient("L"), "PNG")


@cache
def tidy(kind):
    result = imported(FILES[kind])
    assert result.flaws == ()
    return result


def renamed(files, rename):
    return {name if name == "grove.map" else rename(name): data for name, data in files.items()}


def write(files, folder):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / "grove.map"


ZIPS = {
    "from macOS": lambda files: (
        {f"maps/{name}": data for name, data in files.items()}
        | {f"__MACOSX/maps/._{name}": "twin" for name in files}
        | {"maps/": "", "maps/.DS_Store": ""}
    ),
    "with backslashes": lambda files: {f"a\\b\\{name}": data for name, data in files.items()},
    "in capitals": lambda files: renamed(files, str.upper),
    "pictures apart": lambda files: renamed(files, "art/{}".format),
    "other endings": lambda files: renamed(
        files, lambda name: name.replace(".bmp", ".png").replace(".gif", ".png")
    ),
    "other names": lambda files: renamed(files, "final {}".format) | {"a photo.png": PHOTO},
    "unrelated files": lambda files: files | {"read me.txt": "Hello", "app.js.map": "{}"},
    "the map twice": lambda files: files | {"old/grove.map": files["grove.map"]},
    "the map as text": lambda files: {n.replace(".map", ".map.txt"): d for n, d in files.items()},
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("how", ZIPS)
def test_an_untidy_zip_gives_the_same_board(kind, how):
    assert imported(ZIPS[how](FILES[kind]), "download.zip") == tidy(kind)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_in_a_zip_that_does_not_say_its_encoding_is_read_right(encoding):
    name = "Süd.map".encode(encoding)
    data = zipped({"x" * len(name): CONQUEST}).replace(b"x" * len(name), name)
    assert imported(data, "").drawn.board.title == "Süd"


def test_of_several_maps_the_zips_name_chooses_or_else_they_are_named():
    files = CONQUEST_FILES | {"heath.map": DOMINATION}
    assert imported(files, "Grove.zip") == tidy("conquest")
    flaw = refused(files, "both.zip")
    assert (flaw.cause, flaw.name) == ("several_maps", "grove.map, heath.map")


def test_another_maps_cards_and_picture_are_not_taken():
    others = {
        "heath.map": CONQUEST,
        "heath.cards": CARDS,
        "heath.gif": DOMINATION_FILES["grove_map.gif"],
    }
    result = imported({"grove.map": DOMINATION} | others, "grove.zip")
    assert causes(result) == ["missing_cards", "missing_picture"]


@pytest.mark.parametrize("kind", FILES)
def test_a_folder_gives_the_board_that_its_zip_does(kind, tmp_path):
    assert import_path(write(renamed(FILES[kind], str.upper), tmp_path)) == tidy(kind)
    (tmp_path / "all.zip").write_bytes(zipped(FILES[kind]))
    assert import_path(tmp_path / "all.zip") == tidy(kind)


def test_nothing_outside_a_maps_folder_is_read(tmp_path):
    write(CONQUEST_FILES, tmp_path)
    for name in ("../grove.bmp", str(tmp_path / "grove.bmp")):
        path = write({"grove.map": changed(CONQUEST, "grove.bmp", name)}, tmp_path / "inner")
        assert causes(import_path(path)) == ["missing_picture"]
    (tmp_path / "inner/grove.bmp").symlink_to(tmp_path / "grove.bmp")
    assert causes(import_path(path)) == ["missing_picture"]


@pytest.mark.parametrize(
    ("content", "cause", "words"),
    [
        (b"", "not_a_map", "empty"),
        (b"Dear all,", "not_a_map", "neither"),
        (bytes(range(256)), "not_a_map", "neither"),
        (b'{"format": 1, "moves": []}', "not_a_map", "game file"),
        (b"<!DOCTYPE html>", "not_a_map", "web page"),
        (saved(GROVE.bitmap().resize((700, 700))), "not_a_map", "picture"),
        (CONQUEST.replace("Alder", "東京、").encode("shift_jis"), "bad_encoding", "as UTF-8"),
        (CARDS, "not_a_map", "cards file"),
        (f"--x\r\nContent-Disposition: form-data\r\n\r\n{CONQUEST}\r\n--x--", "not_a_map", "form"),
        (gzip.compress(b"x"), "not_a_map", "not a zip"),
        ({}, "not_a_map", "no .map"),
        ({"grove.png": PHOTO, "read me.txt": "Hello"}, "not_a_map", "no .map"),
        ({"inner.zip": zipped(CONQUEST_FILES)}, "not_a_map", "zip inside"),
        (zipped(CONQUEST_FILES)[:-30], "bad_zip", "cut short"),
        (zipped(CONQUEST_FILES, zipfile.ZIP_BZIP2), "bad_zip", "Deflate"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_is_not_a_map_is_told_what_it_is(content, cause, words):
    flaw = refused(content)
    assert flaw.cause == cause
    assert words in flaw.detail
