"""A seat's whole game."""

from kamchatka.coach.records import Review, TurnReview, Verdict
from kamchatka.coach.verdicts import is_decided

_WORST_TURNS = 3


def summed_up(turns: list[TurnReview], seat: int, turn_count: int) -> Review:
    own = [turn for turn in turns if not turn.stand_in]
    telling = [t for t in own if not is_decided(t.chance_before, t.chance_after, t.chance_better)]
    good = [turn for turn in telling if turn.verdict is Verdict.GOOD]
    faulty = [turn for turn in own if turn.verdict is not Verdict.GOOD]
    best = max(good, key=lambda turn: turn.skill - turn.loss, default=None)
    worst = sorted(faulty, key=lambda turn: -turn.loss)[:_WORST_TURNS]
    at_stake = sum(max(turn.chance_better, turn.loss) for turn in own)
    return Review(
        tuple(turns),
        seat,
        turn_count,
        accuracy=1 - sum(turn.loss for turn in own) / at_stake if at_stake else 1,
        luck=sum(turn.luck + turn.defense_luck for turn in own),
        best_turn=best.start_version if best else 0,
        worst_turns=tuple(turn.start_version for turn in worst),
    )
