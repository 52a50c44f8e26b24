"""What the coming round's eliminations would do to each seat's chance, roughly and quickly.

Arrays run over cases, hunters, victims and positions, each where it applies. The seats are in the
order of play. A case says whether the hunter trades a set, and whether the victim does before.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kamchatka.analysis.census import Array, Census, earlier
from kamchatka.bots.master.kills import Kills, surely
from kamchatka.rules.cards import FULL_HAND

_HUNTER_TRADES = np.array([0, 1, 0, 1], "f")[:, None, None]
_VICTIM_TRADES = np.array([0, 0, 1, 1], "f")[:, None, None, None]
# How often a seat that has a set and need not trade it does so.
_EAGER = 0.5
# A seat's odds grow about as this power of its means.
_POWER = 3


@dataclass(slots=True)
class Cases:
    likely: Array
    pools: Array
    """The hunter's new troops."""
    reliefs: Array
    """The troops that a victim adds, if it moves before the hunter."""
    loot: Array
    """The victim's cards by then."""
    kept: Array
    """The hunter's cards, once it has traded."""
    next_set: Array
    """By hunter: what the set after its own pays."""


def cases_of(
    census: Census, cards: Array, ready: Array, set_value: Callable[[Array], Array]
) -> Cases:
    """`set_value` gives what a set pays after so many more."""
    trades = np.where(cards >= FULL_HAND, 1, _EAGER * ready) * census.alive
    before = earlier(trades, np.add)
    paid = np.maximum(1, (cards - 2) // 3) * set_value(before + 0.5)
    victim_first = np.tri(len(cards), k=-1, dtype="f")[:, :, None]
    by_hunter = np.where(_HUNTER_TRADES, ready, 1 - ready)[:, :, None]
    return Cases(
        by_hunter * np.where(_VICTIM_TRADES, trades, 1 - trades),
        census.income + _HUNTER_TRADES * paid,
        victim_first * (census.income - 2 + _VICTIM_TRADES * paid),
        np.maximum(0, cards + victim_first * (1 - 3 * _VICTIM_TRADES)),
        np.maximum(0, cards - 3 * _HUNTER_TRADES)[:, :, None],
        set_value(before + 1.5)[:, None],
    )


def eliminations(kills: Kills, cases: Cases, means: Array, pairs: Array) -> dict[str, Array]:
    """Seat after seat, each tries the kill that raises its own chance most, if any does.

    `pairs` marks the living rivals.
    """
    likely, odds = cases.likely, kills.odds * pairs
    sweeps, doubles = _chains(kills, cases, pairs)
    strongest = means.max(0)
    weights = (means / strongest) ** _POWER
    now = weights / weights.sum(0)
    left = means[:, None] - 0.8 * (kills.cost + 2) + 0.35 * cases.loot * cases.next_set
    after = (np.maximum(left, 1) / strongest) ** _POWER
    bystanders = np.maximum(0, weights.sum(0) - weights - weights[:, None])
    won = sweeps + (odds - sweeps) * after / (after + bystanders)
    gains = won - (0.3 + 0.7 * odds) * now[:, None]
    urges = np.exp(np.minimum(25 * gains, 30)) * pairs
    others = (likely * urges).sum(0)
    tries = likely * urges / (1 + urges + np.maximum(0, others.sum(1, keepdims=True) - others))
    tries /= np.maximum(1, tries.sum((0, 2), keepdims=True))
    succeeds = (tries * odds).sum(0)
    # The chance that nobody is eliminated before each seat's turn.
    reached = np.exp(earlier(np.log1p(-0.999 * succeeds.sum(1)), np.add))
    happens, taken = succeeds * reached[:, None], (tries * won).sum(0) * reached[:, None]
    rest = np.maximum(0, happens - taken) / (bystanders + 1e-4)
    foreseen = taken.sum(1) + (1 - happens.sum((0, 1))) * now
    foreseen += weights * np.maximum(0, rest.sum((0, 1)) - rest.sum(0) - rest.sum(1))
    can, can_sweep = (likely * odds).sum(0), (likely * sweeps).sum(0).max(1)
    force = np.maximum(0, kills.margin + kills.cost)
    nearness = (likely * force / (force + kills.cost + 1)).sum(0) * pairs
    hunter_first = np.tri(len(means), k=-1, dtype="f").T[:, :, None]
    return {
        "can_die": 1 - (1 - can).prod(0),
        "can_die_first": 1 - (1 - can * hunter_first).prod(0),
        "near_death": nearness.max(0),
        "dies": happens.sum(0),
        "can_kill": can.max(1),
        "near_kill": nearness.max(1),
        "kills": happens.sum(1),
        "kill_gain": (tries * gains).sum((0, 2)),
        "can_sweep": can_sweep,
        "sweeps": can_sweep * reached,
        "swept": earlier(can_sweep),
        "double_kill": (likely * doubles).sum(0).max(1) * reached,
        "foreseen": np.log(foreseen.clip(0) + 0.02),
        "foreseen_shift": foreseen - now,
    }


def _chains(kills: Kills, cases: Cases, pairs: Array) -> tuple[Array, Array]:
    """The odds of a kill and then of all others, or of one other.

    A kill that overfills the hand brings new troops at once.
    """
    sets = np.maximum(0, (cases.kept + cases.loot) // 3 - 1)
    onward = kills.margin.clip(0) + sets * cases.next_set
    usual = (cases.likely * kills.cost).sum(0)
    each = np.where(pairs > 0, usual, np.float32(1e6))
    two = np.sort(each, axis=1)[:, :2]
    cheapest_other = np.where(each == two[:, :1], two[:, -1:], two[:, :1])
    all_others = np.maximum(0, (usual * pairs).sum(1, keepdims=True) - usual)
    sweeps, doubles = (
        kills.odds
        * pairs
        * surely((onward - cost) / np.sqrt(1.5 * cost + 0.01) + 3 * (cost < 0.01))
        for cost in (all_others, cheapest_other)
    )
    return sweeps, doubles
