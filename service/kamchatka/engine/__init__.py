"""A game to think with: no server, no store, no clock. See docs/engine.md."""

from kamchatka.bots.simulation import Simulation, legal_commands
from kamchatka.engine.chances import win_chances
from kamchatka.engine.replays import Decision, Replay, replay

__all__ = ["Decision", "Replay", "Simulation", "legal_commands", "replay", "win_chances"]
