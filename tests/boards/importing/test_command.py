import subprocess
import sys
from xml.etree import ElementTree

from tests.boards.importing.maps import CONQUEST, CONQUEST_FILES, changed
from tests.stack.process import KAMCHATKA


def run(*arguments):
    return subprocess.run([*KAMCHATKA, "map", *arguments], capture_output=True, text=True)


def test_it_describes_a_playable_map_and_draws_it(tmp_path):
    text = changed(CONQUEST, "East Wood=2", "East Wood=2\n\x1b[2JMoor=1")
    (tmp_path / "grove.map").write_text(text)
    (tmp_path / "GROVE.BMP").write_bytes(CONQUEST_FILES["grove.bmp"])

    ended = run(tmp_path / "grove.map", "--picture", tmp_path / "out.svg")

    assert (ended.returncode, ended.stderr) == (0, "")
    assert "12 territories, 2 continents" in ended.stdout
    assert ended.stdout.endswith(
        "Wood\nWarning: Line 9: [2JMoor has no territory, and is left out.\n"
    )
    assert "Juniper" in "".join(ElementTree.parse(tmp_path / "out.svg").getroot().itertext())


def test_it_names_the_line_of_a_broken_map_or_the_file_that_it_cannot_read(tmp_path):
    (tmp_path / "grove.map").write_text(changed(CONQUEST, "Birch,Elm", "Birch,Oak"))
    for name, words in (("grove.map", "Line 11: Alder borders"), ("heath.map", "Cannot read")):
        ended = run(tmp_path / name)
        assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
        assert words in ended.stderr


def test_neither_the_command_nor_the_limits_load_the_heavy_libraries():
    code = "import sys, kamchatka.cli.map, kamchatka.mapmaking.limits; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"PIL", "shapely", "numpy"}.isdisjoint(loaded)
