"""What master's model is told about each seat: all that hard's is, hard's verdict, and more."""

import numpy as np
from numpy.typing import ArrayLike

from kamchatka.analysis import features as basic
from kamchatka.analysis.census import Array, atlas_of, earlier
from kamchatka.analysis.features import Reading, Survey
from kamchatka.bots.hard.player import tuned_model
from kamchatka.bots.master.eliminations import cases_of, eliminations
from kamchatka.bots.master.kills import kills_of
from kamchatka.rules import View
from kamchatka.rules.cards import FULL_HAND, rising_value

_OWN = (
    *("hard_score", "teams", "ready", "ready_troops", "hand_3", "hand_4", "hand_5"),
    *("first_set", "second_set", "sets_to_come"),
    *("main", "main_range", "mobile", "outgunned", "striking", "scattered"),
    *("can_die", "can_die_first", "near_death", "dies", "can_kill", "near_kill", "kills"),
    *("kill_gain", "can_sweep", "sweeps", "swept", "double_kill", "foreseen", "foreseen_shift"),
)
FEATURES = (*basic.FEATURES, *_OWN)

_SET_VALUES = np.array([rising_value(traded) for traded in range(2000)], "f")


class Outlook:
    """Reads positions of one game, at the moment when the turn passes to `next_seat`."""

    def __init__(self, view: View, next_seat: int) -> None:
        self._view, self._atlas = view, atlas_of(view.board)
        self.survey = Survey(view, next_seat, view.sets_traded)
        self.skills = np.zeros((len(self.survey.seats), 1), "f")
        """In play, all are taken to be equals. In training it is known who is not."""
        self._rivals = 1 - self.survey.sides.together[:, :, None]
        self._fixed_set = None if view.next_set_troops else self.survey.set

    def read(
        self, owners: Array, troops: Array, cards: Array, traded: Array, ready: Array
    ) -> Reading:
        """`ready` is the chance that a hand has a set."""
        survey, value = self.survey, self._set_value(traded)
        survey.set = value
        reading = survey.read(owners, troops, cards)
        reading["skill"][:] = self.skills
        census, alive = reading.census, reading.alive
        army = census.armies.sum(1)
        means = army + 2 * census.income + cards * (value / 3)
        unit = 1 / (means + value / 3)
        cases = cases_of(census, cards, ready, lambda more: self._set_value(traded + more))
        kills = kills_of(self._atlas, census, cases.pools, cases.reliefs)
        force = (kills.main + census.income + ready * value) * alive
        strongest = (self._rivals * (force * kills.range)[:, None]).max(0)
        found: dict[str, ArrayLike] = {
            "hard_score": tuned_model().run(reading.features, alive).scores,
            "teams": survey.sides.has_allies,
            "ready": ready,
            "ready_troops": ready * value * unit,
            "hand_3": cards >= 3,
            "hand_4": cards >= 4,
            "hand_5": cards >= FULL_HAND,
            **{name: paid * unit for name, paid in self._trades(cards, traded, alive).items()},
            "main": kills.main * unit,
            "main_range": kills.range,
            "mobile": kills.main * np.sqrt(kills.range) * unit,
            "outgunned": strongest / (strongest + force + 1),
            "striking": force * np.sqrt(kills.range) / (force.sum(0) + 1),
            "scattered": (army - census.land - kills.main) * unit,
            **eliminations(kills, cases, means * alive, self._rivals * alive * alive[:, None]),
        }
        more = np.zeros((len(cards), len(_OWN), owners.shape[1]), "f")
        for name, values in found.items():
            more[:, _OWN.index(name)] = values
        reading.features = np.concatenate((reading.features, more), axis=1)
        return reading

    def _set_value(self, traded: Array) -> Array:
        if self._fixed_set:
            return np.full_like(traded, self._fixed_set)
        return _SET_VALUES.take(traded.astype(np.intp), mode="clip")

    def _trades(self, cards: Array, traded: Array, alive: Array) -> dict[str, Array]:
        """What each seat's next two sets pay, if all earn a card a turn and trade late."""
        due = np.maximum(0, FULL_HAND - cards) + earlier(alive, np.add) / alive.sum(0)
        paid = []
        for later in (0, 3):
            before = np.ceil(np.maximum(0, due[:, None] + later - due) / 3 - 1e-4)
            paid.append(self._set_value(traded + (before * alive).sum(1)))
        first, second = paid[0] * 0.85**due, paid[1] * 0.85 ** (due + 3)
        return {"first_set": first, "second_set": second, "sets_to_come": paid[0] + paid[1]}
