"""The viewer's chance of winning if its turn ended in a given position.

Each army has a strength in troops: those that it has, and those that its land, continents and
cards will bring. The viewer's chance is its share of the strengths, raised to a power. So it
gains most by hurting the leader, and little by an even trade with one of several rivals.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from kamchatka.bots.hard.census import Array, Census, atlas_of
from kamchatka.bots.hard.race import CapitalsRace, MissionRace
from kamchatka.bots.hard.weights import Weights
from kamchatka.rules import View
from kamchatka.rules.cards import FULL_HAND, rising_value

# By the cards in a hand: how many sets it can be expected to hold.
_SETS_READY = np.array([0, 0, 0, 0.42, 0.82, 1, 1.42, 1.82, 2, 2.42, 2.82, 3], "f")
_FIXED_SET = 8.5
# Positions in one go. More would make the matrix library start threads.
_BATCH = 128
# From this round on, income counts for more and more, so that no game stands still.
_PATIENT_ROUNDS = 20


@dataclass(slots=True)
class Outcome:
    """A position, as its difference from another."""

    troops: dict[int, float] = field(default_factory=dict)
    taken: list[int] = field(default_factory=list)
    unplaced: int = 0


class Judge:
    def __init__(self, view: View, weights: Weights, sets_traded_now: int = 0) -> None:
        self.view, self._w, self._atlas = view, weights, atlas_of(view.board)
        me = view.viewer_seat
        seats = [s for s in view.seats[me - 1 :] + view.seats[: me - 1] if not s.eliminated]
        numbers = [seat.number for seat in seats]
        self._seats = np.array(numbers, "f")
        self._active = np.array([[seat.can_win] for seat in seats], "f")
        self._cards = np.array([[seat.card_count] for seat in seats], "f")
        self._cards[0] -= 3 * sets_traded_now
        # The viewer moves last, and a victim may be gone by then.
        self._hunters = (self._active * (1 - np.eye(len(seats), dtype="f")))[:, :, None]
        self._hunters[0] *= 0.5
        rising, sets = bool(view.next_set_troops), view.sets_traded
        self._set = rising_value(sets + sets_traded_now) if rising else _FIXED_SET
        self._card = weights.card * (rising_value(sets + 1) if rising else _FIXED_SET) / 3
        self._horizon = (1 + max(0, view.round - _PATIENT_ROUNDS) / 5) / (
            1 + weights.haste * min(view.next_set_troops, 60)
        )
        gates = np.maximum(1, self._atlas.gates.sum(1))
        self._worth = self._horizon * self._atlas.bonuses * (2 / gates) ** weights.gates
        self._race: MissionRace | CapitalsRace | None = None
        if view.me.mission:
            self._race = MissionRace(view, numbers)
        elif view.capitals_to_win and view.round:
            self._race = CapitalsRace(view, numbers)

    def chances(
        self, owners: list[int], troops: list[int], outcomes: list[Outcome], earned: bool
    ) -> list[float]:
        """`earned` is whether the viewer has conquered already."""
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
            census = Census(self._atlas, self._seats, all_owners, all_troops)
            draws = np.array([earned or bool(outcome.taken) for outcome in batch], "f")
            unplaced = np.array([outcome.unplaced for outcome in batch], "f")
            found += self._chances(census, draws, unplaced).tolist()
        return found

    def _chances(self, census: Census, draws: Array, unplaced: Array) -> NDArray[np.float64]:
        w = self._w
        standing = census.land > 0
        alive = standing * self._active
        cards = self._cards * standing
        cards[0] += (self._cards * ~standing).sum(0)
        windfall = np.maximum(0, cards[0] - FULL_HAND + 3) // 3 * (cards[0] > FULL_HAND)
        cards[0] += draws
        sets = _SETS_READY.take(cards.astype(np.intp), mode="clip")
        muster = (census.income + sets * self._set) * alive
        risk = self._risk(census, muster)

        strength = self._holdings(census, risk) + cards * self._card
        strength[0] += unplaced * (1 + w.freedom) + windfall * w.windfall * self._set
        kill_costs = (census.own * (census.cost + w.scatter / (1 + census.own_neighbors))).sum(1)
        kill_costs[0] += 0.85 * unplaced
        loot = cards * self._card
        kills = self._kill_chances(census, kill_costs, sets) * alive[:, None]
        kills *= (loot + 1) / (loot + 1 + w.reluctance * kill_costs)
        strength += w.prey * (kills * loot).sum(1)
        strength *= 1 - min(w.doom, 0.95) * (1 - (1 - kills).prod(0))

        scores = w.steepness * np.log(np.maximum(strength, 0.5), dtype=np.float64)
        if not self._race:
            return _share(scores, alive)
        mine, possible = self._race.distances(census, kill_costs)
        power = muster + 0.5 * census.spare.sum(1) + 1
        power[0] += 0.5 * unplaced
        nearness = 1 / (1 + (mine / power[0]) ** 2)
        scores[0] += w.race * nearness + w.sprint * nearness**4
        danger = 1 / (1 + (possible[1:] / power[1:, None]) ** 2)
        scores[1:] += w.rival_sprint * (danger**4).mean(1)
        chances = _share(scores, alive)
        if isinstance(self._race, MissionRace):
            # Whoever has to destroy an army wins when it falls, at anyone's hand.
            chances *= (1 - self._race.card_chance) ** ((~standing).sum(0) * alive[1:].sum(0))
        return np.where(mine > 0, chances, 1)

    def _risk(self, census: Census, muster: Array) -> Array:
        """How easily each territory could be taken, by a march of up to three steps."""
        atlas = self._atlas
        stacks = np.sqrt(atlas.borders @ (census.spare * census.spare)) * self._active[:, None]
        force = (stacks + muster[:, None]) * (census.foreign * (census.own_neighbors > 0))
        for _ in range(2):
            onward = (force - census.cost).take(atlas.neighbors, axis=1).max(1)
            force = np.maximum(force, onward * census.foreign)
        threat = force.max(0)
        margin = threat - census.cost
        likely = 0.5 + 0.5 * margin / (np.abs(margin) + self._w.doubt * np.sqrt(threat + 1))
        risk: Array = likely * threat / (threat + 1)
        return risk

    def _holdings(self, census: Census, risk: Array) -> Array:
        w, atlas, view = self._w, self._atlas, self.view
        exposed = (census.own * risk).sum(1)
        at_front = census.spare * (census.own_neighbors < atlas.borders.sum(1)[:, None])
        strength: Array = (
            census.armies.sum(1)
            + self._horizon * (w.land * census.land + w.income * census.land_income)
            - min(w.exposure, w.land + w.income / 3) * exposed
            - min(w.idleness, 0.9) * (census.spare - at_front).sum(1)
            + w.concentration * np.sqrt((at_front * at_front).sum(1))
        )

        stormed = min(w.aggression, 0.99) * risk / (1 + w.deterrence * census.cost)
        safety = np.exp(atlas.gates @ np.log1p(-stormed))
        kept = np.repeat(safety[None], len(self._seats), axis=0)
        kept[1:] += min(w.rival_safety, 1) * (1 - safety)
        presence = atlas.continents @ census.armies
        share = presence / (presence + census.lacking)
        open_continents = (1 - census.continents) * w.prospect * share * share * share
        held = census.continents * (w.prospect + w.continent + w.safe_continent * kept)
        strength += self._worth @ (held + open_continents)

        score = census.land - 0.5 * exposed
        if isinstance(self._race, CapitalsRace):
            capitals = self._race.held(census, risk)
            strength += w.capital * capitals
            score += 10 * capitals
        last_round = view.last_round or view.rules.round_limit
        if last_round and view.round >= last_round - 1:
            troops_a_territory = sum(view.troops) / len(view.troops)
            strength += (10 if view.round >= last_round else 0.5) * troops_a_territory * score
        return strength

    def _kill_chances(self, census: Census, kill_costs: Array, sets: Array) -> Array:
        """By hunter and victim: that the one could take all that the other has in a turn."""
        beside = census.own_neighbors > 0
        near = self._atlas.borders @ census.own_neighbors > 0
        reach = beside * np.float32(0.35) + near * np.float32(0.4) + 0.25
        stacks = np.maximum(0, census.armies - 2)
        power = np.einsum("hnb,vnb->hvb", stacks, reach) + census.income[:, None]
        with_set = np.minimum(sets, 1)[:, None]
        paid = np.maximum(sets, 1)[:, None] * self._set
        chances: Array = with_set * _enough(power + paid, kill_costs)
        chances += (1 - with_set) * _enough(power, kill_costs)
        return chances * self._hunters


def _enough(power: Array, cost: Array) -> Array:
    shortfall = np.minimum(cost / power, 100)
    cube = shortfall * shortfall * shortfall
    return 1 / (1 + cube * cube)


def _share(scores: NDArray[np.float64], alive: Array) -> NDArray[np.float64]:
    odds = np.exp(scores - scores[0]) * alive
    share: NDArray[np.float64] = 1 / odds.sum(0)
    return share
