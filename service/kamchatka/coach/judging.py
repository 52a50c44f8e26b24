"""A seat's chance of winning, by what it knew at the start of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from kamchatka.bots.fog import fill_fog
from kamchatka.bots.master.effort import REPLY
from kamchatka.bots.master.judge import Judge, trained_model
from kamchatka.bots.master.position import Position
from kamchatka.bots.master.replies import after_replies
from kamchatka.coach.calibration import calibration_for
from kamchatka.coach.records import PlanStep, attacks_in, odds_of
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.rules import HIDDEN, View

# A plan is rehearsed so many times, and twice as many while the error of its mean is above _FINE.
_RUNS, _MOST_RUNS, _FINE = 32, 256, 0.005
# Further runs are made only while all of them take at most so many steps.
_MOST_STEPS = 4000
_GUESSES = 4
# A plan that is less sure to reach its last attack is also tried with giving up at a setback.
_SURE = 0.85
# In play, master foresees only eliminations. A thin border is punished by ordinary attacks.
_ANY_REPLY = replace(REPLY, sketches=False)
# The replies are one line of play. In bots' games so much of their shift comes true, up to a point.
_SAY, _LARGEST_SHIFT = 0.4, 0.05


@dataclass(frozen=True, slots=True)
class Estimate:
    """Of the chance after some steps, before their dice."""

    steps: list[PlanStep]
    chance: float
    error: float = 0
    wins: float = 0
    """The chance that the steps themselves win the game."""


class Judging:
    def __init__(self, seen: View) -> None:
        self.seat, self.in_fog = seen.viewer_seat, HIDDEN in seen.owners
        self._seen, self.view = seen, fill_fog(seen)
        self.judge = Judge(self.view, trained_model())
        self.start = Rehearsal.of(self.view)
        self._calibrated = calibration_for(seen)
        # A plan that only suits the guess on which it was made gains nothing on other guesses.
        guesses = [fill_fog(seen, Random(n)) for n in range(_GUESSES if self.in_fog else 0)]
        self._starts = [Rehearsal.of(guess) for guess in guesses] or [self.start]

    def goes_into_fog(self, steps: list[PlanStep]) -> bool:
        return not all(self._seen.sees(step.target) for step in attacks_in(steps))

    def without_guesses(self, steps: list[PlanStep]) -> list[PlanStep]:
        return [replace(s, defenders=HIDDEN) if self.goes_into_fog([s]) else s for s in steps]

    def chances(self, positions: Sequence[Position], mover: int = 0) -> NDArray[np.float64]:
        """Once the mover, or else the seat itself, has ended its turn."""
        return self._calibrated(self.judge.chances(positions, mover or self.seat)[self.seat])

    def chance_at_start(self) -> float:
        return float(self._calibrated(self.uncalibrated_at_start())[0])

    def uncalibrated_at_start(self) -> NDArray[np.float64]:
        seats = self.view.seats
        in_order = seats[self.seat :] + seats[: self.seat - 1]
        last_mover = next(seat.number for seat in reversed(in_order) if seat.can_win)
        return self.judge.chances([self.start.position], last_mover)[self.seat, :]

    def rehearse(self, steps: list[PlanStep], start: Rehearsal | None = None) -> Estimate:
        """From the start of the turn, unless another is given. Every plan meets the same dice."""
        starts = [start] if start else self._starts
        manners = (False, True) if odds_of(attacks_in(steps)[:-1]) < _SURE else (False,)
        estimates = [self._rehearse(steps, starts, gives_up) for gives_up in manners]
        return max(estimates, key=lambda estimate: estimate.chance)

    def shift_by_replies(self, ending: Position) -> float:
        """How far a round of everyone's replies moves the chance."""
        chance = float(self.judge.chances([ending], self.seat)[self.seat, 0])
        (answered,) = after_replies(self.judge, [ending], [chance], _ANY_REPLY)
        before, after = self._calibrated(np.array([chance, answered]))
        return _SAY * float(np.clip(after - before, -_LARGEST_SHIFT, _LARGEST_SHIFT))

    def _rehearse(self, steps: list[PlanStep], starts: list[Rehearsal], gives_up: bool) -> Estimate:
        most = min(_MOST_RUNS, _MOST_STEPS // (1 + len(steps)))
        chances, error = np.zeros(0), 1.0
        while not len(chances) or (error > _FINE and 2 * len(chances) <= most):
            runs = range(len(chances), max(_RUNS, 2 * len(chances)))
            ended = [starts[n % len(starts)].after(steps, Random(n), gives_up) for n in runs]
            chances = np.concatenate((chances, self.chances([run.ending() for run in ended])))
            error = float(chances.std() / np.sqrt(len(chances)))
        return Estimate(steps, float(chances.mean()), error, float((chances == 1).mean()))
