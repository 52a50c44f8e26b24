"""How far a turn as played falls short of the better plan, before the dice."""

from dataclasses import dataclass, replace
from itertools import takewhile
from math import hypot

from kamchatka.bots.fog import fill_fog
from kamchatka.bots.master.position import Position
from kamchatka.coach.advice import best_sequel
from kamchatka.coach.judging import Estimate, Judging
from kamchatka.coach.played import PlayedTurn
from kamchatka.coach.records import PlanStep, StepKind, attacks_in, odds_of
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.rules import view

_DEVIATIONS = 1.5
# Plans with the same conquests and chances so close would get the same replies.
_ALIKE = 0.01


@dataclass(frozen=True, slots=True)
class Loss:
    size: float = 0
    noise: float = 0
    """So large a loss could come from the estimate alone."""


def loss_of(
    judging: Judging, turn: PlayedTurn, end: Position, without_luck: float, best: Estimate
) -> Loss:
    """The turn gets the kindest of three readings, since nobody knows what its seat had in mind.

    The first is the chance in its `end`, less its luck.
    """
    played = in_fact = Estimate(turn.steps, without_luck)
    if played.chance < best.chance:
        played = _kinder(played, judging.rehearse(turn.steps))
    opening = [step for step in turn.steps if step.kind is not StepKind.FORTIFY]
    # Where both went into the fog, the seat learned what the better plan could only guess at.
    if is_blind := all(map(judging.goes_into_fog, (best.steps, opening))):
        opening = list(takewhile(lambda step: not judging.goes_into_fog([step]), opening))
    if played.chance < best.chance and (is_blind or _was_checked(judging, turn, end)):
        played = _kinder(played, _carried_on(judging, turn, opening, played))
    by_model, shift = best.chance - played.chance, 0.0
    if by_model > _ALIKE or _conquests(played) != _conquests(best):
        own = judging.shift_by_replies(end) if played is in_fact else _shift(judging, played)
        # One line of play can show how a turn is punished, but not that it was sound.
        shift = max(_shift(judging, best) - own, -abs(by_model) / 2)
    noise = _DEVIATIONS * hypot(best.error, played.error) + max(0, shift) / 2
    return Loss(min(1, max(0, by_model + shift)), noise)


def _conquests(estimate: Estimate) -> set[str]:
    return {step.target for step in estimate.steps if step.conquers}


def _shift(judging: Judging, estimate: Estimate) -> float:
    ending = judging.start.after(estimate.steps).ending()
    return odds_of(estimate.steps) * judging.shift_by_replies(ending)


def _was_checked(judging: Judging, turn: PlayedTurn, end: Position) -> bool:
    """Whether an attack failed, or the attacks cost more than they do on average."""
    usual = judging.start.after(turn.steps).ending()
    has_failed = not all(step.conquers for step in attacks_in(turn.steps))
    is_weaker = end.troops_of(judging.seat) < usual.troops_of(judging.seat)
    return turn.cut_short or has_failed or is_weaker


def _kinder(one: Estimate, other: Estimate) -> Estimate:
    return max(one, other, key=lambda estimate: estimate.chance)


def _carried_on(
    judging: Judging, turn: PlayedTurn, opening: list[PlanStep], as_played: Estimate
) -> Estimate:
    """As if, but for its dice or the fog, the seat would have gone on as master does.

    That does not excuse what it could still have done from where it stopped.
    """
    carried_on = judging.rehearse(opening + best_sequel(judging, judging.start.after(opening)))
    if turn.cut_short or carried_on.chance <= as_played.chance:
        return carried_on
    stopped = Rehearsal.of(fill_fog(view(turn.stopped, judging.seat)))
    could = judging.rehearse(best_sequel(judging, stopped), stopped)
    did = judging.rehearse([s for s in turn.steps if s.kind is StepKind.FORTIFY], stopped)
    return replace(carried_on, chance=carried_on.chance - max(0, could.chance - did.chance))
