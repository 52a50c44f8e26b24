"""Battle odds quick enough to plan with: an exact table, and the normal curve beyond it."""

from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from kamchatka.analysis.odds import next_states

_TABLE_SIZE = 40


class Forecast(NamedTuple):
    """A battle fought to its end."""

    chance: float
    attackers_left: float
    """If they win."""
    defenders_left: float
    """If they hold."""


def _forecasts() -> list[list[Forecast]]:
    sizes = range(_TABLE_SIZE + 1)
    table = [[Forecast(float(not d), a, d) for d in sizes] for a in sizes]
    for attackers in sizes[1:]:
        for defenders in sizes[1:]:
            won = lost = attackers_left = defenders_left = 0.0
            for share, a, d in next_states(attackers, defenders):
                after = table[a][d]
                won += share * after.chance
                lost += share * (1 - after.chance)
                attackers_left += share * after.chance * after.attackers_left
                defenders_left += share * (1 - after.chance) * after.defenders_left
            table[attackers][defenders] = Forecast(
                won, attackers_left / won, defenders_left / lost if lost > 0 else 1
            )
    return table


def _losses() -> list[tuple[float, float]]:
    means, squares = [0.0] * (_TABLE_SIZE + 1), [0.0] * (_TABLE_SIZE + 1)
    for defenders in range(1, _TABLE_SIZE + 1):
        results = [(share, 3 - a, d) for share, a, d in next_states(3, defenders)]
        # A roll that kills nobody leaves the same battle: each moment is on both sides of its
        # equation, and dividing by the chance of any other roll solves it.
        progress = sum(share for share, _, d in results if d < defenders)
        means[defenders] = sum(share * (lost + means[d]) for share, lost, d in results) / progress
        squares[defenders] = (
            sum(share * (lost**2 + 2 * lost * means[d] + squares[d]) for share, lost, d in results)
            / progress
        )
    return [(mean, square - mean**2) for mean, square in zip(means, squares, strict=True)]


_FORECASTS = _forecasts()
_LOSSES = _losses()


def losses(defenders: int) -> tuple[float, float]:
    """The mean and the variance of what it costs a large army to kill so many defenders."""
    if defenders <= _TABLE_SIZE:
        return _LOSSES[defenders]
    (mean, variance), (earlier_mean, earlier_variance) = _LOSSES[-1], _LOSSES[-3]
    pairs = (defenders - _TABLE_SIZE) / 2
    return mean + pairs * (mean - earlier_mean), variance + pairs * (variance - earlier_variance)


def gamble(margin: float, deviation: float) -> tuple[float, float, float]:
    """For a normal margin: the chance that it is positive, its mean if so, and its size if not."""
    z = margin / deviation
    if abs(z) > 5:
        return float(z > 0), max(margin, 0), max(-margin, 0)
    chance, density = erfc(-z / sqrt(2)) / 2, deviation * exp(-z * z / 2) / sqrt(2 * pi)
    return chance, margin + density / chance, density / (1 - chance) - margin


def forecast(attackers: int, defenders: int) -> Forecast:
    """`attackers` leaves out the troop that stays behind."""
    if attackers <= 0:
        return Forecast(0, 0, defenders)
    if attackers <= _TABLE_SIZE and defenders <= _TABLE_SIZE:
        return _FORECASTS[attackers][defenders]
    mean, variance = losses(defenders)
    chance, surplus, shortfall = gamble(attackers - 1 - mean, sqrt(variance))
    return Forecast(chance, surplus + 1, min(defenders, 1 + shortfall * defenders / mean))
