"""What a seat might do next in its turn, each with the ways that it can turn out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from heapq import nlargest

from kamchatka.bots.aims import winning_targets
from kamchatka.bots.battles import forecast
from kamchatka.bots.hard.judge import Outcome
from kamchatka.bots.hard.planner import Option, options_in
from kamchatka.bots.hard.routes import Step, Theater
from kamchatka.bots.master.assault import KILL_RATE, LAST_THREE, Assault
from kamchatka.bots.master.effort import Effort
from kamchatka.bots.master.hunts import hunt
from kamchatka.bots.teamwork import left_to_allies
from kamchatka.rules import View

_LEAST_ODDS = 0.15
# Below these odds an afterthought wins only by the model's noise.
_RASH = 0.55
# A territory with no more troops is attacked for a card.
_WEAK = 3
# An army with fewer is not worth wearing down.
_LARGE = 8
# The troops that it usually takes to earn a card.
_CARD_COST = 2


@dataclass(slots=True)
class Campaign:
    placed: dict[int, int]
    steps: list[Step]
    victory: Outcome
    odds: float = 1
    defeats: list[tuple[float, Outcome]] = field(default_factory=list)
    """With their chances, which add up to the rest."""
    wearing: list[Step] = field(default_factory=list)
    """Attacks that go before the steps, and only wear the defenders down."""
    is_hunt: bool = False
    fortifies: bool = False
    """Whether its victory has used the turn's fortification, to bring the survivors back."""
    earns_card: bool = False
    """By an attack that is not worked out."""


def campaigns_in(
    view: View, theater: Theater, earlier: list[Step], effort: Effort, first: bool
) -> Iterator[Campaign]:
    """`earlier` is what is left of the last plan. The `first` of a plan are chosen among more."""
    seen = set()
    if effort.sketches and len(set(theater.owners)) > 2:
        yield _quiet(theater)
    else:
        for option in options_in(view, theater, earlier, frugal=not effort.sketches):
            seen.add(tuple(option.steps))
            is_rash = option.odds < _RASH and not (first and theater.pool)
            if not is_rash and not _eliminates(theater, option.victories[0].taken):
                yield from _variants(theater, option)
    for assault in _hunts_in(view, theater, effort, earlier):
        if assault.odds > _LEAST_ODDS:
            yield _hunting(assault)
    yield from _wearing(theater)
    if not effort.sketches and theater.pool >= _LARGE:
        for depot in sorted(theater.spare.keys() & theater.depots):
            gathered = Outcome({depot: theater.troops[depot] + theater.pool})
            yield Campaign({depot: theater.pool}, [], gathered)
    if first:
        left = left_to_allies(view)
        for step in _cheap_attacks(theater):
            if (step,) not in seen and step[1] not in left:
                yield from _for_a_card(theater, *step)
        for step in _main_army_steps(theater):
            if (step,) not in seen and step[1] not in left:
                yield from _advance(theater, *step)


def _hunts_in(
    view: View, theater: Theater, effort: Effort, earlier: Collection[Step]
) -> Iterator[Assault]:
    """Of each rival, of all together, and of whatever else wins the game."""
    lands: dict[int, list[int]] = {}
    for territory, owner in enumerate(theater.owners):
        if owner not in theater.friends:
            lands.setdefault(owner, []).append(territory)
    goals = [land for seat, land in lands.items() if view.seats[seat - 1].can_win]
    if len(goals) > 1:
        goals.append([territory for land in goals for territory in land])
    goals.append([t for t in winning_targets(view) if theater.owners[t] not in theater.friends])
    known = sources_of(theater, earlier)
    for goal in goals:
        best = hunt(theater, goal, effort)
        if goal and known.keys() >= set(goal):
            kept = Assault(theater, known, wear=True)
            best = best if best and best.merit > kept.merit else kept
        if best:
            yield best


def sources_of(theater: Theater, steps: Collection[Step]) -> dict[int, int]:
    """By target. Leaves out the steps that have been made, or can no longer be."""
    sources: dict[int, int] = {}
    for source, target in steps:
        is_open = theater.owners[target] not in theater.friends and target not in sources
        if is_open and (source in theater.spare or source in sources):
            sources[target] = source
    return sources


