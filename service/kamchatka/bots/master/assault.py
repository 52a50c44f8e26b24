"""Attacks that must all succeed: how to share the troops among them, and how they will fare.

The attacks form trees, each rooted in a territory of the attacker. Where a tree forks, the army
splits, and neither part can then lend the other its luck. A dead end needs no split: the whole
army attacks it, and only the dice of the last roll move in.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from math import exp, log, prod, sqrt

from kamchatka.bots.battles import forecast, gamble, losses
from kamchatka.bots.hard.judge import Outcome
from kamchatka.bots.hard.routes import Step, Theater

# The troops beyond the garrison that the last roll leaves in a dead end.
_STRANDED = 2
# The defenders that a troop kills, with three dice against two.
KILL_RATE = 1.17
# An army stops wearing another down when it can no longer roll three dice.
LAST_THREE = 3
# Troops beyond so many deviations would be wasted on a branch, and stay with the main army.
_AMPLE = 3.2


@dataclass(slots=True)
class Leg:
    """A stretch that one body of troops goes through without splitting."""

    end: int
    cost: float = 0
    variance: float = 0.6
    margin: float = 0

    @property
    def deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def need(self) -> float:
        """A short leg is cheap to make sure of, so it gets more deviations than a long one."""
        return self.cost - 0.25 * log(self.variance) * self.deviation

    @property
    def odds(self) -> float:
        """Losses have a longer tail than the normal curve."""
        return 1 / (1 + exp(min(50, -1.7 * (self.margin + 0.2) / self.deviation)))

    @property
    def survivors(self) -> float:
        return max(0, gamble(self.margin + 0.2, self.deviation)[1] - 0.5)


@dataclass(slots=True)
class Column:
    """The attacks that start from one territory, in order. Its main body's leg is the last."""

    root: int
    steps: list[Step] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)
    dead_ends: list[int] = field(default_factory=list)
    need: float = 0
    deviation: float = 0
    odds: float = 1


