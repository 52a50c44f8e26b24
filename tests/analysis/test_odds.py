from functools import cache

import pytest

from kamchatka.analysis.odds import MAX_TROOPS, battle_odds, next_states, roll_chances
from kamchatka.rules import Refusal

# The chance of taking a territory, by attackers and defenders from 1 to 10. Table 3 of
# J. A. Osborne, "Markov Chains for the RISK Board Game Revisited" (2003), as publicly transcribed.
OSBORNE = [
    [0.417, 0.106, 0.027, 0.007, 0.002, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.754, 0.363, 0.206, 0.091, 0.049, 0.021, 0.011, 0.005, 0.003, 0.001],
    [0.916, 0.656, 0.47, 0.315, 0.206, 0.134, 0.084, 0.054, 0.033, 0.021],
    [0.972, 0.785, 0.642, 0.477, 0.359, 0.253, 0.181, 0.123, 0.086, 0.057],
    [0.99, 0.89, 0.769, 0.638, 0.506, 0.397, 0.297, 0.224, 0.162, 0.118],
    [0.997, 0.934, 0.857, 0.745, 0.638, 0.521, 0.423, 0.329, 0.258, 0.193],
    [0.999, 0.967, 0.91, 0.834, 0.736, 0.64, 0.536, 0.446, 0.357, 0.287],
    [1.0, 0.98, 0.947, 0.888, 0.818, 0.73, 0.643, 0.547, 0.464, 0.38],
    [1.0, 0.99, 0.967, 0.93, 0.873, 0.808, 0.726, 0.646, 0.558, 0.48],
    [1.0, 0.994, 0.981, 0.954, 0.916, 0.861, 0.8, 0.724, 0.65, 0.568],
]


@cache
def by_recursion(attackers, defenders):
    """The chance of winning, and the troops that each side can expect to keep."""
    if not attackers or not defenders:
        return float(not defenders), attackers, defenders
    after = [(chance, by_recursion(a, d)) for chance, a, d in next_states(attackers, defenders)]
    return tuple(sum(chance * values[i] for chance, values in after) for i in range(3))


def test_the_odds_match_osbornes_table():
    sizes = range(1, 11)
    assert [[round(battle_odds(a, d).win_chance, 3) for d in sizes] for a in sizes] == OSBORNE


def test_three_dice_against_two_have_the_known_counts():
    assert roll_chances(3, 2) == (2890 / 7776, 2611 / 7776, 2275 / 7776)


@pytest.mark.parametrize("attackers", [1, 2, 3, 4, 17, 90])
@pytest.mark.parametrize("defenders", [1, 2, 3, 16, 101])
def test_chances_and_losses_equal_the_plain_recursion(attackers, defenders):
    odds = battle_odds(attackers, defenders)
    kept = attackers - odds.expected_attacker_losses, defenders - odds.expected_defender_losses
    assert (odds.win_chance, *kept) == pytest.approx(by_recursion(attackers, defenders), abs=1e-10)


def test_the_largest_battles_have_chances_between_0_and_1():
    assert battle_odds(1000, 1000).win_chance == pytest.approx(0.998911, abs=1e-6)
    assert battle_odds(MAX_TROOPS, 1).win_chance == 1
    assert battle_odds(1, MAX_TROOPS).win_chance == 0


@pytest.mark.parametrize("troops", [0, -1, MAX_TROOPS + 1])
@pytest.mark.parametrize("side", ["attackers", "defenders"])
def test_an_army_out_of_range_is_refused_by_name(side, troops):
    with pytest.raises(Refusal, match="from 1 to 10000") as refused:
        battle_odds(**{"attackers": 5, "defenders": 5, side: troops})
    assert refused.value.metadata["field"] == side