def _hunting(assault: Assault) -> Campaign:
    ways = assault.victory(), assault.odds, assault.defeats()
    return Campaign(assault.placed, assault.steps, *ways, assault.wearing, is_hunt=True)


def _quiet(theater: Theater) -> Campaign:
    """Stands for any turn that takes one weak territory and else only gathers troops."""
    army = max(theater.spare or theater.depots or [0], key=theater.troops.__getitem__)
    troops = max(1, theater.troops[army] + theater.pool - _CARD_COST)
    return Campaign({}, [], Outcome({army: troops}), earns_card=True)


def _eliminates(theater: Theater, taken: list[int]) -> bool:
    losers = [theater.owners[t] for t in taken]
    return any(losers.count(loser) == theater.owners.count(loser) for loser in set(losers))


def _variants(theater: Theater, option: Option) -> Iterator[Campaign]:
    defeats = []
    if option.odds < 1:
        defeats = [(1 - option.odds, option.defeat or _repulsed(theater, option))]
    forward, *back = option.victories
    campaign = Campaign(option.placed, option.steps, forward, option.odds, defeats)
    yield campaign
    if len(option.steps) > 1 or (back and back[0].troops[option.steps[0][0]] <= theater.garrison):
        yield from (replace(campaign, victory=victory, fortifies=True) for victory in back)
    if option.steps:
        source, target = option.steps[-1]
        if (staying := forward.troops[target] - LAST_THREE) >= 1:
            troops = forward.troops | {source: theater.garrison + staying, target: LAST_THREE}
            yield replace(campaign, victory=replace(forward, troops=troops))


def _repulsed(theater: Theater, option: Option) -> Outcome:
    """An unlikely defeat, for which it is enough to say that the first army is lost."""
    troops: dict[int, float] = {t: theater.troops[t] + n for t, n in option.placed.items()}
    return Outcome(troops | {option.steps[0][0]: 1}, [], option.victories[0].unplaced)


def _cheap_attacks(theater: Theater) -> Iterator[Step]:
    for source in theater.spare:
        for target in theater.board.neighbors[source]:
            if theater.owners[target] not in theater.friends and theater.troops[target] < _WEAK:
                yield source, target


def _main_army_steps(theater: Theater) -> Iterator[Step]:
    for army in nlargest(2, theater.spare, key=theater.spare.__getitem__):
        for target in theater.board.neighbors[army] if theater.force(army) >= _LARGE else ():
            if theater.owners[target] not in theater.friends:
                yield army, target


def _advance(theater: Theater, source: int, target: int) -> Iterator[Campaign]:
    """With the whole army, which may stand better there."""
    assault = Assault(theater, {target: source})
    if assault.odds > _RASH and not _eliminates(theater, [target]):
        yield replace(_hunting(assault), is_hunt=False)


def _for_a_card(theater: Theater, source: int, target: int) -> Iterator[Campaign]:
    """With no more help than three dice need, so that the main army can stay where it is."""
    spare, defenders = theater.spare[source], theater.troops[target]
    help = min(theater.force(source) - spare, max(0, defenders + 3 - spare))
    odds, left, standing = forecast(spare + help, defenders)
    if odds > 0.7:
        moved, unplaced = min(left, 3), theater.pool - help
        won = Outcome({source: theater.garrison + left - moved, target: moved}, [target], unplaced)
        lost = Outcome({source: 1, target: standing}, [], unplaced)
        yield Campaign({source: help}, [(source, target)], won, odds, [(1 - odds, lost)])


def _wearing(theater: Theater) -> Iterator[Campaign]:
    """Against a larger army, since whoever attacks first loses fewer troops."""
    for source in theater.spare:
        army = theater.force(source)
        for target in theater.board.neighbors[source] if army >= _LARGE else ():
            left = theater.troops[target] - KILL_RATE * (army - 1.6)
            if theater.owners[target] not in theater.friends and left >= 1:
                help = army - theater.spare[source]
                worn = Outcome({source: LAST_THREE - 0.4, target: left}, [], theater.pool - help)
                yield Campaign({source: help}, [], worn, wearing=[(source, target)])
