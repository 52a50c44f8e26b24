"""The armies of a campaign: what each needs, and how it is likely to fare."""

from dataclasses import dataclass, field
from math import ceil, sqrt

from kamchatka.bots.battles import forecast, gamble, losses
from kamchatka.bots.hard.judge import Outcome
from kamchatka.bots.hard.routes import Step, Theater


@dataclass(slots=True)
class Column:
    """All the attacks made by the troops that start in one territory."""

    root: int
    steps: list[Step] = field(default_factory=list)
    cost: float = 0
    variance: float = 0.6

    def shortfall(self, theater: Theater, deviations: float) -> float:
        return self.cost + deviations * sqrt(self.variance) - theater.spare[self.root]

    def prospects(self, theater: Theater, help: int) -> tuple[float, float, float]:
        """Its chance, the troops that it then has over, and else the share of the work done."""
        army = theater.spare[self.root] + help
        if len(self.steps) == 1:
            defenders = theater.troops[self.steps[0][1]]
            chance, attackers_left, defenders_left = forecast(army, defenders)
            return chance, max(0, attackers_left - theater.garrison), 1 - defenders_left / defenders
        chance, surplus, shortfall = gamble(army - self.cost + 0.2, sqrt(self.variance))
        return chance, max(0, surplus - 0.5), min(0.99, army / (army + shortfall + 0.5))

    def defeat(self, theater: Theater, done: float, outcome: Outcome) -> None:
        """Writes into the outcome that the column was spent with that share of its work done."""
        outcome.troops[self.root] = min(theater.garrison, theater.troops[self.root])
        work = done * sum(theater.costs[target] for _, target in self.steps)
        for _, target in self.steps:
            if work < theater.costs[target]:
                standing = theater.troops[target] * (1 - work / theater.costs[target])
                outcome.troops[target] = max(1, standing)
                return
            work -= theater.costs[target]
            outcome.taken.append(target)
            outcome.troops[target] = theater.garrison


def columns_of(theater: Theater, steps: list[Step]) -> list[Column]:
    """Leaves out the steps that have been made, or can no longer be."""
    columns: dict[int, Column] = {}
    reached: dict[int, Column] = {}
    left: set[int] = set()
    for source, target in steps:
        if theater.owners[target] in theater.friends or target in reached:
            continue
        if source in theater.spare:
            column = columns.get(source) or columns.setdefault(source, Column(source))
        elif source in reached:
            column = reached[source]
        else:
            continue
        if source in left:
            # An army that splits cannot lend one part's luck to the other.
            column.cost += 1.2
            column.variance += 1
        left.add(source)
        reached[target] = column
        column.steps.append((source, target))
        column.cost += theater.costs[target]
        column.variance += losses(theater.troops[target])[1]
    return list(columns.values())


def enough_help(theater: Theater, columns: list[Column]) -> dict[int, int]:
    """By root: the troops from the pool that make its column about nine in ten to succeed."""
    return {
        column.root: max(0, ceil(column.shortfall(theater, 1.2)))
        for column in columns
        if column.root in theater.depots
    }


def all_help(theater: Theater, columns: list[Column]) -> dict[int, int]:
    """By root: shares of the whole pool that give the columns about equal chances."""
    helped = [column for column in columns if column.root in theater.depots]
    while len(helped) > 1:
        surplus = theater.pool - sum(column.shortfall(theater, 0) for column in helped)
        deviations = surplus / sum(sqrt(column.variance) for column in helped)
        shares = {column.root: int(column.shortfall(theater, deviations)) for column in helped}
        if min(shares.values()) > 0:
            shares[max(shares, key=shares.__getitem__)] += theater.pool - sum(shares.values())
            return shares
        helped.remove(min(helped, key=lambda column: shares[column.root]))
    return {column.root: theater.pool for column in helped}
