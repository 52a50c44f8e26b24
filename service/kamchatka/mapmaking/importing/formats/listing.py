"""What a map file says, in either format, with the lines that say it."""

from dataclasses import dataclass, field, replace

from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.boards.validation import MOST_TERRITORIES, check_size
from kamchatka.mapmaking.importing.formats.text import Line, Sections, plain


@dataclass(frozen=True, slots=True)
class ListedContinent:
    name: str
    bonus: int
    line: int


@dataclass(slots=True)
class ListedTerritory:
    name: str
    # The continent and the neighbours are places in the listing, from 0.
    continent: int
    point: tuple[int, int] | None
    line: int
    borders_line: int
    # What Domination's cards and index image call it.
    number: int = 0
    neighbors: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class NamedFile:
    name: str = ""
    line: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    is_domination: bool
    continents: list[ListedContinent]
    territories: list[ListedTerritory]
    territories_line: int
    title: str
    author: str
    # The picture that has the shapes, and those that are only for show.
    picture: NamedFile
    other_pictures: tuple[str, ...] = ()
    cards: NamedFile = NamedFile()
    wraps: bool = False


def check_counts(sections: Sections, heading: str, territories: list[Line]) -> None:
    """Refuses a map that lacks a whole part, or is too long to be worth reading."""
    if not sections["continents"]:
        line = sections.start("continents") or sections.start(heading)
        raise Unplayable(Flaw("no_continents", "The map lists no continents.", line=line))
    if len(territories) > MOST_TERRITORIES or not territories:
        line = territories[MOST_TERRITORIES].number if territories else sections.start(heading)
        try:
            check_size(len(territories))
        except Unplayable as refusal:
            raise Unplayable(replace(refusal.flaw, line=line)) from None


def unknown_continent(line: Line, territory: str, continent: str) -> Unplayable:
    continent = plain(continent)
    detail = f'{territory} is in the continent "{continent}", which the map does not have.'
    return line.refusal("unknown_continent", detail, continent)


def unknown_neighbor(line: Line, territory: str, neighbor: str) -> Unplayable:
    neighbor = plain(neighbor)
    detail = f'{territory} borders the territory "{neighbor}", which the map does not have.'
    return line.refusal("unknown_territory", detail, neighbor)
