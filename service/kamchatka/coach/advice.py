"""The best plan that master finds for what is left of a turn, as steps."""

from collections import Counter
from collections.abc import Iterator

from kamchatka.bots.hard.player import garrison_of
from kamchatka.bots.master import MasterBot
from kamchatka.bots.master.choice import chosen
from kamchatka.bots.master.effort import BRIEF, Effort, efforts_on
from kamchatka.bots.master.judge import Judge
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.search import Search
from kamchatka.bots.phased import set_merit
from kamchatka.bots.sides import rivals_of
from kamchatka.coach.campaigns import attacks_of
from kamchatka.coach.judging import Estimate, Judging
from kamchatka.coach.records import PlanStep, StepKind, odds_of
from kamchatka.coach.rehearsal import Rehearsal
from kamchatka.rules import Phase, View
from kamchatka.rules.cards import FULL_HAND, LEAST_FIXED_VALUE
from kamchatka.rules.commands import Fortify, Occupy

_SAFE = 0.9


def hint(view: View) -> list[PlanStep]:
    """For the seat whose turn it is, in any phase of it."""
    if view.phase in (Phase.REINFORCE, Phase.ATTACK):
        judging = Judging(view)
        return judging.without_guesses(best_plan(judging).steps)
    match MasterBot().act(view):
        case Occupy(troops) if battle := view.battle:
            staying = view.troops_on(battle.source) - troops
            return [PlanStep(StepKind.OCCUPY, battle.source, battle.target, troops, staying)]
        case Fortify(source, target, troops):
            staying = view.troops_on(source) - troops
            return [PlanStep(StepKind.FORTIFY, source, target, troops, staying)]
    return []


def best_plan(judging: Judging) -> Estimate:
    """Master mends a risky plan as it goes. Advice must do as it stands, so a safe one may win."""
    effort = BRIEF if judging.in_fog else efforts_on(judging.view.board)[0]
    planner = _Planner(judging.judge, judging.start, list(_ways_to_trade(judging.view)), effort)
    best = judging.rehearse(planner.best())
    if odds_of(best.steps) < _SAFE and (safe := planner.safest()) != best.steps:
        return max(best, judging.rehearse(safe), key=lambda estimate: estimate.chance)
    return best


def best_sequel(judging: Judging, rehearsal: Rehearsal) -> list[PlanStep]:
    """A quick plan from the middle of a turn."""
    return _Planner(judging.judge, rehearsal, [_forced_trades(rehearsal)], BRIEF).best()


class _Planner:
    def __init__(
        self, judge: Judge, before: Rehearsal, trades: list[list[PlanStep]], effort: Effort
    ) -> None:
        """`trades` has each way in which the turn may go on before troops are placed."""
        self._judge, self._before, self._effort = judge, before, effort
        self._search = Search(judge, effort, judge.view.viewer_seat)
        self._openings = [steps + _manning(before.after(steps)) for steps in trades]
        starts = [_start(before.after(steps), n) for n, steps in enumerate(self._openings)]
        self._plans = self._search.plans(starts, [])

    def best(self) -> list[PlanStep]:
        return self._steps_of(chosen(self._judge, self._search, self._effort, self._plans))

    def safest(self) -> list[PlanStep]:
        """The best of those that are nearly sure to succeed."""
        plan = max(self._plans, key=lambda plan: (plan.odds > _SAFE, plan.worth))
        return self._steps_of(self._search.spent(plan))

    def _steps_of(self, plan: Plan) -> list[PlanStep]:
        opening = self._openings[plan.start]
        steps = opening + _placing(self._before.after(opening), plan.placed())
        rehearsal = self._before.after(steps)
        for campaign in plan.campaigns[: plan.funded]:
            for step in attacks_of(rehearsal, campaign):
                steps.append(step)
                rehearsal.take(step)
                if set(rivals_of(rehearsal.view)).isdisjoint(rehearsal.position.owners):
                    return steps
                if rehearsal.cards > FULL_HAND:
                    return steps + self._after_forced_trade(rehearsal)
        return steps + self._march(rehearsal)

    def _after_forced_trade(self, rehearsal: Rehearsal) -> list[PlanStep]:
        effort = BRIEF if self._effort is BRIEF else efforts_on(rehearsal.view.board)[1]
        return _Planner(self._judge, rehearsal, [_forced_trades(rehearsal)], effort).best()

    def _march(self, rehearsal: Rehearsal) -> list[PlanStep]:
        marches = self._search.fortified([_start(rehearsal, 0)])
        if not (march := chosen(self._judge, self._search, self._effort, marches).march):
            return []
        source, target, troops = march
        ids, staying = rehearsal.view.board.ids, rehearsal.troops_on(source) - troops
        return [PlanStep(StepKind.FORTIFY, ids[source], ids[target], troops, staying)]


def _ways_to_trade(view: View) -> Iterator[list[PlanStep]]:
    """No more sets than it must, and one more."""
    assert view.legal
    trades: list[PlanStep] = []
    hand = set(view.me.cards)
    while True:
        is_free = len(hand) < FULL_HAND
        if is_free:
            yield trades[:]
        options = [option for option in view.legal.trades if hand.issuperset(option.cards)]
        if not options or (is_free and view.card_earned):
            return
        best = max(options, key=set_merit)
        bonus = max(best.bonus_territories, key=view.troops_on, default="")
        trades.append(PlanStep(StepKind.TRADE, target=bonus, troops=best.troops, cards=best.cards))
        hand -= set(best.cards)


def _forced_trades(rehearsal: Rehearsal) -> list[PlanStep]:
    """Of cards that the seat has yet to capture, and so can neither name nor count on."""
    trades = []
    after = rehearsal.copy()
    while rehearsal.cards > FULL_HAND and after.cards >= FULL_HAND:
        pool = after.pool
        after.take(PlanStep(StepKind.TRADE))
        paid = after.pool - pool if rehearsal.view.next_set_troops else LEAST_FIXED_VALUE
        trades.append(PlanStep(StepKind.TRADE, troops=paid))
    return trades


def _manning(rehearsal: Rehearsal) -> list[PlanStep]:
    """For the mission that asks for two troops on each territory."""
    ids, garrison = rehearsal.view.board.ids, garrison_of(rehearsal.view)
    short = [t for t in rehearsal.held if rehearsal.troops_on(t) < garrison][: rehearsal.pool]
    return [PlanStep(StepKind.PLACE, target=ids[t], troops=1) for t in short]


def _start(rehearsal: Rehearsal, number: int) -> Plan:
    return Plan(rehearsal.copy().position, rehearsal.pool, rehearsal.held, rehearsal.earned, number)


def _placing(rehearsal: Rehearsal, placed: Counter[int]) -> list[PlanStep]:
    placed[max(placed or rehearsal.held, key=rehearsal.troops_on)] += (
        rehearsal.pool - placed.total()
    )
    ids = rehearsal.view.board.ids
    return [PlanStep(StepKind.PLACE, target=ids[t], troops=n) for t, n in (+placed).most_common()]
