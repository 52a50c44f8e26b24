"""The review of one turn."""

from collections.abc import Sequence

from kamchatka.analysis.chances import side_chances
from kamchatka.analysis.horizon import last_round
from kamchatka.bots.fog import fill_fog
from kamchatka.bots.master.position import Position
from kamchatka.coach.advice import best_plan
from kamchatka.coach.attempts import at_the_board
from kamchatka.coach.judging import Judging
from kamchatka.coach.losses import Loss, loss_of
from kamchatka.coach.luck import luck_of
from kamchatka.coach.played import read_turn
from kamchatka.coach.reasons import Line, faults_in, oversight_in
from kamchatka.coach.records import TurnReview, Verdict
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.coach.verdicts import SLIGHT, verdict_on
from kamchatka.rules import Move, State, View, view


def grade(start: State, moves: Sequence[Move]) -> TurnReview:
    """The turn that begins in `start`. The moves may go on to the seat's next turn."""
    seat, turn = start.turn_seat, read_turn(start, moves)
    judging = Judging(view(at_the_board(start), seat))
    seen = fill_fog(view(turn.end, seat))
    end = Rehearsal.of(seen).ending() if turn.cut_short else Position.of(seen)
    at_end = side_chances(seen)[seat - 1] if seen.winners else float(judging.chances([end])[0])
    luck, defense_luck = luck_of(judging, start, moves)
    best = best_plan(judging)
    loss = Loss() if seat in turn.end.winners else loss_of(judging, turn, end, at_end - luck, best)
    before = _near_scoring(judging.view, judging.chance_at_start())
    after = at_end if turn.cut_short else _near_scoring(seen, at_end)
    verdict, reasons = verdict_on(loss, (before, after, best.chance)), []
    if verdict is not Verdict.GOOD:
        better = Line(best.steps, judging.start.after(best.steps).ending())
        played = Line(turn.steps, end)
        reasons = faults_in(judging, played, better, best.wins)
        if not reasons and loss.size >= SLIGHT:
            reasons = [oversight_in(judging, played, better)]
    return TurnReview(
        start_version=start.version,
        version=turn.end.version,
        round=start.round,
        chance_before=before,
        chance_after=after,
        luck=luck,
        skill=after - before - luck,
        loss=loss.size,
        verdict=verdict if reasons else Verdict.GOOD,
        reasons=tuple(reasons),
        played=tuple(turn.steps),
        better=tuple(judging.without_guesses(best.steps)),
        chance_better=best.chance,
        defense_luck=defense_luck,
        stand_in=turn.stand_in,
    )


def _near_scoring(seen: View, otherwise: float) -> float:
    """Master goes by the land as it lies. The replay's model knows who has yet to move."""
    is_near = 0 < last_round(seen) <= seen.round + 1 and not seen.winners
    return side_chances(seen)[seen.viewer_seat - 1] if is_near else otherwise
