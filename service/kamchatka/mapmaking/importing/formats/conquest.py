"""Conquest's format: [Map], [Continents] and [Territories], which refer to each other by name."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import dist

from kamchatka.boards.validation import MOST_BORDERS, MOST_CREDIT_LENGTH
from kamchatka.mapmaking.importing.formats.listing import (
    ListedContinent,
    ListedTerritory,
    Listing,
    NamedFile,
    check_counts,
    unknown_continent,
    unknown_neighbor,
)
from kamchatka.mapmaking.importing.formats.text import (
    Line,
    Sections,
    folded,
    plain,
    point_from,
    whole_number,
)


@dataclass(frozen=True)
class _Row:
    line: Line
    name: str
    point: tuple[int, int] | None
    continent: str
    neighbors: tuple[str, ...]

    @cached_property
    def folded_neighbors(self) -> set[str]:
        return set(map(folded, self.neighbors))


def read(sections: Sections) -> Listing:
    lines = _without_copies(sections["territories"])
    check_counts(sections, "territories", lines)
    continents = [_continent(line) for line in sections["continents"]]
    settings: defaultdict[str, Line] = defaultdict(lambda: Line(0, ""))
    for line in sections[""] + sections["map"]:
        key, _, value = line.text.partition("=")
        settings[folded(key)] = Line(line.number, value.strip(", \t"))
    return Listing(
        is_domination=False,
        continents=continents,
        territories=_territories([_row(line) for line in lines], continents),
        territories_line=sections.start("territories"),
        title=plain(settings["name"].text),
        author=plain(settings["author"].text, MOST_CREDIT_LENGTH),
        picture=NamedFile(settings["image"].text, settings["image"].number),
        wraps=folded(settings["wrap"].text) in ("yes", "true", "1"),
    )


def _without_copies(lines: list[Line]) -> list[Line]:
    """A line that was pasted twice is one territory."""
    first: dict[str, Line] = {}
    for line in lines:
        first.setdefault(line.text, line)
    return list(first.values())


def _continent(line: Line) -> ListedContinent:
    name, _, value = line.text.rpartition("=")
    bonus = whole_number(value.rstrip(", \t"))
    if bonus is None or not plain(name):
        raise line.malformed("a continent as name=bonus")
    return ListedContinent(plain(name), bonus, line.number)


def _row(line: Line) -> _Row:
    fields = [field.strip() for field in line.text.split(",")]
    if len(fields) >= 4:
        name, x, y, continent, *neighbors = fields
        point = point_from(x, y)
        # Some map editors leave the point empty.
        if plain(name) and point_from(x or "0", y or "0"):
            return _Row(line, name, point, continent, tuple(dict.fromkeys(filter(None, neighbors))))
    raise line.malformed("a territory as name,x,y,continent,neighbours")


def _territories(rows: list[_Row], continents: list[ListedContinent]) -> list[ListedTerritory]:
    # Of two continents that fit, the first in the file is meant.
    last_first = list(enumerate(continents))[::-1]
    exactly = {continent.name: place for place, continent in last_first}
    loosely = {folded(continent.name): place for place, continent in last_first}
    named = defaultdict(list)
    for place, row in enumerate(rows):
        named[folded(row.name)].append(place)

    territories = []
    borders = 0
    for place, row in enumerate(rows):
        name, wanted, number = plain(row.name), plain(row.continent), row.line.number
        continent = exactly.get(wanted, loosely.get(folded(wanted)))
        if continent is None:
            raise unknown_continent(row.line, name, wanted)
        territory = ListedTerritory(name, continent, row.point, number, number)
        for neighbor in row.neighbors:
            if not (namesakes := named.get(folded(neighbor))):
                raise unknown_neighbor(row.line, name, neighbor)
            territory.neighbors += _meant(neighbor, namesakes, place, rows)
            # Namesakes are slow to tell apart, so a hopeless map is not read to its end.
            if borders + len(territory.neighbors) > 2 * MOST_BORDERS:
                detail = f"The map lists more than {MOST_BORDERS} neighbours in all."
                raise row.line.refusal("too_many_borders", detail)
        borders += len(territory.neighbors)
        territories.append(territory)
    return territories


def _meant(name: str, namesakes: list[int], source: int, rows: list[_Row]) -> list[int]:
    """Of several territories with one name: those that list the source too, or else the nearest."""
    if len(namesakes) == 1:
        return namesakes
    others = [place for place in namesakes if place != source]
    others = [place for place in others if rows[place].name == name] or others
    own_name, own_point = folded(rows[source].name), rows[source].point or (0, 0)
    mutual = [place for place in others if own_name in rows[place].folded_neighbors]
    return mutual or [min(others, key=lambda place: dist(rows[place].point or (0, 0), own_point))]
