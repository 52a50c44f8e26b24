"""A search over one seat's whole turn: campaign after campaign, and then a fortification."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from heapq import nlargest
from operator import attrgetter

from kamchatka.bots.hard.judge import Outcome
from kamchatka.bots.hard.player import garrison_of
from kamchatka.bots.hard.routes import Step, Theater
from kamchatka.bots.master.effort import Effort
from kamchatka.bots.master.judge import Judge
from kamchatka.bots.master.marches import marches_in
from kamchatka.bots.master.moves import Campaign, campaigns_in
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.position import Position
from kamchatka.bots.sides import friends_of

_WORTH: Callable[[Plan], float] = attrgetter("worth")
# Troops that have yet to be placed can do more than the position shows.
_PROMISE = 0.15
# A plan that is further behind the best gets no more campaigns.
_CLOSE = 0.93
_WON = 0.999
# So many eliminations in a row are foreseen in a rival's turn.
_CHAIN = 3


class Search:
    def __init__(self, judge: Judge, effort: Effort, seat: int) -> None:
        self._judge, self._effort, self._seat = judge, effort, seat
        # Only what the viewer knows, though the turn may be a rival's.
        self._view = replace(judge.view, viewer_seat=seat)
        self._garrison, self._friends = garrison_of(self._view), friends_of(self._view, seat)

    def plans(self, starts: list[Plan], earlier: list[Step]) -> list[Plan]:
        """The best first. `earlier` is what is left of the last plan, which is weighed again."""
        plans = newest = self._continued(starts, earlier, first=True)
        for width in self._effort.beam:
            best = max(map(_WORTH, plans))
            going = [plan for plan in newest if plan.ending < _WON and not _is_idle(plan)]
            paid = [plan for plan in going if _may_chain(plan, best)]
            others = [p for p in going if _promise(p) > _CLOSE * best and not _may_chain(p, best)]
            chosen = distinct(others, width, _promise) + nlargest(width, paid, key=_promise)
            if not chosen:
                break
            newest = self._continued(chosen, [], first=False)
            plans = plans + newest
        return self.fortified(distinct(plans, self._effort.fortified, _WORTH), plans)

    def best_of_each(self, starts: list[Plan]) -> list[Plan]:
        """A quick plan from each start: one campaign, or a chain of eliminations."""
        best = dict(enumerate(starts))
        going = starts
        for _ in range(_CHAIN):
            newest = self._continued(going, [], first=False)
            for plan in newest:
                if not best[plan.start].campaigns or plan.worth > best[plan.start].worth:
                    best[plan.start] = plan
            paid = [p for p in newest if p.ending < _WON and _may_chain(p, best[p.start].worth)]
            if not (going := list({p.start: p for p in sorted(paid, key=_WORTH)}.values())):
                break
        return list(best.values())

    def fortified(self, plans: list[Plan], others: Iterable[Plan] = ()) -> list[Plan]:
        """Each as it is and with each fortification, among the others, the best first."""
        found = []
        for plan in map(self.spent, plans):
            found.append(plan)
            if plan.has_fortified:
                continue
            owners, troops = plan.position.owners, plan.position.troops
            for march in marches_in(self._view, owners, troops, self._garrison):
                source, target, count = march
                moved = Outcome({source: troops[source] - count, target: troops[target] + count})
                position = plan.position.after(self._seat, moved)
                found.append(replace(plan, position=position, march=march))
        chances, _ = self._chances([self.ending_of(plan) for plan in found])
        for plan, chance in zip(found, chances, strict=True):
            plan.ending = chance
        return sorted([*found, *others], key=_WORTH, reverse=True)

    def spent(self, plan: Plan) -> Plan:
        """With the rest of its pool on the largest army."""
        if not plan.pool:
            return plan
        depot = self._depot(plan)
        joined = Outcome({depot: plan.position.troops[depot] + plan.pool})
        spent = self._after(plan, Campaign({depot: plan.pool}, [], joined), joined)
        spent.ending = plan.ending
        return spent

    def ending_of(self, plan: Plan) -> Position:
        """With its pool spent, and the card that was earned."""
        position = plan.position
        troops, cards = position.troops, position.cards
        if plan.pool:
            troops = troops[:]
            troops[self._depot(plan)] += plan.pool
        if plan.earned:
            cards = cards[:]
            cards[self._seat] += 1
        return Position(position.owners, troops, cards, position.sets_traded, position.known)

    def _continued(self, plans: list[Plan], earlier: list[Step], first: bool) -> list[Plan]:
        children: list[Plan] = []
        defeats: list[Plan] = []
        # Campaigns that differ only in their victory share a defeat.
        places: dict[int, int] = {}
        for plan in plans:
            theater = self._theater(plan)
            for campaign in campaigns_in(self._view, theater, earlier, self._effort, first):
                children.append(self._after(plan, campaign, campaign.victory))
                for _, outcome in campaign.defeats:
                    if places.setdefault(id(outcome), len(defeats)) == len(defeats):
                        defeats.append(self._after(plan, campaign, outcome))
        own, viewers = self._chances([self.ending_of(plan) for plan in defeats + children])
        for place, child in enumerate(children, start=len(defeats)):
            child.ending, child.viewer_ending = own[place], viewers[place]
            campaign = child.campaigns[-1]
            for share, outcome in campaign.defeats:
                child.otherwise += child.odds * share * own[places[id(outcome)]]
                child.viewer_otherwise += child.odds * share * viewers[places[id(outcome)]]
            child.odds *= campaign.odds
        return children

    def _after(self, plan: Plan, campaign: Campaign, outcome: Outcome) -> Plan:
        position = plan.position.after(self._seat, outcome)
        pool, depots, funded = outcome.unplaced, plan.depots, plan.funded
        if campaign.is_hunt and (paid := position.trade_down(self._judge.view, self._seat)):
            if pool:
                # The hunt had no use for them, but they were placed before it.
                position.troops[depot := self._depot(plan)] += pool
                campaign = replace(campaign, placed={depot: pool})
            pool, funded = paid, funded or len(plan.campaigns) + 1
            depots = {t for t, owner in enumerate(position.owners) if owner == self._seat}
        earned = plan.earned or bool(outcome.taken) or campaign.earns_card
        return Plan(
            *(position, pool, depots, earned, plan.start, (*plan.campaigns, campaign), funded),
            *(plan.odds, plan.otherwise, plan.viewer_otherwise),
        )

    def _depot(self, plan: Plan) -> int:
        owners, troops = plan.position.owners, plan.position.troops
        by_size = sorted(plan.depots, key=troops.__getitem__, reverse=True)
        for depot in by_size:
            for neighbor in self._view.board.neighbors[depot]:
                if owners[neighbor] not in self._friends:
                    return depot
        return by_size[0]

    def _theater(self, plan: Plan) -> Theater:
        return Theater(
            self._view.board,
            self._seat,
            plan.position.owners,
            [round(count) for count in plan.position.troops],
            plan.pool,
            plan.depots if plan.pool else (),
            self._garrison,
            self._friends,
        )

    def _chances(self, positions: list[Position]) -> tuple[list[float], list[float]]:
        """The seat's and the viewer's."""
        chances = self._judge.chances(positions, self._seat)
        return chances[self._seat].tolist(), chances[self._judge.view.viewer_seat].tolist()


def distinct(plans: list[Plan], count: int, key: Callable[[Plan], float]) -> list[Plan]:
    """The best of those that differ in what they take or trade."""
    best: dict[tuple[int, ...], Plan] = {}
    for plan in sorted(plans, key=key, reverse=True):
        if len(best) == count:
            break
        best.setdefault((plan.start, *plan.position.owners), plan)
    return list(best.values())


def _promise(plan: Plan) -> float:
    return plan.worth * (1 + _PROMISE * plan.pool / (plan.pool + 30))


def _is_idle(plan: Plan) -> bool:
    return plan.has_fortified or not (plan.campaigns[-1].steps or plan.pool)


def _may_chain(plan: Plan, best: float) -> bool:
    """Whether it ends in a kill that brings new troops, with which it might pass the best."""
    is_paid = plan.campaigns[-1].is_hunt and plan.pool > 0
    return is_paid and plan.otherwise + plan.odds * min(1, 0.3 + 2 * plan.ending) > best
