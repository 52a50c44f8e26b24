"""Why a turn was worse than the better plan: facts in which the two differ, the gravest first."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from random import Random

from kamchatka.bots.geography import Region, regions_of
from kamchatka.bots.master.position import Position
from kamchatka.bots.sides import friends_of, held_by, rivals_of
from kamchatka.coach.judging import Judging
from kamchatka.coach.records import PlanStep, ReasonCode, StepKind, TurnReason, attacks_in
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.coach.threats import Threat, greatest_threat, threat_to_seat
from kamchatka.rules import View

_MOST_REASONS = 3
# A threat is worth naming from these odds on, if the better plan lowers them by _SAFER.
_LIKELY, _SAFER = 0.35, 0.2
_POOR_ODDS = 0.35
_RICH_HAND = 3
# A rival is wounded when it is left with less than this share of its troops.
_WOUNDED = 0.8
_IDLE_TROOPS = 4
_RUNS = 100


@dataclass(frozen=True, slots=True)
class Line:
    """A turn's steps, and where they led."""

    steps: list[PlanStep]
    end: Position

    @property
    def trades(self) -> list[PlanStep]:
        """Those made before any attack."""
        attacks = attacks_in(self.steps)
        opening = self.steps[: self.steps.index(attacks[0])] if attacks else self.steps
        return [step for step in opening if step.kind is StepKind.TRADE]

    @property
    def conquests(self) -> list[str]:
        return [step.target for step in self.steps if step.conquers]


Finder = Callable[[View, Line, Line], Iterator[TurnReason]]


def faults_in(judging: Judging, played: Line, better: Line, wins: float) -> list[TurnReason]:
    """`wins` is the better plan's chance of winning the game in this turn."""
    has_missed = wins > 0.5 and not judging.in_fog
    missed = [TurnReason(ReasonCode.MISSED_WIN, odds=wins)] if has_missed else []
    return list(islice(chain(missed, _found(_FAULTS, judging, played, better)), _MOST_REASONS))


def oversight_in(judging: Judging, played: Line, better: Line) -> TurnReason:
    """Any two plans differ in such things, so one is named only for want of a fault."""
    found = _found(_OVERSIGHTS, judging, played, better)
    return next(found, TurnReason(ReasonCode.STRONGER_PLAN))


def _found(
    finders: Iterable[Finder], judging: Judging, played: Line, better: Line
) -> Iterator[TurnReason]:
    # Under fog nobody knows all that a rival has.
    blind = (_missed_elimination, _rival_wounded, _rival_continent_left) if judging.in_fog else ()
    for finder in finders:
        if finder not in blind:
            yield from islice(finder(judging.view, played, better), 1)


