"""The game itself: no I/O, clock, protobuf or global randomness.

`decide` checks a command and answers with events; `evolve` applies them. A state is only ever
the fold of its log. The commands and events are in `commands`, `table_commands` and `events`.
"""

from kamchatka.rules.board import Board, Continent, Symbol, Territory
from kamchatka.rules.chance import SEED_BYTES, Chance, SeededChance, commitment
from kamchatka.rules.commands import Command
from kamchatka.rules.decide import decide, decide_table
from kamchatka.rules.events import Absence, Battle, Event
from kamchatka.rules.evolve import evolve, evolve_move, moved_on
from kamchatka.rules.legal import Legal, PlaceOption, Reach, TradeOption, legal
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission
from kamchatka.rules.modes.catalog import ModeOption
from kamchatka.rules.modes.progress import Progress, ProgressKind
from kamchatka.rules.modes.sides import SideOption
from kamchatka.rules.move import Actor, Move
from kamchatka.rules.opening.position import MOST_POSITION_TROOPS, position_of
from kamchatka.rules.options import HIDDEN, CardValues, FortifyRule, Mode, Rules, Setup
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import BOT_LEVELS, Color, Defense, Occupant, Seat, SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table.absence import bot_seats
from kamchatka.rules.table.lobby import MOST_ENTROPY_LENGTH, MOST_LOBBY_MOVES, create
from kamchatka.rules.table.names import MOST_NAME_LENGTH, clean_name
from kamchatka.rules.table.offers import TableAction
from kamchatka.rules.table.timer import Timer, tick
from kamchatka.rules.table.waits import Wait, WaitReason
from kamchatka.rules.table_commands import Holdings, Position, ServerCommand, TableCommand
from kamchatka.rules.turn.compulsory import compulsory
from kamchatka.rules.turn.order import LAST_MOVE, MOVE_LIMIT
from kamchatka.rules.visibility.policies import view_move
from kamchatka.rules.visibility.views import View, view

__all__ = [
    "BOT_LEVELS",
    "HIDDEN",
    "LAST_MOVE",
    "MOST_ENTROPY_LENGTH",
    "MOST_LOBBY_MOVES",
    "MOST_NAME_LENGTH",
    "MOST_POSITION_TROOPS",
    "MOVE_LIMIT",
    "SEED_BYTES",
    "Absence",
    "Actor",
    "Battle",
    "Board",
    "CardValues",
    "Chance",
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
    "ModeOption",
    "Move",
    "Occupant",
    "Phase",
    "PlaceOption",
    "Position",
    "Progress",
    "ProgressKind",
    "Reach",
    "Refusal",
    "Rules",
    "Seat",
    "SeatKind",
    "SeededChance",
    "ServerCommand",
    "Setup",
    "SideOption",
    "State",
    "Symbol",
    "TableAction",
    "TableCommand",
    "Territory",
    "Timer",
    "TradeOption",
    "View",
    "Wait",
    "WaitReason",
    "bot_seats",
    "clean_name",
    "commitment",
    "compulsory",
    "create",
    "decide",
    "decide_table",
    "evolve",
    "evolve_move",
    "legal",
    "moved_on",
    "position_of",
    "tick",
    "view",
    "view_move",
]