class Assault:
    def __init__(self, theater: Theater, sources: dict[int, int], wear: bool = False) -> None:
        """`sources` has, for each target, where it is attacked from.

        With `wear`, armies that have no part in it first wear down the targets beside them.
        """
        self._theater, self.sources = theater, sources
        self._onward: dict[int, list[int]] = defaultdict(list)
        for target, source in sources.items():
            self._onward[source].append(target)
        self._worn: dict[int, float] = defaultdict(float)
        self.wearing = self._wearing() if wear else []
        columns = [self._column(root) for root in self._onward.keys() - sources.keys()]
        # The small ones go first: if one fails, the main army is still whole.
        self.columns = sorted(columns, key=lambda column: (column.need, column.root))
        self.placed = self._share_pool()
        for column in self.columns:
            self._rate(column)
        self.odds = prod([column.odds for column in self.columns])

    @property
    def steps(self) -> list[Step]:
        return [step for column in self.columns for step in column.steps]

    @property
    def merit(self) -> float:
        """To compare ways to the same goal: by the odds, then by the army that is left together."""
        largest = max([column.legs[-1].margin for column in self.columns])
        return self.odds * (self._theater.budget + max(0, largest))

    def victory(self) -> Outcome:
        outcome = self._begun()
        for column in self.columns:
            self._win(column, outcome)
        return outcome

    def defeats(self) -> list[tuple[float, Outcome]]:
        """With their chances: one of the small columns fails, or else the main one."""
        *small, main = self.columns
        early, late = self._begun(), self._begun()
        for column in small:
            self._win(column, late)
        self._lose(main, late)
        prepared = prod([column.odds for column in small])
        if not small:
            return [(1 - main.odds, late)]
        self._lose(min(small, key=lambda column: column.odds), early)
        return [(1 - prepared, early), (prepared * (1 - main.odds), late)]

    def _wearing(self) -> list[Step]:
        theater, troops, steps = self._theater, self._theater.troops, []
        for source in theater.spare:
            if troops[source] > LAST_THREE and source not in self._onward:
                targets = [t for t in theater.board.neighbors[source] if t in self.sources]
                target = max(targets, key=lambda t: troops[t] - self._worn[t], default=None)
                if target is not None and (open := troops[target] - self._worn[target] - 2) >= 1:
                    self._worn[target] += min(open, KILL_RATE * (troops[source] - 2.6))
                    steps.append((source, target))
        return steps

    def _column(self, root: int) -> Column:
        column = Column(root)
        column.legs.append(self._march(column, root, Leg(root)))
        column.need = sum([leg.need for leg in column.legs]) - self._theater.spare[root]
        column.deviation = sum([leg.deviation for leg in column.legs])
        return column

    def _march(self, column: Column, here: int, leg: Leg) -> Leg:
        """Adds to the leg all that its troops take beyond `here`."""
        while targets := self._onward.get(here):
            if len(targets) > 1:
                targets = sorted(targets, key=self._weight)
                for target in targets[:-1]:
                    if target in self._onward:
                        branch = self._take(column, here, target, Leg(target))
                        column.legs.append(self._march(column, target, branch))
                    else:
                        self._take(column, here, target, leg).cost += _STRANDED
                        column.dead_ends.append(target)
            self._take(column, here, targets[-1], leg)
            leg.end = here = targets[-1]
        return leg

    def _take(self, column: Column, source: int, target: int, leg: Leg) -> Leg:
        column.steps.append((source, target))
        leg.cost += self._cost(target)
        leg.variance += losses(self._theater.troops[target])[1]
        return leg

    def _cost(self, target: int) -> float:
        return self._theater.costs[target] - self._worn.get(target, 0) / KILL_RATE

    def _weight(self, target: int) -> float:
        """The main body takes the way on which most is to be conquered, and a dead end last."""
        beyond = [target]
        for territory in beyond:
            beyond += self._onward.get(territory, ())
        return (len(beyond) > 1) + 1 - 1 / sum([self._theater.costs[t] for t in beyond])

    def _share_pool(self) -> dict[int, int]:
        """So that all columns that get any have as many deviations to spare."""
        pool = self._theater.pool
        helped = [column for column in self.columns if column.root in self._theater.depots]
        while len(helped) > 1:
            spare = (pool - sum([c.need for c in helped])) / sum([c.deviation for c in helped])
            spare = min(spare, _AMPLE)
            shares = {c.root: round(c.need + spare * c.deviation) for c in helped[:-1]}
            shares[helped[-1].root] = pool - sum(shares.values())
            if min(shares.values()) >= 0:
                return shares
            helped.remove(min(helped, key=lambda column: shares[column.root]))
        return {column.root: pool for column in helped}

    def _rate(self, column: Column) -> None:
        help = self.placed.get(column.root, 0)
        over = help - column.need
        spare = min(over / column.deviation, _AMPLE)
        for leg in column.legs:
            leg.margin = leg.need - leg.cost + spare * leg.deviation
        column.legs[-1].margin += over - spare * column.deviation
        (root, target), *more = column.steps
        if more or target in self._worn:
            column.odds = prod([leg.odds for leg in column.legs])
        else:
            army = self._theater.spare[root] + help
            column.odds = forecast(army, self._theater.troops[target]).chance

    def _begun(self) -> Outcome:
        troops = self._theater.troops
        outcome = Outcome({root: troops[root] + n for root, n in self.placed.items()})
        outcome.unplaced = self._theater.pool - sum(self.placed.values())
        for source, target in self.wearing:
            spent = self._worn[target] / KILL_RATE
            outcome.troops[source] = max(LAST_THREE - 0.4, troops[source] - spent)
            outcome.troops[target] = troops[target] - self._worn[target]
        return outcome

    def _win(self, column: Column, outcome: Outcome) -> None:
        taken = [target for _, target in column.steps]
        outcome.taken += taken
        outcome.troops |= dict.fromkeys([column.root, *taken], self._theater.garrison)
        for target in column.dead_ends:
            outcome.troops[target] += _STRANDED
        for leg in column.legs:
            outcome.troops[leg.end] += leg.survivors

    def _lose(self, column: Column, outcome: Outcome) -> None:
        main = column.legs[-1]
        undone = 0.5 + gamble(min(main.margin, 4 * main.deviation), main.deviation)[2]
        outcome.troops[column.root] = 1
        for _, target in reversed(column.steps):
            if undone > 0:
                standing = self._theater.troops[target] - self._worn.get(target, 0)
                outcome.troops[target] = max(1, min(standing, undone * KILL_RATE))
                undone -= self._cost(target)
            else:
                outcome.taken.append(target)
                outcome.troops[target] = 1