def _poor_odds(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    """Wearing a target down for another army is no gamble."""
    attacks = attacks_in(played.steps)
    planned = {(step.source, step.target) for step in attacks_in(better.steps)}
    for number, step in sorted(enumerate(attacks), key=lambda pair: -pair[1].attackers):
        is_prelude = any(later.target == step.target for later in attacks[number + 1 :])
        if step.odds < _POOR_ODDS and not is_prelude and (step.source, step.target) not in planned:
            yield TurnReason(
                ReasonCode.POOR_ODDS,
                source=step.source,
                territory=step.target,
                troops=step.attackers,
                defenders=step.defenders,
                odds=step.odds,
            )


def _open_to_elimination(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    threat = threat_to_seat(view, played.end, view.viewer_seat)
    otherwise = threat_to_seat(view, better.end, view.viewer_seat)
    if threat.odds > _LIKELY and _is_safer(otherwise, threat):
        yield TurnReason(
            ReasonCode.OPEN_TO_ELIMINATION,
            threat.seat,
            troops=played.end.troops_of(view.viewer_seat),
            cards=played.end.cards[view.viewer_seat],
            odds=threat.odds,
        )


def _missed_elimination(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    for rival in rivals_of(view):
        if rival in played.end.owners and rival not in better.end.owners:
            odds = _odds_of_taking(view, better, held_by(view, rival))
            if odds > _LIKELY:
                yield TurnReason(
                    ReasonCode.MISSED_ELIMINATION,
                    rival,
                    troops=Position.of(view).troops_of(rival),
                    cards=view.seats[rival - 1].card_count,
                    odds=odds,
                )


def _rival_wounded(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    start = Position.of(view)
    for rival in rivals_of(view):
        cards, left = played.end.cards[rival], played.end.troops_of(rival)
        if cards >= _RICH_HAND and 0 < left < _WOUNDED * start.troops_of(rival):
            threat = threat_to_seat(view, played.end, rival)
            otherwise = max(threat_to_seat(view, end, rival) for end in (start, better.end))
            if threat.odds > _LIKELY and _is_safer(otherwise, threat):
                yield TurnReason(
                    ReasonCode.RIVAL_WOUNDED, rival, troops=left, cards=cards, odds=threat.odds
                )


def _continent_not_held(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    for region in _continents_of(view, played.end, view.viewer_seat):
        threat, gate = _weakest_gate(view, played.end, region)
        if region in _continents_of(view, better.end, view.viewer_seat):
            is_avoidable = _is_safer(_weakest_gate(view, better.end, region)[0], threat)
        else:
            is_avoidable = True
        if threat.odds > 0.5 and is_avoidable:
            yield TurnReason(
                ReasonCode.CONTINENT_NOT_HELD,
                threat.seat,
                territory=view.board.ids[gate],
                continent=region.id,
                troops=round(played.end.troops[gate]),
                odds=threat.odds,
            )


def _spread_thin(view: View, played: Line, better: Line, by: int = 2) -> Iterator[TurnReason]:
    """`by` is how many conquests too many it takes."""
    thin = [t for t in played.conquests if played.end.troops[view.board.index[t]] <= 2]
    if len(thin) > by and len(played.conquests) >= len(better.conquests) + by:
        largest = max(played.end.troops[t] for t in played.end.land_of(view.viewer_seat))
        yield TurnReason(ReasonCode.SPREAD_THIN, troops=round(largest), territories=len(thin))


def _no_card(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    """Not where a fair try failed."""
    has_tried = any(step.odds >= _POOR_ODDS for step in attacks_in(played.steps))
    if not (played.conquests or has_tried) and better.conquests:
        first = next(step for step in better.steps if step.conquers)
        yield TurnReason(
            ReasonCode.NO_CARD, source=first.source, territory=first.target, odds=first.odds
        )


def _troops_inland(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    idle = _idle(view, played.end)
    if sum(idle.values()) >= sum(_idle(view, better.end).values()) + _IDLE_TROOPS:
        territory = view.board.ids[max(idle, key=idle.__getitem__)]
        yield TurnReason(ReasonCode.TROOPS_INLAND, territory=territory, troops=sum(idle.values()))


def _traded_early(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    if len(played.trades) > len(better.trades):
        troops = played.trades[-1].troops
        yield TurnReason(ReasonCode.TRADED_EARLY, troops=troops, cards=view.me.card_count)


def _traded_late(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    if len(played.trades) < len(better.trades):
        troops = better.trades[-1].troops
        yield TurnReason(ReasonCode.TRADED_LATE, troops=troops, cards=view.me.card_count)


def _missed_continent(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    for region in _continents_of(view, better.end, view.viewer_seat):
        wanted = {view.board.ids[t] for t in region.territories}
        tried = {step.target for step in attacks_in(played.steps)}
        if not wanted.intersection(better.conquests) <= tried:
            odds = _odds_of_taking(view, better, region.territories)
            yield TurnReason(
                ReasonCode.MISSED_CONTINENT, continent=region.id, troops=region.bonus, odds=odds
            )


def _rival_continent_left(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    tried = {view.board.index[step.target] for step in attacks_in(played.steps)}
    for rival in rivals_of(view):
        for region in _continents_of(view, played.end, rival):
            if region not in _continents_of(view, better.end, rival) and tried.isdisjoint(
                region.gates
            ):
                yield TurnReason(
                    ReasonCode.RIVAL_CONTINENT_LEFT, rival, continent=region.id, troops=region.bonus
                )


def _troops_scattered(view: View, played: Line, better: Line) -> Iterator[TurnReason]:
    mine, its = (
        {step.target for step in line.steps if step.kind is StepKind.PLACE}
        for line in (played, better)
    )
    if len(mine) >= max(3, len(its) + 2):
        yield TurnReason(ReasonCode.TROOPS_SCATTERED, territories=len(mine))


_FAULTS: tuple[Finder, ...] = (
    *(_poor_odds, _open_to_elimination, _missed_elimination, _rival_wounded, _traded_late),
    *(_continent_not_held, _troops_inland, _spread_thin, _no_card, _traded_early),
)
_OVERSIGHTS: tuple[Finder, ...] = (
    _missed_continent,
    partial(_spread_thin, by=1),
    _troops_scattered,
    _rival_continent_left,
)


def _is_safer(better: Threat, played: Threat) -> bool:
    return better.odds < played.odds - _SAFER


def _continents_of(view: View, position: Position, seat: int) -> list[Region]:
    """The continents that pay, the richest first."""
    held = set(position.land_of(seat))
    regions = [r for r in regions_of(view.board) if r.bonus and held.issuperset(r.territories)]
    return sorted(regions, key=lambda region: -region.bonus)


def _weakest_gate(view: View, position: Position, region: Region) -> tuple[Threat, int]:
    threats = [(greatest_threat(view, position, [gate]), gate) for gate in region.gates]
    return max(threats, default=(Threat(), 0))


def _odds_of_taking(view: View, line: Line, targets: Collection[int]) -> float:
    start = Rehearsal.of(view)
    runs = (start.after(line.steps, Random(run)) for run in range(_RUNS))
    return sum(set(run.held).issuperset(targets) for run in runs) / _RUNS


def _idle(view: View, position: Position) -> dict[int, int]:
    """The spare troops on each of the viewer's territories that no other side's touches."""
    board, friends = view.board, friends_of(view, view.viewer_seat)
    return {
        t: round(position.troops[t]) - 1
        for t in position.land_of(view.viewer_seat)
        if all(position.owners[n] in friends for n in board.neighbors[t] + board.attackers[t])
    }
