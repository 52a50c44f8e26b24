"""A game to think with: no server, no store, no clock. See docs/engine.md."""

from kamchatka.bots.simulation import Simulation, legal_commands

__all__ = ["Simulation", "legal_commands"]
