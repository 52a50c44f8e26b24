"""Commands that concern the table and not one seat's play. table.proto explains each field."""

from dataclasses import dataclass

from kamchatka.rules.missions import Mission
from kamchatka.rules.options import Rules
from kamchatka.rules.seats import Color, Occupant


@dataclass(slots=True)
class Holdings:
    cards: tuple[str, ...] = ()
    mission: Mission | None = None
    capital: str = ""
    resigned: bool = False


@dataclass(slots=True)
class Position:
    """A game set up by hand. It begins with the start of turn_seat's turn."""

    owners: tuple[int, ...]
    troops: tuple[int, ...]
    turn_seat: int = 1
    sets_traded: int = 0
    holdings: tuple[Holdings, ...] = ()
    round: int = 0
    discards: tuple[str, ...] = ()
    first_seat: int = 0


@dataclass(slots=True)
class Leave:
    seat: int = 0


@dataclass(slots=True)
class EditSeat:
    seat: int
    name: str = ""
    color: Color = Color.UNSPECIFIED


@dataclass(slots=True)
class ChangeRules:
    rules: Rules | None


@dataclass(slots=True)
class ShuffleSeats:
    pass


@dataclass(slots=True)
class ChooseTeam:
    seat: int
    team: int


@dataclass(slots=True)
class AddSeat:
    bot: str = ""
    name: str = ""


@dataclass(slots=True)
class RemoveSeat:
    seat: int


@dataclass(slots=True)
class OpenSeat:
    seat: int


@dataclass(slots=True)
class SeatBot:
    seat: int
    bot: str = ""
    name: str = ""


@dataclass(slots=True)
class Accept:
    entropy: str = ""


@dataclass(slots=True)
class LetBack:
    player_id: str


@dataclass(slots=True)
class CallOff:
    pass


@dataclass(slots=True)
class Pause:
    pass


@dataclass(slots=True)
class Resume:
    pass


@dataclass(slots=True)
class SetClock:
    turn_seconds: int


TableCommand = (
    Leave
    | EditSeat
    | ChangeRules
    | ShuffleSeats
    | AddSeat
    | RemoveSeat
    | OpenSeat
    | SeatBot
    | CallOff
    | Pause
    | Resume
    | SetClock
    | Accept
    | LetBack
    | ChooseTeam
)


@dataclass(slots=True)
class Create:
    """The seats leave out the neutral army, and a player's seat has its id and a name."""

    rules: Rules | None
    seats: tuple[Occupant, ...]
    position: Position | None = None
    origin_game_id: str = ""
    listed: bool = False
    rated: bool = False


@dataclass(slots=True)
class Join:
    seat: int
    name: str
    color: Color = Color.UNSPECIFIED
    program: bool = False
    entropy: str = ""


@dataclass(slots=True)
class Invite:
    seat: int
    guest: Occupant | None


@dataclass(slots=True)
class Start:
    entropy: str = ""


@dataclass(slots=True)
class HandOverSeat:
    seat: int
    program: bool = False


@dataclass(slots=True)
class LinkRematch:
    game_id: str
    replaces: str = ""


@dataclass(slots=True)
class MarkHelped:
    pass


@dataclass(slots=True)
class TimeOut:
    pass


@dataclass(slots=True)
class ExtendClock:
    seconds: int


@dataclass(slots=True)
class Abandon:
    pass


@dataclass(slots=True)
class CarryVote:
    seat: int


@dataclass(slots=True)
class SendAway:
    seat: int


@dataclass(slots=True)
class Stop:
    pass


# What the server does in no player's name.
ClockCommand = TimeOut | ExtendClock | Abandon | CarryVote | SendAway | Stop
ServerCommand = (
    Create | Join | Invite | Start | HandOverSeat | LinkRematch | MarkHelped | ClockCommand
)
