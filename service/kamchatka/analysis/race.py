"""How near each seat is to a win by mission, by capitals or by a share of the board."""

from collections.abc import Sequence

import numpy as np

from kamchatka.analysis.census import Array, Census, enough, relative_size
from kamchatka.rules import Mission, Seat, View
from kamchatka.rules.modes.mission_deck import mission_deck

RACE_FEATURES = (
    *("goal_known", "goal_near", "goal_in_reach", "goal_distance", "goal_is_army", "hunted"),
    *("guessed_near", "guessed_in_reach", "capitals", "safe_capitals", "safe_at_home"),
    "goal_now",
)
# The troops that it costs to take one more weak territory, and to get to a capital.
_CONQUEST, _MARCH = 2.6, 5


def mission_features(
    view: View, seats: Sequence[Seat], census: Census, power: Array
) -> tuple[dict[str, Array], Array]:
    """Also who has fulfilled a mission that the view shows."""
    known = np.array([[seat.mission is not None] for seat in seats], "f")
    distance = np.ones_like(power)
    for i, seat in enumerate(seats):
        if seat.mission:
            distance[i] = _distance(view, seat.mission, census)[i]
    targets = [seat.mission.destroy_seat if seat.mission else 0 for seat in seats]
    features = {name: known * value for name, value in _nearness(view, distance, power).items()}
    features["goal_known"] = known
    features["goal_is_army"] = np.array([[target > 0] for target in targets], "f")
    features["hunted"] = np.array([[seat.number in targets] for seat in seats], "f")
    deck = [m for m in mission_deck(view.board, len(view.seats)) if not m.destroy_seat]
    if deck and not known.all():
        guessed = _nearness(view, np.array([_distance(view, m, census) for m in deck]), power)
        features["guessed_near"] = guessed["goal_near"].mean(0) * (1 - known)
        features["guessed_in_reach"] = guessed["goal_in_reach"].mean(0) * (1 - known)
    return features, (distance == 0).astype("f")


def _distance(view: View, mission: Mission, census: Census) -> Array:
    """The troops that each seat would have to spend on the mission."""
    distance: Array
    if goal := mission.continents:
        named = np.array([c.id in goal.continents for c in view.board.continents])
        distance = named.astype("f") @ census.lacking
        if goal.any_others:
            distance += np.sort(census.lacking[:, ~named], axis=1)[:, : goal.any_others].sum(1)
    elif count := mission.territories:
        distance = _CONQUEST * np.maximum(0, count.count - census.land)
        if count.min_troops > 1:
            manned = (census.armies >= count.min_troops).sum(1, dtype="f")
            distance += np.maximum(0, count.count - manned)
    else:
        cost = ((census.owners == mission.destroy_seat) * (census.cost + 1)).sum(0)
        distance = np.broadcast_to(cost, census.land.shape)
    return distance


def capitals_features(
    view: View, seats: Sequence[Seat], census: Census, power: Array, risk: Array
) -> tuple[dict[str, Array], Array]:
    """Also who holds the capitals that win."""
    capitals = [view.board.index[seat.capital] for seat in view.seats]
    home = np.array(
        [[[other.number == seat.number] for other in view.seats] for seat in seats], "f"
    )
    held = census.friendly[:, capitals]
    costs = (1 - held) * (census.cost[capitals] + _MARCH * relative_size(view.board) ** 0.5)
    cheapest = np.sort(costs * (1 - home), axis=1)[:, : view.capitals_to_win]
    distance = cheapest.sum(1) + (costs * home).sum(1)
    kept = held * (1 - risk[capitals])
    features = _nearness(view, distance, power) | {
        "capitals": held.sum(1) / view.capitals_to_win,
        "safe_capitals": kept.sum(1) / view.capitals_to_win,
        "safe_at_home": (kept * home).sum(1),
    }
    return features, (distance == 0).astype("f")


def share_features(view: View, census: Census, power: Array) -> tuple[dict[str, Array], Array]:
    """Also whose side holds the share that wins.

    No model has learned this goal. It is told of it as of the others: by the troops still to spend.
    """
    short = view.territories_to_win - census.friendly.sum(1)
    costs = np.where(census.foreign > 0, census.cost + 1, np.inf)
    costs.sort(axis=1)
    needed = np.arange(costs.shape[1])[:, None] < short[:, None]
    distance = np.where(needed, costs, 0).sum(1, dtype="f")
    return _nearness(view, distance, power), (short <= 0).astype("f")


def _nearness(view: View, distance: Array, power: Array) -> dict[str, Array]:
    return {
        "goal_near": power / (power + distance),
        "goal_in_reach": enough(power, distance),
        "goal_distance": distance / (distance + 30 * relative_size(view.board)),
        # Only the seat that moves first can be sure that nobody will get in its way.
        "goal_now": enough(power, 1.5 * distance) * (np.arange(len(power)) == 0)[:, None],
    }
