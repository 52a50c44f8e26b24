"""A game that can be stepped, copied and viewed, with no transport in it.

The server, the arena, the analysis and `verify` all play through `Game`.
"""

from kamchatka.referee.game import Game, TableStatus, first_move
from kamchatka.referee.guard import BotFault, GuardedBot

__all__ = ["BotFault", "Game", "GuardedBot", "TableStatus", "first_move"]
