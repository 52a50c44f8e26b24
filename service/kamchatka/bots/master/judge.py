"""Each seat's chance of winning in positions where a turn has just ended, by master's model."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.features import Reading
from kamchatka.analysis.model import Model
from kamchatka.bots.hard.judge import side_chances, unspoiled
from kamchatka.bots.master.features import FEATURES, Outlook
from kamchatka.bots.master.position import Position, chance_of_set
from kamchatka.rules import View

MODEL_FILE = Path(__file__).with_name("model.json")
# The hunter's share of its own and its victim's troops, as the model is told it.
_NEAR_KILL = 0.44
# Seats times territories times positions, in one go. More would not stay in the processor's cache.
_BATCH = 4 * 42 * 96
_UNKNOWN_HANDS = np.array([chance_of_set((), cards) for cards in range(6)], "f")


class Judge:
    def __init__(self, view: View, model: Model) -> None:
        """The view has its fog filled."""
        self.view, self._model = view, model
        self._outlook = cache(lambda mover: Outlook(view, mover + 1))

    def chances(self, positions: Sequence[Position], mover: int) -> NDArray[np.float64]:
        """By seat number and position, once `mover` has ended its turn. Allies share a chance."""
        outlook, me = self._outlook(mover), self.view.viewer_seat
        survey = outlook.survey
        seats = [seat.number for seat in survey.seats]
        found = np.zeros((len(self.view.seats) + 1, len(positions)))
        size = max(8, _BATCH // (len(seats) * len(self.view.owners)))
        for start in range(0, len(positions), size):
            batch = positions[start : start + size]
            reading = read(outlook, batch, me)
            scores = self._model.run(reading.features, reading.alive).scores
            chances = side_chances(self.view, survey, reading, scores)
            chances[seats.index(me)] *= unspoiled(self.view, reading.alive)
            won = reading.won[seats.index(mover)] > 0
            chances[:, won] = survey.sides.together[seats.index(mover)][:, None]
            found[seats, start : start + size] = chances
        return found

    def is_tense(self, positions: Sequence[Position]) -> bool:
        """Whether, in any of them, a seat is nearly strong enough to eliminate another."""
        me = self.view.viewer_seat
        reading = read(self._outlook(me), positions, me)
        return bool(reading.features[:, FEATURES.index("near_kill")].max() > _NEAR_KILL)


def read(outlook: Outlook, positions: Sequence[Position], viewer: int) -> Reading:
    seats = [seat.number for seat in outlook.survey.seats]
    owners = np.array([p.owners for p in positions], "f").T.copy()
    troops = np.array([p.troops for p in positions], "f").T.copy()
    cards = np.array([p.cards for p in positions]).T[seats]
    ready = _UNKNOWN_HANDS.take(cards, mode="clip")
    ready[seats.index(viewer)] = [chance_of_set(p.known, p.cards[viewer]) for p in positions]
    traded = np.array([p.sets_traded for p in positions], "f")
    return outlook.read(owners, troops, cards.astype("f"), traded, ready)


@cache
def trained_model() -> Model:
    return Model.load(MODEL_FILE, FEATURES)
