"""Choosing where troops go and what they attack."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from math import prod

from kamchatka.bots.aims import capitals_of
from kamchatka.bots.geography import regions_of
from kamchatka.bots.hard.campaigns import campaigns
from kamchatka.bots.hard.columns import Column, all_help, columns_of, enough_help
from kamchatka.bots.hard.judge import Judge, Outcome
from kamchatka.bots.hard.routes import Step, Theater
from kamchatka.rules import FortifyRule

# The pool is shared between at most so many purposes.
_MOST_PURPOSES = 3
_HOPELESS, _CERTAIN = 0.2, 0.985


@dataclass(slots=True)
class Plan:
    placed: Counter[int] = field(default_factory=Counter)
    steps: list[Step] = field(default_factory=list)
    chance: float = 0
    """Of winning the game."""


@dataclass(slots=True)
class _Option:
    placed: dict[int, int]
    steps: list[Step]
    victories: list[Outcome]
    """The ways to leave the survivors, of which the best counts."""
    odds: float = 1
    defeat: Outcome | None = None


def plan_turn(judge: Judge, theater: Theater, earlier: list[Step]) -> Plan:
    """The best campaign; then, with what it leaves of the pool, the best one after it.

    `earlier` is the last plan, which is weighed again so that a good route is not lost halfway.
    """
    plan, earned = Plan(), judge.view.card_earned
    for purposes_left in reversed(range(_MOST_PURPOSES)):
        options = list(_options(judge, theater, earlier, frugal=purposes_left > 0))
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
    judge: Judge, theater: Theater, options: list[_Option], earned: bool
) -> tuple[float, _Option, Outcome]:
    outcomes = [o for option in options for o in (*option.victories, option.defeat) if o]
    chances = iter(judge.chances(theater.owners, theater.troops, outcomes, earned))
    rated = []
    for option in options:
        chance, victory = max([(next(chances), v) for v in option.victories], key=lambda r: r[0])
        if option.defeat:
            chance = option.odds * chance + (1 - option.odds) * next(chances)
        elif option.steps:
            # Of two ways to the same end, the surer.
            chance *= 1 - 0.01 * (1 - option.odds)
        rated.append((chance, option, victory))
    return max(rated, key=lambda rating: rating[0])


def _options(
    judge: Judge, theater: Theater, earlier: list[Step], frugal: bool
) -> Iterator[_Option]:
    """Only a frugal option may leave some of the pool for another purpose."""
    pool = theater.pool
    if not pool:
        yield _Option({}, [], [Outcome()])
    shares = {pool, (pool + 2) // 3} if frugal else {pool}
    for depot in (
        [t for t in theater.depots if t in theater.spare] or theater.depots if pool else ()
    ):
        for share in shares:
            guarded = Outcome({depot: theater.troops[depot] + share}, [], pool - share)
            yield _Option({depot: share}, [], [guarded])
    posts = _posts(judge, theater)
    seen = set()
    for steps, gates in chain([(earlier, ())], campaigns(judge.view, theater)):
        if not steps or (key := (*steps, gates)) in seen:
            continue
        seen.add(key)
        columns = columns_of(theater, steps)
        helps = [all_help(theater, columns)]
        if frugal and helps[0] and sum((little := enough_help(theater, columns)).values()) < pool:
            helps.append(little)
        for placed in helps if columns else ():
            if (frugal or sum(placed.values()) == pool) and (
                option := _campaign(theater, columns, placed, gates, posts)
            ):
                yield option


def _campaign(
    theater: Theater,
    columns: list[Column],
    placed: dict[int, int],
    gates: tuple[int, ...],
    posts: dict[int, int],
) -> _Option | None:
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
    if (returning := over - 2) > 0:
        guards = [gate for gate in gates if _faces_foe(theater, gate, taken)]
        back = dict(forward)
        back[largest.steps[-1][1]] -= returning
        for home in (homes := guards or [posts.get(largest.root, largest.root)]):
            back[home] = back.get(home, theater.troops[home]) + returning / len(homes)
        victories.append(Outcome(back, taken, unplaced))

    defeat = None
    if odds < _CERTAIN:
        defeat = Outcome({t: theater.troops[t] + n for t, n in placed.items()}, [], unplaced)
        (_, _, done), weakest = rated[0]
        weakest.defeat(theater, done, defeat)
    return _Option(placed, steps, victories, odds, defeat)


def _faces_foe(theater: Theater, territory: int, taken: list[int]) -> bool:
    neighbors = theater.board.neighbors[territory]
    return any(theater.owners[n] != theater.me and n not in taken for n in neighbors)


def _posts(judge: Judge, theater: Theater) -> dict[int, int]:
    """By territory: the unguarded gate or capital that its army could fortify to afterwards."""
    board, owners, me = theater.board, theater.owners, theater.me
    posts = capitals_of(judge.view)
    for region in regions_of(board):
        if all(owners[t] == me for t in region.territories):
            posts += region.gates
    posts = [post for post in posts if post in theater.spare]
    if not posts or judge.view.rules.fortify is FortifyRule.ADJACENT:
        return {}
    weakest = min(posts, key=theater.troops.__getitem__)
    linked = board.chain(weakest, sum(1 << t for t, owner in enumerate(owners) if owner == me))
    return {t: weakest for t in theater.spare if linked >> t & 1 and t not in posts}
