"""Who could eliminate whom, for many positions at once.

It follows each seat's main army across the map, since an army that its own land walls in, or that
must first fight through a third seat's, threatens little. Arrays run over hunters, victims and
positions, and some first over the cases of who trades a set.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.census import Array, Atlas, Census

# Costs on the map are 16-bit numbers, in units that keep all of them together below this.
_FAR = 8000
_MARCH, _ERRAND = 9, 3
# What it wastes to send troops apart from the main army.
_APART = 2.5


@dataclass(slots=True)
class Kills:
    main: Array
    """By seat: the spare troops of its largest army at a front."""
    range: Array
    """By seat: the share of other sides' troops that this army could get at, however weak."""
    cost: Array
    """By case: the troops that it takes, less those at hand outside the main army."""
    margin: Array
    """By case: the troops that the hunter would have over."""
    odds: Array
    """Likewise."""


def kills_of(atlas: Atlas, census: Census, pools: Array, reliefs: Array) -> Kills:
    """By case: `pools` are the hunter's new troops, `reliefs` what the victim gets first."""
    # From here on, territories come first.
    own, cost = np.ascontiguousarray(census.own.transpose(1, 0, 2)), census.cost
    armies = (census.spare * census.bases).transpose(1, 0, 2)
    ranked = armies + own * np.linspace(0.01, 0.5, len(own), dtype="f")[:, None, None]
    is_main = own * (ranked == ranked.max(0))
    main = (armies * is_main).sum(0)
    others = np.maximum(0, armies - 1.3) * (1 - is_main)
    by_main, by_any, reached = _detours(atlas, census, own, is_main)
    by_any = np.minimum(by_any, 12)
    # A territory's share of its cluster, roughly.
    part = 1 / (1 + (census.own * census.own_neighbors).sum(0))[:, None]
    at_hand = np.einsum("nhb,vnb->hvb", others, census.beside)
    defenders = np.einsum("nb,nvb->vb", cost, own)
    deviation = np.sqrt(1.2 * (defenders + reliefs) + 2)

    def of_victims(values: Array) -> Array:
        total: Array = np.einsum("nhb,nvb->hvb", values, own)
        return total

    found = []
    # The main army goes wherever it can, or leaves to new troops what is out of its way.
    for apart in (~reached, by_main > by_any + 4):
        on_way = by_main * ~apart
        longest = (on_way[:, :, None] * own[:, None]).max(0)
        side_trips = of_victims(part * (0.8 + 0.4 * np.minimum(on_way, by_any + _APART)) * ~apart)
        errands = of_victims((cost[:, None] + part * (by_any + _APART)) * apart)
        near = np.sign(atlas.exits @ apart.astype("f").reshape(len(own), -1)).reshape(own.shape)
        local = np.einsum("nhb,vnb->hvb", others * near, census.beside)
        total = of_victims(cost[:, None] * ~apart) + longest + side_trips + errands
        total -= np.minimum(0.8 * at_hand, total)
        margin = (pools + main)[:, :, None] - total - 0.85 * reliefs
        at_errands = (pools[:, :, None] + 0.9 * local - errands) / np.sqrt(1.2 * errands + 0.5)
        odds = surely(margin / (deviation + 0.15 * longest)) * surely(at_errands + 0.3)
        found.append((total, margin, odds))
    (total, margin, odds), (split_total, split_margin, split_odds) = found
    foreign = census.foreign.transpose(1, 0, 2) * cost[:, None]
    return Kills(
        main,
        (foreign * reached).sum(0) / (foreign.sum(0) + 1),
        np.where(split_odds.sum(0) > odds.sum(0), split_total, total) + 0.85 * reliefs,
        np.where(split_odds > odds, split_margin, margin),
        np.maximum(odds, split_odds),
    )


def surely(deviations: Array) -> Array:
    """The chance that a margin of so many deviations is enough."""
    chance: Array = 0.5 + 0.5 * np.tanh(0.8 * deviations)
    return chance


def _detours(
    atlas: Atlas, census: Census, own: Array, is_main: Array
) -> tuple[Array, Array, NDArray[np.bool_]]:
    """By territory and hunter: what it must conquer of others than the owner, to get there.

    First for its main army, then for any of its armies, then whether the main one gets there.
    """
    units = np.minimum(8, 0.9 * _FAR / census.cost.sum(0))
    holders = own.astype(np.int16)
    walls = census.friendly.transpose(1, 0, 2).astype(np.int16) * _FAR
    tolls = ((census.cost * units).astype(np.int16)[:, None] * (1 - holders))[:, None]
    tolls = (tolls + walls[:, :, None]).reshape(1, len(own), -1)

    def spread(starts: NDArray[np.int16], steps: int) -> Array:
        gains = np.repeat(((starts - 1) * _FAR)[:, :, None], own.shape[1], 2)
        flat = gains.reshape(tolls.shape)
        for _ in range(steps):
            np.maximum(flat, atlas.best_of_attackers(flat) - tolls, out=flat)
        paid: Array = (gains * holders[:, None]).sum(2, np.int16) / -units
        return paid

    by_main = spread(is_main.astype(np.int16), round(_MARCH * (len(own) / 42) ** 0.5))
    return by_main, spread(holders, _ERRAND), by_main < 0.99 * _FAR / units
