"""What the admins' calls answer with. admin.proto explains each field."""

from dataclasses import dataclass
from datetime import datetime

from kamchatka.client.records import ChatMessage, Player
from kamchatka.rules.named import Named


class ActKind(Named):
    UNSPECIFIED = 0
    MAKE_ADMIN = 1
    UNMAKE_ADMIN = 2
    BAN = 3
    UNBAN = 4
    RECOVER = 5
    ERASE = 6
    INVITE = 7
    REVOKE_INVITATION = 8
    REMOVE_MESSAGE = 9
    DISMISS_REPORT = 10
    REMOVE_BOARD = 11
    STAND_IN = 12
    END_GAME = 13
    DELETE_GAME = 14
    INVITE_ADMIN = 15


@dataclass(slots=True)
class Act:
    id: str
    time: datetime
    kind: ActKind
    admin: Player | None
    player: Player | None
    game_id: str
    subject: str


@dataclass(slots=True)
class Overview:
    players: int
    games: int
    boards: int
    megabytes: float
    backup_time: datetime | None


@dataclass(slots=True)
class SignInCode:
    code: str
    link: str
    expire_time: datetime


@dataclass(slots=True)
class InviteCode:
    id: str
    create_time: datetime
    expire_time: datetime
    uses_left: int
    admin: bool
    maker: Player | None


@dataclass(slots=True)
class NewInviteCode:
    code: str
    link: str
    invite: InviteCode


@dataclass(slots=True)
class Report:
    game_id: str
    message: ChatMessage
    reporters: tuple[Player, ...]
