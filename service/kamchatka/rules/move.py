"""One entry of a game's log."""

from dataclasses import dataclass

from kamchatka.rules.commands import Command
from kamchatka.rules.events import Event
from kamchatka.rules.named import Named
from kamchatka.rules.table_commands import ServerCommand, TableCommand


class Actor(Named):
    UNSPECIFIED = 0
    PLAYER = 1
    BOT = 2
    STAND_IN = 3
    CLOCK = 4


@dataclass(slots=True)
class Move:
    """One accepted command and all that followed from it. One of the three commands is set."""

    version: int
    seat: int
    time: int
    """Milliseconds since 1970."""
    events: tuple[Event, ...]
    actor: Actor
    command: Command | None = None
    table_command: TableCommand | None = None
    server_command: ServerCommand | None = None
    player_id: str = ""
