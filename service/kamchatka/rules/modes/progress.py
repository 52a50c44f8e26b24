"""How far a seat has come towards its goal. game.proto explains each field."""

from dataclasses import dataclass

from kamchatka.rules.named import Named
from kamchatka.rules.sight import sight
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
    missing = state.board.ids_of(wanted & ~(state.held[seat] | state.held_by_side(seat)))
    return Progress(kind, wanted.bit_count() - len(missing), wanted.bit_count(), missing)


def destroying(state: State, seat: int, victim: int) -> Progress:
    """Counts only what the seat can see."""
    seen, left = sight(state, seat), state.held[victim]
    have, missing = (seen & ~left).bit_count(), state.board.ids_of(seen & left)
    return Progress(ProgressKind.DESTROY, have, len(state.owners), missing, seat=victim)
