"""Choosing where troops go and what they attack."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from math import prod
from operator import itemgetter

from kamchatka.bots.aims import posts_of
from kamchatka.bots.geography import leading_to
from kamchatka.bots.hard.campaigns import campaigns
from kamchatka.bots.hard.columns import Column, all_help, columns_of, enough_help
from kamchatka.bots.hard.judge import Judge, Outcome
from kamchatka.bots.hard.routes import Step, Theater
from kamchatka.bots.sides import held_by_allies, is_inland
from kamchatka.bots.teamwork import posts_of_allies
from kamchatka.rules import FortifyRule, Phase, View

_HOPELESS = 0.3
# A defeat is not worked out if its chance times the troops at stake is less than this. It is
# then taken to leave so large a share of the chance of winning.
_SMALL_RISK, _SETBACK = 0.45, 0.8


@dataclass(slots=True)
class Plan:
    placed: Counter[int] = field(default_factory=Counter)
    steps: list[Step] = field(default_factory=list)
    chance: float = 0
    """Of winning the game."""


@dataclass(slots=True)
class Option:
    placed: dict[int, int]
    steps: list[Step]
    victories: list[Outcome]
    """The ways to leave the survivors, of which the best counts."""
    odds: float = 1
    defeat: Outcome | None = None


def plan_turn(judge: Judge, theater: Theater, earlier: list[Step], purposes: int) -> Plan:
    """The best campaign; then, with what it leaves of the pool, the best one after it.

    `earlier` is the last plan, which is weighed again so that a good route is not lost halfway.
    """
    plan, earned = Plan(), judge.view.card_earned
    for purposes_left in reversed(range(purposes)):
        options = list(options_in(judge.view, theater, earlier, frugal=purposes_left > 0))
        plan.chance, option, victory = _best(judge, theater, options, earned)
        plan.placed.update(option.placed)
        plan.steps += option.steps
        if not victory.unplaced:
            break
        owners, troops = theater.owners[:], theater.troops[:]
        for territory in victory.taken:
            owners[territory] = theater.me
        for territory, count in victory.troops.items():
            troops[territory] = round(count)
        theater = replace(theater, owners=owners, troops=troops, pool=victory.unplaced)
        earned, earlier = earned or bool(victory.taken), []
    return plan


def _best(
    judge: Judge, theater: Theater, options: list[Option], earned: bool
) -> tuple[float, Option, Outcome]:
    outcomes = [Outcome(unplaced=theater.pool)]
    outcomes += [o for option in options for o in (*option.victories, option.defeat) if o]
    depot = max(theater.depots, key=lambda t: (t in theater.spare, theater.troops[t]), default=0)
    chances = iter(judge.chances(theater.owners, theater.troops, outcomes, earned, depot))
    setback = _SETBACK * next(chances)
    rated = []
    for option in options:
        chance, victory = max([(next(chances), v) for v in option.victories], key=itemgetter(0))
        otherwise = next(chances) if option.defeat else setback
        rated.append((option.odds * chance + (1 - option.odds) * otherwise, option, victory))
    return max(rated, key=itemgetter(0))


def options_in(view: View, theater: Theater, earlier: list[Step], frugal: bool) -> Iterator[Option]:
    """Only a frugal option may leave some of the pool for another purpose."""
    pool, troops = theater.pool, theater.troops
    posts = [t for t in posts_of(view, theater.owners) if _is_threatened(theater, t)]
    if not pool:
        yield Option({}, [], [Outcome()])
    by_need = sorted(theater.depots, key=lambda t: (t not in theater.spare, -troops[t]))
    weakest = sorted(set(posts).intersection(theater.depots), key=troops.__getitem__)
    if aid := list(_aid(view, theater, frugal)):
        # Behind its allies' lines new troops are idle. An ally's front is the place for them.
        by_need = [t for t in by_need if t in theater.spare]
    for depot in sorted({*by_need[:3], *weakest[: theater.effort.posts]}):
        for share in {pool, (pool + 2) // 3} if frugal and depot in posts else {pool}:
            guarded = Outcome({depot: troops[depot] + share}, [], pool - share)
            yield Option({depot: share}, [], [guarded])
    yield from aid
    homes = _homes(view, theater, posts)
    seen = set()
    for steps, gates in chain([(earlier, ())], campaigns(view, theater)):
        if not steps or (key := (*steps, gates)) in seen:
            continue
        seen.add(key)
        columns = columns_of(theater, steps)
        helps = [all_help(theater, columns)]
        if (
            frugal
            and helps[0]
            and sum((little := enough_help(theater, columns)).values()) < pool - 1
        ):
            helps.append(little)
        for placed in helps if columns else ():
            if (frugal or sum(placed.values()) == pool) and (
                option := _campaign(theater, columns, placed, gates, homes)
            ):
                yield option


def _aid(view: View, theater: Theater, frugal: bool) -> Iterator[Option]:
    """New troops for an ally: on its weakest posts, or with its largest armies at the front."""
    pool, troops = theater.pool, theater.troops
    if not pool or view.phase is not Phase.REINFORCE:
        return
    front = [t for t in held_by_allies(view) if not is_inland(view, t)]
    posts = sorted(posts_of_allies(view), key=troops.__getitem__)[: theater.effort.posts]
    for depot in sorted({*sorted(front, key=troops.__getitem__)[-2:], *posts}):
        for share in {pool, (pool + 2) // 3} if frugal and depot in posts else {pool}:
            helped = Outcome({depot: troops[depot] + share}, [], pool - share)
            yield Option({depot: share}, [], [helped])


def _campaign(
    theater: Theater,
    columns: list[Column],
    placed: dict[int, int],
    gates: tuple[int, ...],
    homes: dict[int, int],
) -> Option | None:
    # The weakest column goes first: if it fails, the others need not march.
    rated = [(column.prospects(theater, placed.get(column.root, 0)), column) for column in columns]
    rated.sort(key=lambda pair: pair[0][0])
    odds = prod(chance for (chance, _, _), _ in rated)
    if odds < _HOPELESS:
        return None
    steps = [step for _, column in rated for step in column.steps]
    taken = [target for _, target in steps]
    unplaced = theater.pool - sum(placed.values())
    forward: dict[int, float] = dict.fromkeys(
        [*taken, *(c.root for c in columns)], theater.garrison
    )
    for (_, over, _), column in rated:
        forward[column.steps[-1][1]] += over
    victories = [Outcome(forward, taken, unplaced)]

    (_, over, _), largest = max(rated, key=lambda pair: pair[0][1])
    # The dice of the last roll move in, whatever the plan.
    if (returning := over - 2) >= 1:
        guards = [gate for gate in gates if _faces_foe(theater, gate, taken)]
        back = dict(forward)
        back[largest.steps[-1][1]] -= returning
        for home in (guards := guards or [homes.get(largest.root, largest.root)]):
            back[home] = back.get(home, theater.troops[home]) + returning / len(guards)
        victories.append(Outcome(back, taken, unplaced))

    defeat = None
    if (1 - odds) * sum(column.cost for column in columns) > _SMALL_RISK:
        defeat = Outcome({t: theater.troops[t] + n for t, n in placed.items()}, [], unplaced)
        (_, _, done), weakest = rated[0]
        weakest.defeat(theater, done, defeat)
    return Option(placed, steps, victories, odds, defeat)


def _is_threatened(theater: Theater, territory: int) -> bool:
    return theater.owners[territory] == theater.me and _faces_foe(theater, territory, ())


def _faces_foe(theater: Theater, territory: int, taken: Container[int]) -> bool:
    attackers = theater.board.attackers[territory]
    return any(theater.owners[n] not in theater.friends and n not in taken for n in attackers)


def _homes(view: View, theater: Theater, posts: list[int]) -> dict[int, int]:
    """By territory: the weakest post, if its army could fortify there after a campaign."""
    if not posts or view.rules.fortify is FortifyRule.ADJACENT:
        return {}
    weakest = min(posts, key=theater.troops.__getitem__)
    held = {t for t, owner in enumerate(theater.owners) if owner == theater.me}
    linked = leading_to(theater.board, weakest, held)
    return {t: weakest for t in theater.spare if t in linked and t not in posts}
