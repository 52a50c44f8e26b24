"""What the calls answer with, beyond the rules' own objects. The proto files explain each field."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from kamchatka.rules import (
    Actor,
    Color,
    Command,
    Event,
    Mode,
    ModeOption,
    Phase,
    Progress,
    Rules,
    Seat,
    SeatKind,
    ServerCommand,
    TableAction,
    TableCommand,
    View,
    Wait,
)
from kamchatka.rules.events import GuestRemoved


@dataclass(slots=True)
class Offer:
    action: TableAction
    player_ids: tuple[str, ...]
    seats: tuple[int, ...]
    open_time: datetime | None


@dataclass(slots=True, repr=False)
class Game(View):
    """The `View` that a bot is given, and what only a game on a server has."""

    id: str
    deadline: datetime | None
    stall_time: datetime | None
    imported: bool
    rules_version: int = 0
    offers: tuple[Offer, ...] = ()
    progress: tuple[Progress, ...] = ()
    deserted: bool = False
    has_secrets: bool = False
    removed: tuple[GuestRemoved, ...] = ()
    fair_start_time: datetime | None = None
    yet_to_agree: tuple[int, ...] = ()
    vote_time: datetime | None = None
    listed: bool = False
    rated: bool = False
    invited_player_ids: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def my_move(self) -> bool:
        """The game waits for the viewing seat, and `legal` says what it may do."""
        return (
            bool(self.legal and not self.legal.come_back) and self.viewer_seat in self.waiting_for
        )

    def __repr__(self) -> str:
        return f"<Game {self.id} at move {self.version}: {self.phase.name}, round {self.round}>"


@dataclass(slots=True)
class GameSummary:
    id: str
    version: int
    mode: Mode
    phase: Phase
    round: int
    seats: tuple[Seat, ...]
    waiting_for: tuple[int, ...]
    winners: tuple[int, ...]
    deadline: datetime | None
    update_time: datetime
    paused: bool
    imported: bool
    host_player_id: str
    waits: tuple[Wait, ...] = ()
    board_id: str = ""
    timed_offers: tuple[Offer, ...] = ()
    listed: bool = False
    rated: bool = False
    rules: Rules | None = None
    invited_player_ids: tuple[str, ...] = ()


@dataclass(slots=True)
class TerritoryChange:
    territory: str
    owner: int
    troops: int


@dataclass(slots=True)
class Move:
    """One accepted command, its events, and what it changed."""

    version: int
    seat: int
    time: datetime
    events: tuple[Event, ...]
    actor: Actor
    command: Command | None
    table_command: TableCommand | None
    server_command: ServerCommand | None
    player_id: str
    changes: tuple[TerritoryChange, ...]
    seats: tuple[Seat, ...]
    phase: Phase
    turn_seat: int
    round: int
    sets_traded: int


class Played(NamedTuple):
    move: Move
    game: Game


@dataclass(slots=True)
class SeatRequest:
    """A seat of a new game. `SeatKind.PLAYER` is the caller, or is kept for `player_id`."""

    kind: SeatKind
    color: Color = Color.UNSPECIFIED
    name: str = ""
    bot: str = ""
    player_id: str = ""


@dataclass(slots=True)
class Options:
    modes: tuple[ModeOption, ...]
    bot_levels: tuple[str, ...]
    colors: tuple[Color, ...]


@dataclass(slots=True)
class ChatMessage:
    id: str
    seat: int
    name: str
    to_seat: int
    text: str
    time: datetime
    player_id: str
    to_player_id: str = ""
    to_name: str = ""
    to_team: int = 0


@dataclass(slots=True)
class Presence:
    seats: tuple[int, ...]
    spectators: int
    start_time: datetime | None = None


@dataclass(slots=True)
class Update:
    """What is new in a watched game. `game` is as it is after `moves`."""

    game: Game
    moves: tuple[Move, ...]
    chat: tuple[ChatMessage, ...]
    presence: Presence | None
    time: datetime
    removed_chat_ids: tuple[str, ...] = ()


@dataclass(slots=True)
class Player:
    id: str
    name: str
    program: bool
    admin: bool = False
    banned: bool = False


@dataclass(slots=True)
class Device:
    id: str
    name: str
    create_time: datetime
    current: bool
    push: bool
    screen: bool = False


@dataclass(slots=True)
class Code:
    code: str
    expire_time: datetime


@dataclass(slots=True)
class Server:
    version: str
    public_url: str
    push_key: str
    limits: dict[str, int]
    members_only: bool = False
