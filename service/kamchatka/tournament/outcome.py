"""How one game of a tournament went."""

from dataclasses import dataclass

from kamchatka.tournament.terms import FAULTS_TO_FORFEIT


@dataclass(frozen=True, slots=True)
class Outcome:
    game: int
    seats: tuple[str, ...]
    """The entries' names, by seat."""
    winners: tuple[int, ...]
    """Seats, numbered from 1."""
    rounds: int
    faults: tuple[tuple[str, ...], ...]
    """Their causes, by seat."""

    def forfeited(self, seat: int) -> bool:
        return len(self.faults[seat - 1]) >= FAULTS_TO_FORFEIT
