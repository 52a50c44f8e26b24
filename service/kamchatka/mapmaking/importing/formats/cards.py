"""Domination's .cards format: [cards] and [missions]. No line of it is reason to refuse a map."""

from dataclasses import dataclass, field

from kamchatka.mapmaking.importing.formats.domination import words_of
from kamchatka.mapmaking.importing.formats.text import Line, Sections, folded, whole_number
from kamchatka.rules import Symbol

_SYMBOLS = {
    "infantry": Symbol.INFANTRY,
    "cavalry": Symbol.CAVALRY,
    "cannon": Symbol.ARTILLERY,
    "artillery": Symbol.ARTILLERY,
}


@dataclass(frozen=True, slots=True)
class ListedCard:
    symbol: Symbol
    territory: int
    line: int


@dataclass(frozen=True, slots=True)
class ListedMission:
    # The player to destroy, or 0. With one, the territories are for a player who draws itself.
    target: int
    territories: int
    troops: int
    continents: tuple[int, ...]
    any_continents: int
    line: int


@dataclass(frozen=True, slots=True)
class ListedDeck:
    cards: list[ListedCard] = field(default_factory=list)
    wild_lines: list[int] = field(default_factory=list)
    missions: list[ListedMission] = field(default_factory=list)
    bad_card_lines: list[int] = field(default_factory=list)
    bad_mission_lines: list[int] = field(default_factory=list)


def read_deck(data: bytes) -> ListedDeck:
    sections, deck = Sections(data), ListedDeck()
    for line in sections["cards"]:
        kind, *rest = map(folded, words_of(line))
        if kind == "wildcard":
            deck.wild_lines.append(line.number)
        elif kind in _SYMBOLS and rest and (number := whole_number(rest[0])) is not None:
            deck.cards.append(ListedCard(_SYMBOLS[kind], number, line.number))
        else:
            deck.bad_card_lines.append(line.number)
    for line in sections["missions"]:
        if mission := _mission(line):
            deck.missions.append(mission)
        else:
            deck.bad_mission_lines.append(line.number)
    return deck


def _mission(line: Line) -> ListedMission | None:
    words = words_of(line)[:6]
    any_continents = words[3:].count("*")
    numbers = [number for word in words if (number := whole_number(word)) is not None]
    if len(numbers) + any_continents != 6:
        return None
    target, territories, troops, *continents = numbers
    named = tuple(filter(None, continents))
    return ListedMission(target, territories, troops, named, any_continents, line.number)
