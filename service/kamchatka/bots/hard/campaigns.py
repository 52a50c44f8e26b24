"""The campaigns that are worth a thought in a position."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import islice

from kamchatka.bots.aims import capitals_of, rivals_near_share, short_of_share, winning_targets
from kamchatka.bots.battles import forecast
from kamchatka.bots.geography import Region, regions_of
from kamchatka.bots.hard.routes import Step, Theater, cover, raids
from kamchatka.bots.sides import rivals_of
from kamchatka.bots.teamwork import left_to_allies, threats_to_allies
from kamchatka.rules import View

_LEAST_CHANCE = 0.4


def campaigns(view: View, theater: Theater) -> Iterator[tuple[list[Step], tuple[int, ...]]]:
    """Each as its attacks, and the gates that its survivors might then guard."""
    left = left_to_allies(view)
    for steps, gates in _campaigns(view, theater, left):
        taken = {target for _, target in steps} if left else set()
        if left.isdisjoint(taken) or _is_decisive(view, theater, taken):
            yield steps, gates


def _is_decisive(view: View, theater: Theater, taken: set[int]) -> bool:
    """Whether those conquests put a rival out or win the game."""
    standing = {owner for t, owner in enumerate(theater.owners) if t not in taken}
    winning = winning_targets(view)
    return not standing.issuperset(theater.owners) or (bool(winning) and taken.issuperset(winning))


def _campaigns(
    view: View, theater: Theater, left_to_allies: set[int]
) -> Iterator[tuple[list[Step], tuple[int, ...]]]:
    owners, me, effort = theater.owners, theater.me, theater.effort
    winning = winning_targets(view)
    rivals = set(rivals_of(view))
    # Roughly what each territory is worth taking, to choose what the judge is shown.
    lures = [
        (1.7 if owner in rivals else 0.9) - (0.05 * min(troops, 12) if len(rivals) > 1 else 0)
        for owner, troops in zip(owners, theater.troops, strict=True)
    ]
    for territory in winning:
        lures[territory] += 1
    about_to_win, threats = rivals_near_share(view), threats_to_allies(view)
    for territory, owner in enumerate(owners):
        lures[territory] += (owner in about_to_win) + (territory in threats)
    for territory in left_to_allies:
        lures[territory] -= 10
    for threat in nlargest(effort.gates, sorted(threats), key=theater.troops.__getitem__):
        yield cover(theater, [threat]), ()
    regions = regions_of(view.board)
    to_take = _to_take(theater, regions)
    to_break = _to_break(theater, [r for r in regions if owners[r.territories[0]] in rivals])
    for region in regions:
        holders = [owners[t] for t in region.territories]
        share = holders.count(me) / len(holders)
        for territory in region.territories:
            lures[territory] += share * share
        if region.id in to_take:
            yield cover(theater, region.territories), region.gates
        if len(set(holders)) == 1 and holders[0] in rivals:
            for gate in region.gates:
                lures[gate] += region.bonus / 2
                if gate in to_break:
                    yield cover(theater, [gate]), ()
    for seat in view.seats:
        if seat.number not in theater.friends and (seat.can_win or seat.card_count):
            yield cover(theater, [t for t, owner in enumerate(owners) if owner == seat.number]), ()
    yield cover(theater, winning), ()
    for capital in capitals_of(view):
        yield cover(theater, [capital]), ()

    goal = view.me.mission and view.me.mission.territories
    to_win = goal.count - owners.count(me) if goal else 0
    if view.rules.win_percent:
        # The theater may be ahead of the view by an earlier campaign of the same plan.
        to_win = short_of_share(view, me) + view.owners.count(me) - owners.count(me)
    longest = max(*effort.raid_lengths, to_win)
    for length, routes in enumerate(islice(raids(theater, lures), longest), start=1):
        if length in effort.raid_lengths or length == to_win:
            yield from ((route, ()) for route in routes)
    if to_win > 0:
        yield cover(theater, _cheapest(theater, to_win)), ()
    singles = sorted(_single_attacks(theater), key=lambda step: -lures[step[1]] * step[2])
    yield from (([(source, target)], ()) for source, target, _ in singles[: effort.single_attacks])


def _to_take(theater: Theater, regions: Sequence[Region]) -> set[str]:
    """The continents that pay the most for what they cost, and for the troops at hand."""
    if len(regions) <= theater.effort.continents:
        return {region.id for region in regions}
    merits = {}
    for region in regions:
        if lacking := [t for t in region.territories if theater.owners[t] not in theater.friends]:
            cost = sum([theater.costs[t] for t in lacking])
            at_hand = min(1, (_force_against(theater, lacking) + 1) / cost)
            merits[region.id] = (region.bonus + 1) / cost * at_hand * at_hand
    return set(nlargest(theater.effort.continents, merits, key=merits.__getitem__))


def _to_break(theater: Theater, regions: Iterable[Region]) -> set[int]:
    """Likewise the gates, of those continents that have one owner."""
    merits = {}
    for region in regions:
        if len({theater.owners[t] for t in region.territories}) == 1:
            for gate in region.gates:
                at_hand = (_force_against(theater, [gate]) + 1) / theater.costs[gate]
                merits[gate] = region.bonus * min(1.5, at_hand) / theater.costs[gate] ** 0.5
    return set(nlargest(theater.effort.gates, merits, key=merits.__getitem__))


def _force_against(theater: Theater, targets: list[int]) -> int:
    bases = theater.spare.keys() & {n for t in targets for n in theater.board.attackers[t]}
    has_help = not bases.isdisjoint(theater.depots)
    return sum([theater.spare[t] for t in bases]) + theater.pool * has_help


def _single_attacks(theater: Theater) -> Iterator[tuple[int, int, float]]:
    """With chances. On each target: from the strongest army, and from any that needs no help."""
    seen = set()
    for source in sorted(theater.spare, key=theater.force, reverse=True):
        for target in theater.board.neighbors[source]:
            if theater.owners[target] not in theater.friends:
                attackers = theater.spare[source] if target in seen else theater.force(source)
                seen.add(target)
                if (chance := forecast(attackers, theater.troops[target]).chance) > _LEAST_CHANCE:
                    yield source, target, chance


def _cheapest(theater: Theater, count: int) -> list[int]:
    """So many weak territories, spreading out from the strongest armies."""
    taken: list[int] = []
    armies = {t: float(theater.force(t)) for t in theater.spare}
    for _ in range(count):
        options = [
            (theater.costs[there] - 0.5 * min(army, 8), here, there)
            for here, army in armies.items()
            for there in theater.board.neighbors[here]
            if theater.owners[there] not in theater.friends and there not in taken
        ]
        if not options:
            break
        _, here, there = min(options)
        armies[here], armies[there] = 0, armies[here] - theater.costs[there]
        taken.append(there)
    return taken
