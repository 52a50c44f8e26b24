"""The review of one turn."""

from collections.abc import Sequence

from kamchatka.bots.fog import fill_fog
from kamchatka.bots.master.position import Position
from kamchatka.coach.advice import best_plan
from kamchatka.coach.attempts import at_the_board
from kamchatka.coach.judging import Judging
from kamchatka.coach.losses import Loss, loss_of
from kamchatka.coach.luck import luck_of
from kamchatka.coach.played import read_turn
from kamchatka.coach.reasons import Line, reasons_for
from kamchatka.coach.records import TurnReview, Verdict
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.coach.verdicts import verdict_on
from kamchatka.rules import Move, State, view
from kamchatka.rules.seats import side_of


def grade(start: State, moves: Sequence[Move]) -> TurnReview:
    """The turn that begins in `start`. The moves may go on to the seat's next turn."""
    seat, turn = start.turn_seat, read_turn(start, moves)
    judging = Judging(view(at_the_board(start), seat))
    seen = fill_fog(view(turn.end, seat))
    end = Rehearsal.of(seen).ending() if turn.cut_short else Position.of(seen)
    before = judging.chance_at_start()
    after = _share_of_win(turn.end, seat) if turn.end.winners else float(judging.chances([end])[0])
    luck, defense_luck = luck_of(judging, start, moves)
    best = best_plan(judging)
    loss = Loss() if seat in turn.end.winners else loss_of(judging, turn, end, after - luck, best)
    verdict, reasons = verdict_on(loss, (before, after, best.chance)), []
    if verdict is not Verdict.GOOD:
        better = Line(best.steps, judging.start.after(best.steps).ending())
        reasons = reasons_for(judging, Line(turn.steps, end), better, best.wins)
    return TurnReview(
        *(start.version, turn.end.version, start.round, before, after, luck, after - before - luck),
        *(loss.size, verdict, tuple(reasons), tuple(turn.steps), tuple(best.steps), best.chance),
        *(defense_luck, turn.stand_in),
    )


def _share_of_win(end: State, seat: int) -> float:
    return (seat in end.winners) / len({side_of(end.seats, winner) for winner in end.winners})
