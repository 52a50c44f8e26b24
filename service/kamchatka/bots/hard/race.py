"""How far each seat is from a win by mission or by capitals, in troops that it would spend."""

import numpy as np

from kamchatka.bots.aims import capitals_of, mission_regions
from kamchatka.bots.geography import regions_of
from kamchatka.bots.hard.census import Array, Census
from kamchatka.rules import HoldTerritories, View
from kamchatka.rules.missions import mission_deck

# Taking one more weak territory, and the way to a capital.
_CONQUEST, _MARCH = 2.6, 6


class MissionRace:
    def __init__(self, view: View, seats: list[int]) -> None:
        assert view.me.mission
        self._mission, self._seats = view.me.mission, seats
        regions, mine = regions_of(view.board), mission_regions(view)
        self._my_continents = np.array([region in mine for region in regions], "f")
        self._deck = mission_deck(view.board, len(view.seats))
        # A continent of the holder's choice costs about a tenth of all the others together.
        self._continent_goals = np.array(
            [
                [1 if region.id in goal.continents else 0.1 * goal.any_others for region in regions]
                for mission in self._deck
                if (goal := mission.continents)
            ],
            "f",
        ).reshape(-1, len(regions))

    def distances(self, census: Census, kill_costs: Array) -> tuple[Array, Array]:
        """The viewer's own, and each army's for each mission that it might hold."""
        by_count = [_by_count(census, m.territories) for m in self._deck if m.territories]
        possible = np.concatenate(
            [self._continent_goals @ census.lacking, np.stack(by_count, axis=1)], axis=1
        )
        if self._mission.territories:
            mine = _by_count(census, self._mission.territories)[0]
        elif self._mission.destroy_seat:
            mine = kill_costs[self._seats.index(self._mission.destroy_seat)]
        else:
            mine = self._my_continents @ census.lacking[0]
        return mine, possible

    @property
    def card_chance(self) -> float:
        """That a rival holds one particular mission."""
        return 1 / (len(self._deck) - 1)


def _by_count(census: Census, goal: HoldTerritories) -> Array:
    manned = (census.armies >= goal.min_troops).sum(1, dtype="f")
    to_take = np.maximum(0, goal.count - census.land)
    distance: Array = _CONQUEST * to_take + (goal.min_troops - 1) * np.maximum(
        0, goal.count - manned
    )
    return distance


class CapitalsRace:
    def __init__(self, view: View, seats: list[int]) -> None:
        self._capitals, self._to_win = capitals_of(view), view.capitals_to_win
        self._home = np.array([[[s.number == seat] for s in view.seats] for seat in seats], "f")

    def distances(self, census: Census, kill_costs: Array) -> tuple[Array, Array]:
        costs = census.foreign[:, self._capitals] * (census.cost[self._capitals] + _MARCH)
        cheapest = np.sort(costs * (1 - self._home), axis=1)[:, : self._to_win]
        distance = cheapest.sum(1) + (costs * self._home).sum(1)
        return distance[0], distance[:, None]

    def held(self, census: Census, risk: Array) -> Array:
        """Each army's capitals, each as far as it is likely to be kept. Its own counts twice."""
        kept = census.own[:, self._capitals] * (1 - 0.7 * risk[self._capitals])
        held: Array = (kept * (1 + self._home)).sum(1)
        return held
