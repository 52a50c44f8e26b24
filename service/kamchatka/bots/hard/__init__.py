"""The level that plans campaigns along routes, and judges where each would leave it."""

from kamchatka.bots.hard.player import HardBot

__all__ = ["HardBot"]
