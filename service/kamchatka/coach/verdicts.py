"""From a turn's loss to a word for it."""

from kamchatka.coach.losses import Loss
from kamchatka.coach.records import Verdict

# The least loss for each, the worst first.
_THRESHOLDS = {Verdict.BLUNDER: 0.10, Verdict.MISTAKE: 0.05, Verdict.INACCURACY: 0.005}
# Any two sound plans may differ by less, so such a loss counts only with a fault to show for it.
SLIGHT = 0.01
_DECIDED = 0.03


def is_decided(*chances: float) -> bool:
    return max(chances) < _DECIDED or min(chances) > 1 - _DECIDED


def verdict_on(loss: Loss, chances: tuple[float, ...]) -> Verdict:
    """`chances` are those before the turn, after it, and after the better plan."""
    if loss.size <= loss.noise or is_decided(*chances):
        return Verdict.GOOD
    return next((v for v, least in _THRESHOLDS.items() if loss.size >= least), Verdict.GOOD)
