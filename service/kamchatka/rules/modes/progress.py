"""How far a seat has come towards its goal. game.proto explains each field."""

from dataclasses import dataclass

from kamchatka.rules.named import Named
from kamchatka.rules.state import State


class ProgressKind(Named):
    UNSPECIFIED = 0
    TERRITORIES = 1
    STRONGHOLDS = 2
    CONTINENT = 3
    DESTROY = 4
    CAPITALS = 5
    OWN_CAPITAL = 6


@dataclass(slots=True)
class Progress:
    kind: ProgressKind
    have: int
    need: int
    missing: tuple[str, ...] = ()
    continent: str = ""
    seat: int = 0


def holding(kind: ProgressKind, state: State, seat: int, wanted: int) -> Progress:
    """Towards holding every territory of a mask."""
    missing = state.board.ids_of(wanted & ~state.held[seat])
    return Progress(kind, wanted.bit_count() - len(missing), wanted.bit_count(), missing)


def destroying(state: State, victim: int) -> Progress:
    missing, need = state.board.ids_of(state.held[victim]), len(state.owners)
    return Progress(ProgressKind.DESTROY, need - len(missing), need, missing, seat=victim)
