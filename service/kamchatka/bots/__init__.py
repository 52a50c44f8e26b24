"""Programs that play: a view in, a command out."""

from kamchatka.bots.bot import Bot, win_chance
from kamchatka.bots.entrants import BotNotLoaded, make_bot

__all__ = ["Bot", "BotNotLoaded", "make_bot", "win_chance"]
