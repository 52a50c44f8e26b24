"""The places at the table."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from kamchatka.rules.missions import Mission
from kamchatka.rules.named import Named

BOT_LEVELS = ("easy", "normal", "hard", "master")
MOST_DEFENSE_DICE = 2


class SeatKind(Named):
    UNSPECIFIED = 0
    OPEN = 1
    PLAYER = 2
    BOT = 3
    NEUTRAL = 4


class Color(Named):
    UNSPECIFIED = 0
    ORANGE = 1
    BLUE = 2
    GREEN = 3
    YELLOW = 4
    RED = 5
    PURPLE = 6
    GRAY = 7
    WHITE = 8
    BLACK = 9


ARMY_COLORS = tuple(color for color in Color if color not in (Color.UNSPECIFIED, Color.GRAY))


class Defense(Named):
    UNSPECIFIED = 0
    MOST_DICE = 1
    ONE_DIE = 2
    ASK = 3


@dataclass(frozen=True, slots=True)
class Occupant:
    """Who sits in a seat."""

    kind: SeatKind = SeatKind.UNSPECIFIED
    color: Color = Color.UNSPECIFIED
    name: str = ""
    player_id: str = ""
    bot: str = ""
    program: bool = False
    invited: bool = False
    team: int = 0


_OCCUPANT_FIELDS = [field.name for field in fields(Occupant)]


class SeatState(NamedTuple):
    """What seldom changes about a seat. Copies of a state share it."""

    number: int
    kind: SeatKind
    color: Color
    name: str
    player_id: str
    bot: str
    program: bool
    invited: bool
    team: int = 0
    eliminated: bool = False
    resigned: bool = False
    mission: Mission | None = None
    capital: str = ""
    defense: Defense = Defense.MOST_DICE
    away: bool = False
    time_outs: int = 0
    away_votes: tuple[int, ...] = ()
    wants_end: bool = False
    auto_setup: bool = False
    asked_to_end: bool = False
    former_player_ids: tuple[str, ...] = ()
    # A former holder has taken it back, so no code can take it again.
    taken_back: bool = False
    # The move by which it resigned or was eliminated, whichever came first.
    out_version: int = 0
    # The move by which it went away, unless it has come back. It outlasts `away`.
    away_version: int = 0
    helped: bool = False

    @classmethod
    def taken_by(cls, occupant: Occupant, number: int) -> "SeatState":
        return cls(number, **{name: getattr(occupant, name) for name in _OCCUPANT_FIELDS})

    @property
    def occupant(self) -> Occupant:
        return Occupant(**{name: getattr(self, name) for name in _OCCUPANT_FIELDS})

    @property
    def can_win(self) -> bool:
        return not (self.eliminated or self.resigned or self.kind is SeatKind.NEUTRAL)

    @property
    def defense_dice(self) -> int:
        """The most that it rolls, whether it is asked, away or neither."""
        return 1 if self.defense is Defense.ONE_DIE else MOST_DEFENSE_DICE


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat as one viewer sees it."""

    number: int = 0
    kind: SeatKind = SeatKind.UNSPECIFIED
    color: Color = Color.UNSPECIFIED
    name: str = ""
    player_id: str = ""
    bot: str = ""
    eliminated: bool = False
    reserve: int = 0
    income: int = 0
    card_count: int = 0
    cards: tuple[str, ...] = ()
    mission: Mission | None = None
    capital: str = ""
    defense: Defense = Defense.UNSPECIFIED
    away: bool = False
    resigned: bool = False
    program: bool = False
    wants_end: bool = False
    away_votes: tuple[int, ...] = ()
    auto_setup: bool = False
    defense_dice: int = 0
    invited: bool = False
    former_player_ids: tuple[str, ...] = ()
    asked_to_end: bool = False
    team: int = 0
    place: int = 0
    helped: bool = False

    @property
    def can_win(self) -> bool:
        return not (self.eliminated or self.resigned or self.kind is SeatKind.NEUTRAL)


def side_of(seats: Sequence[Seat | SeatState], number: int) -> tuple[int, ...]:
    """A seat and its allies, in seat order. One that has resigned is on no side, nor is seat 0."""
    if not number or (seat := seats[number - 1]).resigned:
        return ()
    if not seat.team:
        return (number,)
    return tuple([s.number for s in seats if s.team == seat.team and not s.resigned])
