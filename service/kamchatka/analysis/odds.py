"""Exact odds of one roll, and of a battle fought to its end."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from kamchatka.rules.refusal import check_range

MAX_TROOPS = 10_000


@dataclass(frozen=True, slots=True)
class Odds:
    win_chance: float
    expected_attacker_losses: float
    expected_defender_losses: float


@cache
def roll_chances(attack_dice: int, defense_dice: int) -> tuple[float, ...]:
    """The chance that one roll costs the attacker 0, 1 or 2 troops.

    The defender loses the rest of the pairs compared.
    """
    ways: Counter[int] = Counter()
    for dice in product(range(6), repeat=attack_dice + defense_dice):
        attack = sorted(dice[:attack_dice], reverse=True)
        defense = sorted(dice[attack_dice:], reverse=True)
        ways[sum(mine <= theirs for mine, theirs in zip(attack, defense, strict=False))] += 1
    return tuple(ways[lost] / ways.total() for lost in range(min(attack_dice, defense_dice) + 1))


def next_states(attackers: int, defenders: int) -> list[tuple[float, int, int]]:
    """The chance, attackers and defenders of each result of a roll with all the dice allowed."""
    chances = roll_chances(min(attackers, 3), min(defenders, 2))
    pairs = len(chances) - 1
    return [
        (chance, attackers - lost, defenders - pairs + lost) for lost, chance in enumerate(chances)
    ]


def check_armies(attackers: int, defenders: int) -> None:
    check_range("attackers", attackers, 1, MAX_TROOPS)
    check_range("defenders", defenders, 1, MAX_TROOPS)


def battle_odds(attackers: int, defenders: int) -> Odds:
    """Both sides roll all the dice that they may. `attackers` leaves out the troop that stays."""
    check_armies(attackers, defenders)
    states = _roll_three_against_two(attackers, defenders)
    won = lost = attackers_left = defenders_left = 0.0
    for total in range(attackers + defenders, 0, -1):
        for attacking, chance in states.pop(total, {}).items():
            defending = total - attacking
            if not defending:
                won += chance
                attackers_left += chance * attacking
            elif not attacking:
                lost += chance
                defenders_left += chance * defending
            else:
                for share, mine, theirs in next_states(attacking, defending):
                    states[mine + theirs][mine] += chance * share
    # Dividing by the total keeps rounding from carrying a chance past 1.
    return Odds(won / (won + lost), attackers - attackers_left, defenders - defenders_left)


def _roll_three_against_two(attackers: int, defenders: int) -> dict[int, dict[int, float]]:
    """Where the battle stands when a side first has too few troops for all its dice.

    The answer holds chances by troops in all, then by attackers. Until then every roll costs
    two troops, so the states after a number of rolls are one vector and a roll is a convolution.
    """
    states: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    roll = np.array(roll_chances(3, 2)[::-1])
    chances, fewest, total = np.ones(1), attackers, attackers + defenders
    while True:
        while len(chances) and fewest < 3:
            states[total][fewest] += float(chances[0])
            chances, fewest = chances[1:], fewest + 1
        while len(chances) and total - (most := fewest + len(chances) - 1) < 2:
            states[total][most] += float(chances[-1])
            chances = chances[:-1]
        if not len(chances):
            return states
        chances, fewest, total = np.convolve(chances, roll), fewest - 2, total - 2
