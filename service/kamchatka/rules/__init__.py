"""The game itself: no I/O, clock, protobuf or global randomness.

`decide` checks a command and answers with events; `evolve` applies them. A state is only ever
the fold of its log. The commands and events are in `commands`, `table_commands` and `events`.
"""

from kamchatka.rules.board import Board, Continent, Symbol, Territory
from kamchatka.rules.commands import Command
from kamchatka.rules.events import Absence, Battle, Event
from kamchatka.rules.legal import Legal, PlaceOption, Reach, TradeOption, legal
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission
from kamchatka.rules.move import Actor, Move
from kamchatka.rules.names import MOST_NAME_LENGTH, clean_name
from kamchatka.rules.options import CardValues, FortifyRule, Mode, Rules, Setup
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import BOT_LEVELS, Color, Defense, Occupant, Seat, SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Holdings, Position, ServerCommand, TableCommand
from kamchatka.rules.view import View, view, view_move, view_seats

__all__ = [
    "BOT_LEVELS",
    "MOST_NAME_LENGTH",
    "Absence",
    "Actor",
    "Battle",
    "Board",
    "CardValues",
    "Color",
    "Command",
    "Continent",
    "Defense",
    "Ending",
    "Event",
    "FortifyRule",
    "HoldContinents",
    "HoldTerritories",
    "Holdings",
    "Legal",
    "Mission",
    "Mode",
    "Move",
    "Occupant",
    "Phase",
    "PlaceOption",
    "Position",
    "Reach",
    "Refusal",
    "Rules",
    "Seat",
    "SeatKind",
    "ServerCommand",
    "Setup",
    "State",
    "Symbol",
    "TableCommand",
    "Territory",
    "TradeOption",
    "View",
    "clean_name",
    "legal",
    "view",
    "view_move",
    "view_seats",
]
