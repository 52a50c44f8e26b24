"""The map. A set of territories is often a mask: an int whose bit i stands for territory i."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache, reduce
from operator import or_

from kamchatka.rules.missions import Mission
from kamchatka.rules.named import Named
from kamchatka.rules.refusal import known_id

# The rulebook's numbers are for a board of this size, and are scaled for others.
CLASSIC_SIZE = 42
WORLD_ID = "world"
NO_WILD_CARDS = -1
LEAST_INCOME = 3
# Most commands leave most masks as they were, so what is worked out from one is kept for a while.
_MASKS_KEPT = 2048


class Symbol(Named):
    UNSPECIFIED = 0
    INFANTRY = 1
    CAVALRY = 2
    ARTILLERY = 3


@dataclass(frozen=True, slots=True)
class Continent:
    id: str
    name: str
    bonus: int


@dataclass(frozen=True, slots=True)
class Territory:
    id: str
    name: str
    continent: str
    neighbors: tuple[str, ...]
    symbol: Symbol


def mask_of(territories: Iterable[int]) -> int:
    return sum([1 << territory for territory in territories])


@lru_cache(_MASKS_KEPT)
def members(mask: int) -> tuple[int, ...]:
    """The territories of a mask, in board order."""
    found: tuple[int, ...] = ()
    for place, byte in enumerate(mask.to_bytes((mask.bit_length() + 7) // 8, "little")):
        found += _members_of_byte(place, byte)
    return found


@cache
def _members_of_byte(place: int, byte: int) -> tuple[int, ...]:
    return tuple([8 * place + bit for bit in range(8) if byte >> bit & 1])


@dataclass(frozen=True)
class Board:
    id: str = ""
    continents: tuple[Continent, ...] = ()
    territories: tuple[Territory, ...] = ()
    title: str = ""
    # Without these two, the board has the default ones.
    missions: tuple[Mission, ...] = ()
    wild_cards: int = 0
    drawing_hash: str = ""

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(territory.id for territory in self.territories)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each territory's place in board order."""
        return {territory: i for i, territory in enumerate(self.ids)}

    @cached_property
    def neighbors(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(self.index[n] for n in t.neighbors) for t in self.territories)

    @cached_property
    def neighbor_masks(self) -> tuple[int, ...]:
        return tuple(map(mask_of, self.neighbors))

    @cached_property
    def attackers(self) -> tuple[tuple[int, ...], ...]:
        """For each territory, those that reach it: its neighbours, unless a border is one-way."""
        return tuple(map(members, self.attacker_masks))

    @cached_property
    def attacker_masks(self) -> tuple[int, ...]:
        masks = [0] * len(self.territories)
        for source, targets in enumerate(self.neighbors):
            for target in targets:
                masks[target] |= 1 << source
        return tuple(masks)

    @cached_property
    def has_one_way_borders(self) -> bool:
        return self.attacker_masks != self.neighbor_masks

    @cached_property
    def continent_masks(self) -> dict[str, int]:
        return {
            c.id: mask_of(i for i, t in enumerate(self.territories) if t.continent == c.id)
            for c in self.continents
        }

    @cached_property
    def cards(self) -> dict[str, Symbol | None]:
        """The deck in order, with each card's symbol. A wild card has none."""
        wild = self.wild_cards or max(2, 2 * len(self.territories) // CLASSIC_SIZE)
        pictured = {t.id: t.symbol for t in self.territories if t.symbol}
        return pictured | dict.fromkeys(f"wild_{number}" for number in range(1, wild + 1))

    @cached_property
    def _bonuses(self) -> tuple[tuple[int, int], ...]:
        return tuple((self.continent_masks[c.id], c.bonus) for c in self.continents)

    def __hash__(self) -> int:
        """Boards are keys of caches, and hashing every territory for each look-up is slow."""
        return hash(self.id)

    def __reduce__(self) -> tuple[type["Board"], tuple[object, ...]]:
        """A pickle leaves out all that can be worked out again."""
        return Board, tuple(getattr(self, field.name) for field in fields(self))

    def scaled(self, number: int) -> int:
        """One of the rulebook's numbers for a board of this size, rounded up."""
        return -(-number * len(self.territories) // CLASSIC_SIZE)

    def find(self, typed: str, field: str = "territory") -> int:
        """The place in board order of a territory that somebody named."""
        found = self.index.get(typed)
        if found is None:
            return self.index[known_id(typed, self.index, "territory", field)]
        return found

    def name(self, territory: int) -> str:
        return self.territories[territory].name

    @cached_property
    def ids_of(self) -> Callable[[int], tuple[str, ...]]:
        """Gives the ids of a mask's territories."""
        ids = self.ids
        return lru_cache(_MASKS_KEPT)(lambda mask: tuple([ids[i] for i in members(mask)]))

    @cached_property
    def in_sight_of(self) -> Callable[[int], int]:
        """Gives a mask with all that lies across a border from it, in either direction."""
        near = [a | b for a, b in zip(self.neighbor_masks, self.attacker_masks, strict=True)]
        return lru_cache(_MASKS_KEPT)(
            lambda held: reduce(or_, [near[i] for i in members(held)], held)
        )

    def reached_from(self, mask: int) -> int:
        """The mask of all that a border leads to from a mask."""
        return reduce(or_, [self.neighbor_masks[i] for i in members(mask)], 0)

    def continents_within(self, held: int) -> tuple[str, ...]:
        return tuple([c for c, mask in self.continent_masks.items() if held & mask == mask])

    @cached_property
    def income(self) -> Callable[[int], int]:
        """Gives what the territories of a mask pay at the start of a turn."""
        return lru_cache(_MASKS_KEPT)(self._income)

    def _income(self, held: int) -> int:
        troops = held.bit_count() // 3
        if troops < LEAST_INCOME:
            troops = LEAST_INCOME
        for mask, bonus in self._bonuses:
            if held & mask == mask:
                troops += bonus
        return troops

    def chain(self, start: int, within: int, *, backwards: bool = False) -> int:
        """The mask of all that can be reached from a territory without leaving a mask."""
        masks = self.attacker_masks if backwards else self.neighbor_masks
        reached = edge = 1 << start
        while edge:
            lowest = edge & -edge
            new = masks[lowest.bit_length() - 1] & within & ~reached
            reached |= new
            edge = edge ^ lowest | new
        return reached
