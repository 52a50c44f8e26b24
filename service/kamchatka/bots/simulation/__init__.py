"""Looking ahead. Built-in bots import it from here, and everyone else from `kamchatka.engine`."""

from kamchatka.bots.simulation.choices import legal_commands
from kamchatka.bots.simulation.game import Simulation

__all__ = ["Simulation", "legal_commands"]
