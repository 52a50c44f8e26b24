"""The one interface for the arena, the server and the network."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random

from kamchatka.rules import Command, View


class Bot(ABC):
    """Subclass it and write `act`. The constructor, if there is one, takes no arguments."""

    @cached_property
    def random(self) -> Random:
        """Seeded by the arena, so that a bot which draws from it repeats its games."""
        return Random()

    @abstractmethod
    def act(self, view: View) -> Command:
        """One of the commands in `view.legal`.

        A bot may be handed a game at any move, so what it remembers can only be a shortcut.
        """


def win_chance(attackers: int, defenders: int) -> float:
    """The chance that a blitz succeeds. `attackers` leaves out the troop that stays behind."""
    # Imported here, so that a bot which never asks does not load numpy.
    from kamchatka.bots.battles import forecast

    return forecast(attackers, defenders).chance
