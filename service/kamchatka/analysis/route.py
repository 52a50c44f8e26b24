"""Exact odds of a route: one army takes territory after territory, and leaves a troop in each."""

from collections.abc import Sequence
from dataclasses import dataclass

from kamchatka.analysis.odds import roll_chances
from kamchatka.rules.refusal import check_range

# The work grows with the attackers times all the defenders.
MAX_ROUTE_TROOPS = 1000
MAX_STEPS = 100


@dataclass(frozen=True, slots=True)
class Step:
    defenders: int
    defense_dice: int = 2


@dataclass(frozen=True, slots=True)
class StepOdds:
    win_chance: float
    expected_troops: float


def check_route(attackers: int, steps: Sequence[Step], attack_dice: int) -> None:
    check_range("attackers", attackers, 1, MAX_ROUTE_TROOPS)
    check_range("attack_dice", attack_dice, 1, 3)
    check_range("steps", len(steps), 1, MAX_STEPS)
    for step in steps:
        check_range("defenders", step.defenders, 1, MAX_ROUTE_TROOPS)
        check_range("defense_dice", step.defense_dice, 1, 2)
    check_range("defenders", sum(step.defenders for step in steps), 1, MAX_ROUTE_TROOPS)


def route_odds(attackers: int, steps: Sequence[Step], attack_dice: int = 3) -> list[StepOdds]:
    """`attackers` leaves out the troops that stay in the source."""
    check_route(attackers, steps, attack_dice)
    army = [0.0] * attackers + [1.0]
    odds = []
    for step in steps:
        arrived = _survivors(army, step, attack_dice)
        chance = sum(arrived)
        troops = sum(count * share for count, share in enumerate(arrived))
        odds.append(StepOdds(min(chance, 1.0), troops / chance if chance else 0.0))
        army = arrived[1:]
    return odds


def _survivors(army: list[float], step: Step, attack_dice: int) -> list[float]:
    """The chance of winning with each number of troops, given that of attacking with each."""
    # The chances by attackers: against the defenders that stand, one fewer and two fewer.
    rows = [list(army), [0.0] * len(army), [0.0] * len(army)]
    for defenders in range(step.defenders, 0, -1):
        against = min(defenders, step.defense_dice)
        for attackers in range(len(army) - 1, 0, -1):
            if chance := rows[0][attackers]:
                roll = roll_chances(min(attackers, attack_dice), against)
                for lost, share in enumerate(roll):
                    rows[len(roll) - 1 - lost][attackers - lost] += chance * share
        rows = [*rows[1:], [0.0] * len(army)]
    return rows[0]
