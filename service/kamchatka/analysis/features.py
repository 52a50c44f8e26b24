"""What a model is told about each seat, at the moment when a turn passes on.

Most features are amounts of troops as a share of the seat's means, so that they read the same
in the first round and with armies of thousands.
"""

from dataclasses import dataclass

import numpy as np

from kamchatka.analysis.census import Array, Census, atlas_of, earlier, enough, relative_size
from kamchatka.analysis.race import (
    RACE_FEATURES,
    capitals_features,
    mission_features,
    share_features,
)
from kamchatka.analysis.sides import Sides
from kamchatka.rules import Mode, View
from kamchatka.rules.cards import FULL_HAND, rising_value

_AMOUNTS = (
    *("troops", "land", "land_income", "front", "thin_front", "groups", "exposed"),
    *("exposed_first", "exposed_troops", "idle", "armies", "largest_army", "targets"),
    *("bonus", "compact_bonus", "safe_bonus", "next_bonus", "walled_bonus", "breakable_bonus"),
    *("prospects", "compact_prospects", "best_prospect", "bonus_in_reach"),
    *("set", "card_worth", "sets_ready", "kill_cost", "prey", "first_prey"),
)
FEATURES = (
    *_AMOUNTS,
    *("means", "cards", "no_cards", "cheap_card", "doom", "doom_first", "tempting", "pressure"),
    *("best_kill", "sweep", "wait", "moves_next", "moved_last", "skill"),
    *("table_means", "table_set", "table_size", "duel", "bystanders", "fixed", "mission"),
    *RACE_FEATURES,
)
_ROW = {name: row for row, name in enumerate(FEATURES)}

# By the cards in a hand: how many sets it can be expected to hold.
SETS_READY = np.array([0, 0, 0, 0.42, 0.82, 1, 1.42, 1.82, 2, 2.42, 2.82, 3], "f")
_FIXED_SET = 8.5


@dataclass(slots=True)
class Reading:
    features: Array
    """By seat, feature and position."""
    alive: Array
    won: Array
    """By a mission, by capitals or by a share of the board."""
    census: Census

    def __getitem__(self, name: str) -> Array:
        return self.features[:, _ROW[name]]


