"""Ratings from all the games at once, so that their order does not matter.

The model is Luce's: a side wins in proportion to e to the power of its strength. The fit is the
most likely one under a wide normal prior, and the intervals come from the curvature there.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

AVERAGE = 1500
# As in chess, 400 points more is ten times the wins.
_POINTS = 400 / log(10)
# Keeps the rating finite for an entry that always wins, or never does.
_PRIOR_POINTS = 500
_Z = NormalDist().inv_cdf(0.975)

Side = tuple[str, ...]


class Contest(NamedTuple):
    """A team's strength is the mean of its members'."""

    winner: Side
    losers: tuple[Side, ...]


class Rating(NamedTuple):
    points: float
    low: float
    high: float


def rate(names: Sequence[str], contests: Iterable[tuple[Contest, float]]) -> dict[str, Rating]:
    """Each contest comes with its weight: 1 for a whole game."""
    weights: dict[Contest, float] = defaultdict(float)
    for contest, weight in contests:
        weights[contest._replace(losers=tuple(sorted(contest.losers)))] += weight
    evidence = _Evidence(names, weights)
    prior = np.eye(len(names)) * (_POINTS / _PRIOR_POINTS) ** 2
    strengths = np.zeros(len(names))
    for _ in range(200):
        slope, information = evidence.at(strengths)
        step = np.linalg.solve(information + prior, slope - prior @ strengths)
        # A whole Newton step can overshoot when it is long.
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    # Games fix only differences. In a plain mean, the doubt about an entry that never wins would
    # widen everyone's interval, so each entry counts as much as is known about it.
    known = np.diag(information) + 1e-9
    from_mean = np.eye(len(names)) - known / known.sum()
    points = AVERAGE + _POINTS * from_mean @ strengths
    variances = np.diag(from_mean @ np.linalg.inv(information + prior) @ from_mean.T)
    margins = _Z * _POINTS * np.sqrt(variances)
    return {
        name: Rating(float(middle), float(middle - margin), float(middle + margin))
        for name, middle, margin in zip(names, points, margins, strict=True)
    }


class _Evidence:
    """The contests as arrays, with a row for each and a column for each seat in it."""

    def __init__(self, names: Sequence[str], weights: dict[Contest, float]) -> None:
        index = {name: i for i, name in enumerate(names)}
        rows = [
            [(index[name], s, 1 / len(side)) for s, side in enumerate(sides) for name in side]
            for sides in ((contest.winner, *contest.losers) for contest in weights)
        ]
        width = max(map(len, rows), default=1)
        seats = np.zeros((len(rows), width, 3))
        for i, row in enumerate(rows):
            seats[i, : len(row)] = row
        self._count = len(names)
        self._weights = np.array(list(weights.values()), float)
        self._entries = seats[..., 0].astype(int)
        # By contest, side and seat: the seat's part in the side's strength. Side 0 has won.
        self._parts = (seats[:, None, :, 1] == np.arange(width)[:, None]) * seats[:, None, :, 2]

    def at(self, strengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The slope of the log likelihood, and its curvature with the sign turned."""
        entries, parts, weights = self._entries, self._parts, self._weights
        chances = np.exp(np.einsum("csm,cm->cs", parts, strengths[entries])) * parts.any(axis=2)
        chances /= chances.sum(axis=1, keepdims=True)
        apart = parts - np.einsum("cs,csm->cm", chances, parts)[:, None]
        slope, information = np.zeros(self._count), np.zeros((self._count, self._count))
        np.add.at(slope, entries, weights[:, None] * apart[:, 0])
        curvature = np.einsum("cs,csm,csn->cmn", weights[:, None] * chances, apart, apart)
        np.add.at(information, (entries[:, :, None], entries[:, None, :]), curvature)
        return slope, information
