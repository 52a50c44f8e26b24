"""What a model is told about each seat of a game that will soon be scored."""

import numpy as np

from kamchatka.analysis.census import Array, relative_size
from kamchatka.analysis.features import Reading
from kamchatka.analysis.land_grab import LandGrab
from kamchatka.analysis.sides import Sides
from kamchatka.rules import Seat, View

# Each foresees the next round with so many times the usual losses for whoever attacks.
_TOLLS = {"lucky": 0.4, "even": 1.0, "timid": 2.5}
_OUTLOOKS = ("now", *_TOLLS, "alone")
_COUNTS = tuple(
    f"{outlook}_{count}"
    for outlook in _OUTLOOKS
    for count in ("land_lead", "capitals_lead", "ahead")
)
_BORROWED = ("means", "doom", "goal_now", "goal_in_reach", "safe_capitals", "table_size")
_AT_A_GLANCE = (*_COUNTS, *_BORROWED, "chance", "log_chance")
FEATURES = (
    *_AT_A_GLANCE,
    *(f"{name}_soon" for name in _AT_A_GLANCE),
    *(f"{name}_in_last_round" for name in _AT_A_GLANCE),
    *("soon", "last_round", "last_turn", "has_turn", "moves_last", "place_in_round", "beaten"),
)


class Standings:
    """The score as it is, and as the next round may leave it.

    Seats are in the order of play, and each has the score of its whole side.
    """

    def __init__(self, view: View, seats: list[Seat], reading: Reading, chances: Array) -> None:
        """`chances` are those that the seats would have without a last round."""
        self._view, self._seats, self._sides = view, seats, Sides(seats)
        self._borrowed = [reading[name][:, 0] for name in _BORROWED]
        self._chances = [chances, np.log(np.maximum(chances, 0.001))]

    def at_a_glance(self, movers: int) -> Array:
        """By feature and seat, if so many of the seats have another turn."""
        now = self._score_after([], 1)
        foreseen = [self._score_after(self._seats[:movers], toll) for toll in _TOLLS.values()]
        rows = [row for score in (now, *foreseen) for row in self._leads(score, score)]
        alone = now.copy()
        for i, seat in enumerate(self._seats[:movers]):
            alone[:, i] = self._score_after([seat], 1, for_capitals=False)[:, i]
        return np.array([*rows, *self._leads(alone, now), *self._borrowed, *self._chances], "f")

    def _score_after(self, movers: list[Seat], toll: float, *, for_capitals: bool = True) -> Array:
        grab = LandGrab(self._view, toll)
        for seat in movers:
            grab.play(seat, for_capitals=for_capitals and bool(seat.capital))
        size = relative_size(self._view.board)
        scores = [
            (grab.owners.count(s.number) / size, grab.capitals(s.number)) for s in self._seats
        ]
        return self._sides.total(np.array(scores, "f")).T

    def _leads(self, own: Array, others: Array) -> list[Array]:
        """Each seat's lead on the best other side: in land, in capitals, and as the rules rank."""

        def lead(mine: Array, theirs: Array) -> Array:
            best: Array = np.where(self._sides.together > 0, -1, theirs).max(1)
            return mine - best

        # Any capital outweighs all the land, which is counted as on the classic board.
        weights = np.array([1, 100], "f")
        ranked = lead(weights @ own, weights @ others)
        return [lead(own[0], others[0]), lead(own[1], others[1]), np.tanh(ranked / 3)]


def features(glance: Array, turns: list[int], beaten: list[bool]) -> Array:
    """By seat and feature. The lists are by seat too."""
    left, ones = np.array(turns, "f"), np.ones(len(turns), "f")
    soon, last_round = 1 / np.sqrt(left.sum()), float(left.max() == 1)
    place = np.roll(np.arange(1, len(turns) + 1), int((left == left.max()).sum())) / len(turns)
    timing = [soon * ones, last_round * ones, (left.sum() == 1) * ones, left > 0, place == 1, place]
    rows: Array = np.vstack([glance, soon * glance, last_round * glance, *timing, beaten])
    return rows.T.astype("f")