class Survey:
    """Reads positions of one game. Its seats are those that can win, in the order of play."""

    def __init__(self, view: View, next_seat: int, sets_traded: int) -> None:
        self._view, self._atlas = view, atlas_of(view.board)
        in_order = view.seats[next_seat - 1 :] + view.seats[: next_seat - 1]
        self.seats = [seat for seat in in_order if seat.can_win]
        self.numbers = np.array([seat.number for seat in self.seats], "f")
        self.cards = np.array([[seat.card_count] for seat in self.seats], "f")
        self.set: float | Array = rising_value(sets_traded) if view.next_set_troops else _FIXED_SET
        """What the next set pays: in all positions, or in each."""
        self.sides = Sides(self.seats)
        self._rivals = 1 - self.sides.together[:, :, None]
        self._moves_first = np.triu(self._rivals[:, :, 0])[:, :, None]

    def read_view(self) -> Reading:
        owners, troops = (np.array([v], "f").T for v in (self._view.owners, self._view.troops))
        return self.read(owners, troops, self.cards)

    def read(self, owners: Array, troops: Array, cards: Array) -> Reading:
        view, together = self._view, self.sides.together if self.sides.has_allies else None
        census = Census(self._atlas, self.numbers, owners, troops, together)
        alive, army = census.alive, census.armies.sum(1)
        sets = SETS_READY.take(cards.astype(np.intp), mode="clip")
        muster = (census.income + sets * self.set) * alive
        loot = cards * (self.set / 3)
        means = army + 2 * census.income + loot
        living = alive.sum(0)
        table_means = (means * alive).sum(0) / living
        waits = earlier(alive, np.add)
        threats = self._threats(census, muster)
        risk = threats.max(0)
        found: dict[str, Array | float] = {
            **self._ground(census, threats, risk),
            **self._continents(census, threats, risk, muster),
            **self._eliminations(census, sets, loot),
            "troops": army,
            "set": self.set,
            "card_worth": loot,
            "sets_ready": sets * self.set,
            "means": np.log(means / table_means),
            "cards": np.minimum(cards, FULL_HAND),
            "no_cards": np.maximum(0, 2 - cards),
            "wait": waits / living,
            "moves_next": 1 - np.sign(waits),
            "moved_last": 1 - np.sign(living - 1 - waits),
            "table_means": np.log(np.minimum(table_means / relative_size(view.board), 150)),
            "table_set": self.set / (self.set + table_means),
            "table_size": 1 / living,
            "duel": (living == 2).astype("f"),
            "bystanders": 1 - army.sum(0) / troops.sum(0),
            "fixed": not view.next_set_troops,
        }
        won = np.zeros_like(alive)
        power = muster + 0.6 * (army - census.land) + 1
        if view.rules.mode is Mode.SECRET_MISSION:
            race, won = mission_features(view, self.seats, census, power)
            found |= race | {"mission": 1}
        elif view.capitals_to_win and view.round:
            race, won = capitals_features(view, self.seats, census, self._joint(power, alive), risk)
            found |= race
        elif view.rules.win_percent and view.round:
            race, won = share_features(view, census, self._joint(power, alive))
            found |= race
        features = np.zeros((len(self.seats), len(FEATURES), owners.shape[1]), "f")
        for name, value in found.items():
            features[:, _ROW[name]] = value
        features[:, : len(_AMOUNTS)] /= (means + self.set / 3)[:, None]
        return Reading(features, alive, won * alive, census)

    def _joint(self, power: Array, alive: Array) -> Array:
        """Towards a side's goal. Allies count by half, since rivals move before they do."""
        of_allies = self.sides.total(power * alive) - power * alive
        return (power + 0.5 * of_allies).astype("f", copy=False)

    def _threats(self, census: Census, muster: Array) -> Array:
        """How easily each seat could take each territory, by a march of up to three steps."""
        atlas = self._atlas
        adjacent = np.sqrt(atlas.entries @ (census.spare * census.spare))
        force = (adjacent + muster[:, None]) * (census.foreign * census.beside)
        for _ in range(2):
            onward = atlas.best_of_attackers(force - census.cost)
            force = np.maximum(force, onward * census.foreign)
        margin = force - census.cost
        likely = 0.5 + 0.5 * margin / (np.abs(margin) + np.sqrt(force + 1))
        threats: Array = likely * force / (force + 1)
        return threats

    def _ground(self, census: Census, threats: Array, risk: Array) -> dict[str, Array]:
        at_front = census.spare * census.bases
        return {
            "land": census.land,
            "land_income": census.land_income,
            "front": census.front.sum(1),
            "thin_front": _total(census.front, np.maximum(0, 1 - census.spare)),
            "groups": _total(census.own, 1 / (1 + census.own_neighbors)),
            "exposed": (census.own * risk).sum(1),
            "exposed_first": _total(census.own, earlier(threats)),
            "exposed_troops": (census.spare * risk).sum(1),
            "idle": (census.spare - at_front).sum(1),
            "armies": np.sqrt(_total(at_front, at_front)),
            "largest_army": at_front.max(1),
            "targets": _total(threats, census.own.sum(0) * threats),
            "cheap_card": (census.foreign * census.beside / census.cost).max(1),
        }

    def _continents(
        self, census: Census, threats: Array, risk: Array, muster: Array
    ) -> dict[str, Array]:
        atlas, held = self._atlas, census.continents
        bonuses = atlas.bonuses
        compact = bonuses / np.maximum(1, atlas.gates.sum(1))
        withstood = atlas.gates @ np.log1p(-0.8 * threats)
        presence = atlas.continents @ census.armies
        share = presence / (presence + census.lacking + 1e-6)
        prospects = (1 - held) * share * share * share
        force = atlas.surroundings @ census.spare + muster[:, None] + 1
        near = np.sign(atlas.surroundings @ census.own)
        in_reach = (1 - held) * near * enough(force, 1.3 * census.lacking)
        return {
            "bonus": bonuses @ held,
            "compact_bonus": compact @ held,
            "safe_bonus": bonuses @ (held * np.exp(atlas.gates @ np.log1p(-0.8 * risk))),
            "next_bonus": bonuses @ (held * np.exp(earlier(withstood, np.add))),
            "walled_bonus": bonuses @ (held / (1 + atlas.gates @ (census.front * 2 / census.cost))),
            "breakable_bonus": bonuses @ (held.sum(0) * (1 - np.exp(withstood))),
            "prospects": bonuses @ prospects,
            "compact_prospects": compact @ prospects,
            "best_prospect": (np.sqrt(bonuses)[:, None] * prospects).max(1),
            "bonus_in_reach": (bonuses[:, None] * in_reach).max(1),
        }

    def _eliminations(self, census: Census, sets: Array, loot: Array) -> dict[str, Array]:
        """From the chance, by hunter and victim, that one could take all the other has."""
        cost = _total(census.own, census.cost + 2 / (1 + census.own_neighbors))
        near = np.minimum(self._atlas.entries @ census.beside, 1)
        reach = 0.35 * census.beside + 0.35 * near + 0.3
        armies = np.maximum(0, census.armies - 2)
        power = np.einsum("hnb,vnb->hvb", armies, reach) + census.income[:, None]
        with_set = np.minimum(sets, 1)[:, None]
        paid = np.maximum(sets, 1)[:, None] * self.set
        pairs = self._rivals * census.alive * census.alive[:, None]
        kills = with_set * enough(power + paid, cost) + (1 - with_set) * enough(power, cost)
        kills *= 0.99 * pairs
        survived = np.log1p(-kills)
        doom = 1 - np.exp(survived.sum(0))
        doom_first = 1 - np.exp((survived * self._moves_first).sum(0))
        first = kills * np.exp(earlier(survived, np.add)) * (1 - doom_first)[:, None]
        force = power + with_set * paid
        rivals_cost = cost.sum(0) - self.sides.total(cost)
        return {
            "kill_cost": cost,
            "doom": doom,
            "doom_first": doom_first,
            "tempting": doom_first * loot / (loot + 0.5 * cost + 1),
            "pressure": (pairs * force / (force + cost)).max(0),
            "prey": (kills * loot).sum(1),
            "first_prey": (first * loot).sum(1),
            "best_kill": first.max(1),
            "sweep": enough(armies.sum(1) + census.income + sets * self.set, rivals_cost),
        }


def _total(weights: Array, values: Array) -> Array:
    total: Array = np.einsum("snb,snb->sb", weights, values)
    return total
