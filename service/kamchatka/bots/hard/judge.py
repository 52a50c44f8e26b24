"""The viewer's chance of winning if its turn ended in a given position.

The model rates every seat, so the viewer gains most by hurting the leader and little by an even
trade with one of several rivals. It is told nothing of who sits where. In a team, the viewer's
chance is that of its side.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.census import Array
from kamchatka.analysis.features import Reading, Survey
from kamchatka.analysis.model import Model
from kamchatka.rules import View
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.modes.mission_deck import mission_deck

# Positions in one go. More would make the matrix library start threads.
_BATCH = 112
# From this round on, land counts for more and more, so that no game stands still.
_PATIENT_ROUNDS = 25
# Troops that can still attack in this turn are worth so much more than those that cannot.
_FREEDOM, _WINDFALL = 0.1, 0.25


@dataclass(slots=True)
class Outcome:
    """A position, as its difference from another."""

    troops: dict[int, float] = field(default_factory=dict)
    taken: list[int] = field(default_factory=list)
    unplaced: int = 0


class Judge:
    def __init__(self, view: View, model: Model, trades: int = 0) -> None:
        """`trades` is how many more sets the viewer is taken to have traded."""
        self.view, self._model = view, model
        # The viewer is the last of the survey's seats.
        self._survey = Survey(view, view.viewer_seat + 1, view.sets_traded + trades)
        self._cards = self._survey.cards.copy()
        self._cards[-1] -= 3 * trades

    def chances(
        self,
        owners: list[int],
        troops: list[int],
        outcomes: list[Outcome],
        earned: bool,
        depot: int = 0,
    ) -> list[float]:
        """`earned` is whether the viewer has conquered already. Unplaced troops wait in `depot`."""
        found: list[float] = []
        for start in range(0, len(outcomes), _BATCH):
            batch = outcomes[start : start + _BATCH]
            size = len(batch)
            all_owners = np.repeat(np.array(owners, "f")[:, None], size, axis=1)
            all_troops = np.repeat(np.array(troops, "f")[:, None], size, axis=1)
            taken = [t * size + i for i, outcome in enumerate(batch) for t in outcome.taken]
            changed = [t * size + i for i, outcome in enumerate(batch) for t in outcome.troops]
            all_owners.put(taken, self.view.viewer_seat)
            all_troops.put(changed, [n for outcome in batch for n in outcome.troops.values()])
            all_troops[depot] += [(1 + _FREEDOM) * outcome.unplaced for outcome in batch]
            cards = self._hands(all_owners, all_troops, batch)
            cards[-1] += [earned or bool(outcome.taken) for outcome in batch]
            found += self._chances(self._survey.read(all_owners, all_troops, cards)).tolist()
        return found

    def _hands(self, owners: Array, troops: Array, outcomes: list[Outcome]) -> Array:
        """The viewer takes its victims' cards, and adds to `troops` what a forced trade pays."""
        standing = (owners == self._survey.numbers[:, None, None]).any(1)
        cards: Array = self._cards * standing
        captured = (self._cards * ~standing).sum(0)
        cards[-1] += captured
        for i in np.flatnonzero((captured > 0) & (cards[-1] > FULL_HAND)):
            sets = (cards[-1, i] - FULL_HAND) // 3 + 1
            cards[-1, i] -= 3 * sets
            post = (outcomes[i].taken or [owners[:, i].tolist().index(self.view.viewer_seat)])[-1]
            troops[post, i] += sets * self._survey.set * (1 + _WINDFALL)
        return cards

    def _chances(self, reading: Reading) -> NDArray[np.float64]:
        scores = self._model.run(reading.features, reading.alive).scores
        chances: NDArray[np.float64] = side_chances(self.view, self._survey, reading, scores)[-1]
        return np.where(reading.won[-1], 1, chances * unspoiled(self.view, reading.alive))


def side_chances(
    view: View, survey: Survey, reading: Reading, scores: Array
) -> NDArray[np.float64]:
    """From a model's scores, and from the land where time is running out."""
    alive, sides = reading.alive, survey.sides
    scores = sides.scores(scores, alive)
    last_round = view.last_round or view.rules.round_limit
    urgency = min(max(0, view.round - _PATIENT_ROUNDS) / 5, 10)
    if last_round and view.round >= last_round - 1:
        urgency = 20 if view.round >= last_round else max(urgency, 2)
    if urgency:
        land = reading["land"] - 0.3 * reading["exposed"]
        # Dividing by the set's share turns a share of the seat's means back into a number.
        land *= survey.set / reading["set"] / len(view.owners)
        scores += urgency * (sides.total(land * alive) + 3 * reading["capitals"])
    return sides.chances(scores, alive)


def unspoiled(view: View, alive: Array) -> Array | float:
    """The chance that no army has fallen which a rival had to destroy, at anyone's hand."""
    deck = mission_deck(view.board, len(view.seats)) if view.me.mission else []
    if not any(mission.destroy_seat for mission in deck):
        return 1
    harmless = 1 - 1 / max(2, len(deck) - 1)
    chance: Array = harmless ** ((1 - alive).sum(0) * (alive.sum(0) - 1))
    return chance
