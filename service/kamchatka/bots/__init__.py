"""Programs that play: a view in, a command out."""

from kamchatka.bots.bot import Bot, win_chance
from kamchatka.bots.entrants import BotNotLoaded, make_bot
from kamchatka.bots.fog import fill_fog

__all__ = ["Bot", "BotNotLoaded", "fill_fog", "make_bot", "win_chance"]
