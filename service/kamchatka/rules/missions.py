"""What a secret mission can ask for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HoldContinents:
    continents: tuple[str, ...]
    any_others: int = 0


@dataclass(frozen=True, slots=True)
class HoldTerritories:
    count: int
    min_troops: int = 1


@dataclass(frozen=True, slots=True)
class Mission:
    """Exactly one of the three goals is set."""

    continents: HoldContinents | None = None
    territories: HoldTerritories | None = None
    destroy_seat: int = 0
