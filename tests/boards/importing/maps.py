"""Maps of our own in both formats: a grid of squares, each bordering those beside it."""

import io
import zipfile
from dataclasses import dataclass

import pytest
from PIL import Image, ImageDraw

from kamchatka.boards.flaws import Unplayable
from kamchatka.mapmaking.importing import import_map

NAMES = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kelp Larch".split()  # noqa: SIM905
SEA = (40, 90, 200)


@dataclass(frozen=True)
class Grid:
    columns: int = 4
    rows: int = 3
    side: int = 30

    @property
    def places(self):
        return range(self.columns * self.rows)

    @property
    def size(self):
        return (self.columns + 2) * self.side, (self.rows + 2) * self.side

    def name(self, place):
        return NAMES[place] if place < len(NAMES) else f"Plot{place + 1}"

    def box(self, place):
        row, column = divmod(place, self.columns)
        return tuple(n * self.side for n in (column + 1, row + 1, column + 2, row + 2))

    def point(self, place):
        return tuple(n + self.side // 2 for n in self.box(place)[:2])

    def is_east(self, place):
        return place % self.columns >= self.columns // 2

    def neighbors(self, place):
        row, column = divmod(place, self.columns)
        return [
            other
            for other in self.places
            if abs(other // self.columns - row) + abs(other % self.columns - column) == 1
        ]

    def conquest(self, point=None):
        """Its continents are on lines 7 and 8, and its territories from line 11."""
        lines = ["[Map]", "author=The Tests", "image=grove.bmp", "wrap=no", ""]
        lines += ["[Continents]", "West Wood=3", "East Wood=2", "", "[Territories]"]
        for place in self.places:
            x, y = (point or self.point)(place)
            continent = "East Wood" if self.is_east(place) else "West Wood"
            neighbors = ",".join(map(self.name, self.neighbors(place)))
            lines.append(f"{self.name(place)},{x},{y},{continent},{neighbors}")
        return "\n".join(lines) + "\n"

    def domination(self):
        """Its continents are on lines 9 and 10, its territories from 12, and their borders next."""
        lines = ["; Made by The Tests", "name Old Grove", "", "[files]", "pic grove_pic.png"]
        lines += ["map grove_map.gif", "crd grove.cards"]
        lines += ["[continents]", "West_Wood 3 red", "East_Wood 2", "[countries]"]
        for place in self.places:
            x, y = self.point(place)
            lines.append(f"{place + 1} {self.name(place)} {1 + self.is_east(place)} {x} {y}")
        lines.append("[borders]")
        for place in self.places:
            lines.append(" ".join(str(n + 1) for n in (place, *self.neighbors(place))))
        return "\n".join(lines) + "\n"

    def bitmap(self, fill=lambda place: "white", outline=1):
        image = Image.new("RGB", self.size, SEA)
        for place in self.places:
            ImageDraw.Draw(image).rectangle(self.box(place), fill(place), "black", outline)
        return image

    def index_image(self, without=()):
        image = Image.new("L", self.size, 255)
        for place in self.places:
            left, top, right, bottom = self.box(place)
            if place not in without:
                ImageDraw.Draw(image).rectangle((left, top, right - 2, bottom - 2), place + 1)
        return image


def saved(image, kind="BMP", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 1)
    return buffer.getvalue()


GROVE = Grid()
CONQUEST = GROVE.conquest()
DOMINATION = GROVE.domination()
CARDS = """[cards]
Cannon 1
Infantry 2
Cavalry 12
wildcard
[missions]
0 0 0 1 0 0 Hold the west.
0 0 0 2 * 0 Hold the east, and one more.
0 6 2 0 0 0 Hold six, with two on each.
0 9 1 0 0 0 Hold nine.
2 9 1 0 0 0 Destroy PLAYER2.
"""
CONQUEST_FILES = {"grove.map": CONQUEST, "grove.bmp": saved(GROVE.bitmap())}
DOMINATION_FILES = {
    "grove.map": DOMINATION,
    "grove_map.gif": saved(GROVE.index_image(), "GIF"),
    "grove_pic.png": saved(GROVE.bitmap(), "PNG"),
    "grove.cards": CARDS,
}


def imported(content, file_name="grove.map"):
    """Takes a map's text or bytes, or a dict of files to zip."""
    if isinstance(content, dict):
        content = zipped(content)
    return import_map(content.encode() if isinstance(content, str) else content, file_name)


def refused(content, file_name="grove.map"):
    with pytest.raises(Unplayable) as refusal:
        imported(content, file_name)
    return refusal.value.flaw


def causes(result):
    return [flaw.cause for flaw in result.flaws]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)
