"""Each seat's losses beside what fair dice would have cost it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.odds import roll_chances
from kamchatka.rules.events import DiceRolled

# Dropping chances this small keeps the sums quick for a million rolls, and changes no digit
# of a chance above 1e-20.
_NEGLIGIBLE = 1e-45

Roll = tuple[float, ...]
"""The chances of losing 0, 1 or 2 troops in it."""


@dataclass(frozen=True, slots=True)
class Luck:
    """analysis.proto explains each field, here and in the two classes below."""

    rolls: int
    losses: int
    expected_losses: float
    tail_chance: float


@dataclass(frozen=True, slots=True)
class SeatLuck:
    seat: int
    attacking: Luck
    defending: Luck
    overall: Luck
    faces: list[int]


@dataclass(frozen=True, slots=True)
class TeamLuck:
    team: int
    attacking: Luck
    defending: Luck
    overall: Luck


@dataclass(slots=True)
class DiceTally:
    """One army's rolls. The neutral army's are its own, whoever chose the number of dice."""

    attacks: Counter[Roll] = field(default_factory=Counter)
    defenses: Counter[Roll] = field(default_factory=Counter)
    attack_losses: int = 0
    defense_losses: int = 0
    faces: Counter[int] = field(default_factory=Counter)

    def attacked(self, roll: DiceRolled) -> None:
        self.attacks[roll_chances(len(roll.attack), len(roll.defense))] += 1
        self.attack_losses += roll.attacker_losses
        self.faces.update(roll.attack)

    def defended(self, roll: DiceRolled) -> None:
        self.defenses[roll_chances(len(roll.attack), len(roll.defense))[::-1]] += 1
        self.defense_losses += roll.defender_losses
        self.faces.update(roll.defense)

    def luck(self, seat: int) -> SeatLuck:
        return SeatLuck(
            seat,
            luck_of(self.attacks, self.attack_losses),
            luck_of(self.defenses, self.defense_losses),
            luck_of(self.attacks + self.defenses, self.attack_losses + self.defense_losses),
            [self.faces[face] for face in range(1, 7)],
        )


def team_luck(team: int, tallies: Sequence[DiceTally]) -> TeamLuck:
    """Tail chances cannot be added up, so the team's rolls are taken as one army's."""
    pooled = DiceTally()
    for tally in tallies:
        pooled.attacks += tally.attacks
        pooled.defenses += tally.defenses
        pooled.attack_losses += tally.attack_losses
        pooled.defense_losses += tally.defense_losses
    luck = pooled.luck(0)
    return TeamLuck(team, luck.attacking, luck.defending, luck.overall)


def luck_of(rolls: Counter[Roll], losses: int) -> Luck:
    expected = sum(
        count * lost * chance for roll, count in rolls.items() for lost, chance in enumerate(roll)
    )
    total = _Losses(0, np.ones(1))
    for roll, count in rolls.items():
        total += _Losses(0, np.array(roll)) * count
    possible = total.fewest + np.arange(len(total.chances))
    as_far = possible >= losses if losses >= expected else possible <= losses
    return Luck(rolls.total(), losses, expected, min(1.0, float(total.chances[as_far].sum())))


@dataclass(frozen=True, slots=True)
class _Losses:
    """The chances of losing `fewest` troops, one more, and so on, in independent rolls."""

    fewest: int
    chances: NDArray[np.float64]

    def __add__(self, other: "_Losses") -> "_Losses":
        chances = np.convolve(self.chances, other.chances)
        first, last = np.flatnonzero(chances > _NEGLIGIBLE)[[0, -1]]
        return _Losses(self.fewest + other.fewest + int(first), chances[first : last + 1])

    def __mul__(self, times: int) -> "_Losses":
        if times == 1:
            return self
        half = self * (times // 2)
        return half + half + self if times % 2 else half + half
