"""Small maps for the tests of everything that takes one."""

import io
import zipfile

from PIL import Image, ImageDraw

_COLUMNS, _CELL = 4, 60


def grid_map(name="Chequers", rows=3, cell=_CELL):
    """A Domination map of squares, in which each row is a continent. It names two more files."""
    count = rows * _COLUMNS
    lines = [f"name {name}", "[files]", "map grid.png", "crd grid.cards", "[continents]"]
    lines += [f"Row_{row + 1} 2" for row in range(rows)]
    lines.append("[countries]")
    for place in range(count):
        row, column = divmod(place, _COLUMNS)
        x, y = (cell * (n + 1) + cell // 2 for n in (column, row))
        lines.append(f"{place + 1} Square_{place + 1} {row + 1} {x} {y}")
    lines.append("[borders]")
    for place in range(count):
        near = [other for other in range(count) if _are_beside(place, other)]
        lines.append(" ".join(str(each + 1) for each in (place, *near)))
    return "\n".join(lines).encode()


def _are_beside(one, other):
    (row, column), (other_row, other_column) = divmod(one, _COLUMNS), divmod(other, _COLUMNS)
    return abs(row - other_row) + abs(column - other_column) == 1


def grid_files(name="Chequers", rows=3, cell=_CELL):
    """The map with its picture and its cards, by their names."""
    picture = Image.new("L", (cell * (_COLUMNS + 2), cell * (rows + 2)), 255)
    for place in range(rows * _COLUMNS):
        top, left = (cell * (n + 1) for n in divmod(place, _COLUMNS))
        ImageDraw.Draw(picture).rectangle((left, top, left + cell, top + cell), place + 1)
    picture.save(png := io.BytesIO(), "PNG")
    cards = ["[cards]", *(f"Infantry {n + 1}" for n in range(rows * _COLUMNS)), "wildcard"]
    return {
        "grid.map": grid_map(name, rows, cell),
        "grid.png": png.getvalue(),
        "grid.cards": "\n".join(cards).encode(),
    }


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def broken_map():
    """Its last line, the 34th, names a neighbour that does not exist."""
    return grid_map() + b" 77"
