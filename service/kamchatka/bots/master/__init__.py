"""The strongest level: it searches over whole turns, and looks through the rivals' replies."""

from kamchatka.bots.master.player import MasterBot

__all__ = ["MasterBot"]
