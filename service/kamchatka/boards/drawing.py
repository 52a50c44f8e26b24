"""What a screen needs to show a board. drawing.proto explains each field."""

from dataclasses import dataclass, field

TINTS = 6


@dataclass(frozen=True, slots=True)
class DrawnTerritory:
    id: str
    continent: str
    names: dict[str, str]
    path: str
    badge: tuple[int, ...]
    box: tuple[int, ...]
    posts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DrawnContinent:
    id: str
    names: dict[str, str]
    label: tuple[int, ...]
    waters: str = ""
    bonus: int = 0
    tint: int = 0


@dataclass(frozen=True, slots=True)
class Lane:
    source: str
    target: str
    curve: tuple[int, ...]
    one_way: bool = False


@dataclass(frozen=True, slots=True)
class Drawing:
    width: int
    height: int
    territories: tuple[DrawnTerritory, ...]
    continents: tuple[DrawnContinent, ...]
    divides: str = ""
    walls: str = ""
    lanes: tuple[Lane, ...] = ()
    gates: tuple[Lane, ...] = ()
    compass: tuple[int, ...] = ()
    names: dict[str, str] = field(default_factory=dict)
    credit: str = ""
