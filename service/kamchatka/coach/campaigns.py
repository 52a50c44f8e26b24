"""One of master's campaigns as attacks, each with the troops that are to move in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kamchatka.bots.battles import forecast, losses
from kamchatka.bots.master.assault import LAST_THREE
from kamchatka.bots.master.moves import Campaign
from kamchatka.coach.records import PlanStep, StepKind
from kamchatka.coach.rehearsal import Rehearsal, average_fight


def attacks_of(rehearsal: Rehearsal, campaign: Campaign) -> Iterator[PlanStep]:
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
