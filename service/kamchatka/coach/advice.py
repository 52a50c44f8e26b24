"""The best plan that master finds for what is left of a turn, as steps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kamchatka.bots.battles import forecast, losses
from kamchatka.bots.hard.player import garrison_of
from kamchatka.bots.master import MasterBot
from kamchatka.bots.master.assault import LAST_THREE
from kamchatka.bots.master.choice import chosen
from kamchatka.bots.master.effort import BRIEF, Effort, efforts_on
from kamchatka.bots.master.judge import Judge
from kamchatka.bots.master.moves import Campaign
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.search import Search
from kamchatka.bots.phased import set_merit
from kamchatka.bots.sides import rivals_of
from kamchatka.coach.judging import Judging
from kamchatka.coach.records import PlanStep, StepKind
from kamchatka.coach.rehearsal import Rehearsal, average_fight
from kamchatka.rules import Phase, View
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.commands import Fortify, Occupy


def hint(view: View) -> list[PlanStep]:
    """For the seat whose turn it is, in any phase of it."""
    if view.phase in (Phase.REINFORCE, Phase.ATTACK):
        return best_steps(Judging(view))
    match MasterBot().act(view):
        case Occupy(troops) if battle := view.battle:
            staying = view.troops_on(battle.source) - troops
            return [PlanStep(StepKind.OCCUPY, battle.source, battle.target, troops, staying)]
        case Fortify(source, target, troops):
            staying = view.troops_on(source) - troops
            return [PlanStep(StepKind.FORTIFY, source, target, troops, staying)]
    return []


def best_steps(judging: Judging) -> list[PlanStep]:
    effort = BRIEF if judging.in_fog else efforts_on(judging.view.board)[0]
    return _best(judging.judge, judging.start, list(_ways_to_trade(judging.view)), effort)


def best_sequel(judging: Judging, rehearsal: Rehearsal) -> list[PlanStep]:
    """A quick plan from the middle of a turn."""
    return _best(judging.judge, rehearsal, [_forced_trades(rehearsal)], BRIEF)


def _best(
    judge: Judge, before: Rehearsal, openings: list[list[PlanStep]], effort: Effort
) -> list[PlanStep]:
    search = Search(judge, effort, judge.view.viewer_seat)
    openings = [steps + _manning(before.after(steps)) for steps in openings]
    starts = [_start(before.after(steps), number) for number, steps in enumerate(openings)]
    plan = chosen(judge, search, effort, search.plans(starts, []))
    steps = openings[plan.start]
    steps += _placing(before.after(steps), plan.placed())
    rehearsal = before.after(steps)
    for campaign in plan.campaigns[: plan.funded]:
        for step in _attacks(rehearsal, campaign):
            steps.append(step)
            rehearsal.take(step)
            if not _has_rivals(rehearsal):
                return steps
            if rehearsal.cards > FULL_HAND:
                again = BRIEF if effort is BRIEF else efforts_on(judge.view.board)[1]
                return steps + _best(judge, rehearsal, [_forced_trades(rehearsal)], again)
    marches = search.fortified([_start(rehearsal, 0)])
    if march := chosen(judge, search, effort, marches).march:
        source, target, troops = march
        ids, staying = judge.view.board.ids, rehearsal.troops_on(source) - troops
        steps.append(PlanStep(StepKind.FORTIFY, ids[source], ids[target], troops, staying))
    return steps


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
    """Of cards that the seat has yet to capture, and so cannot name."""
    trades = []
    after = rehearsal.copy()
    while rehearsal.cards > FULL_HAND and after.cards >= FULL_HAND:
        pool = after.pool
        after.take(PlanStep(StepKind.TRADE))
        trades.append(PlanStep(StepKind.TRADE, troops=after.pool - pool))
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


def _attacks(rehearsal: Rehearsal, campaign: Campaign) -> Iterator[PlanStep]:
    """Each is to be taken before the next is asked for."""
    for source, target in campaign.wearing:
        if (step := _attack(rehearsal, source, target)) and step.attackers >= LAST_THREE:
            step = replace(step, troops=step.attackers + 1 - LAST_THREE, staying=LAST_THREE)
            survivors, standing = average_fight(step, step.attackers, step.defenders)
            yield step if standing else replace(step, conquers=True, troops=survivors, staying=1)
    # What a campaign brings back by fortifying goes all the way first.
    garrisons = {} if campaign.fortifies else campaign.victory.troops
    for number, (source, target) in enumerate(campaign.steps):
        if step := _attack(rehearsal, source, target):
            step, later = replace(step, conquers=True), campaign.steps[number + 1 :]
            survivors, _ = average_fight(step, step.attackers, step.defenders)
            ahead, behind = (_need(rehearsal, t, later, garrisons) for t in (target, source))
            moving = max(min(3, survivors), round(survivors * ahead / (ahead + behind - 1)))
            yield replace(step, troops=moving, staying=1 + survivors - moving)


def _attack(rehearsal: Rehearsal, source: int, target: int) -> PlanStep | None:
    ids, owners = rehearsal.view.board.ids, rehearsal.position.owners
    attackers, defenders = rehearsal.troops_on(source) - 1, rehearsal.troops_on(target)
    if attackers < 1 or owners[target] == owners[source] or source not in rehearsal.held:
        return None
    odds = forecast(attackers, defenders).chance
    border = (StepKind.ATTACK, ids[source], ids[target])
    return PlanStep(*border, attackers=attackers, defenders=defenders, odds=odds)


def _need(
    rehearsal: Rehearsal, here: int, later: Sequence[tuple[int, int]], garrisons: dict[int, float]
) -> float:
    """The troops that are to stay on a territory, and to go on from it."""
    onward = [target for source, target in later if source == here]
    return max(1, garrisons.get(here, 1)) + sum(
        losses(rehearsal.troops_on(t))[0] + _need(rehearsal, t, later, garrisons) for t in onward
    )


def _has_rivals(rehearsal: Rehearsal) -> bool:
    return not set(rivals_of(rehearsal.view)).isdisjoint(rehearsal.position.owners)
