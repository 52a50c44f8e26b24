"""A picture in which 0 is the sea and n is the nth territory, and the ways to tidy one."""

from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))
_CORNERS = ((1, 1), (-1, -1), (1, -1), (-1, 1))
_SMALLEST_PIECE = 4
# An enclosed water that is smaller than this share of a usual territory becomes land.
_SMALLEST_LAKE = 0.12


def pieces(values: NDArray[Any]) -> NDArray[np.int32]:
    """Numbers each patch of equal values. Pixels that touch only at a corner are not joined."""
    starts_run = np.ones(values.shape, bool)
    starts_run[:, 1:] = values[:, 1:] != values[:, :-1]
    runs = (np.cumsum(starts_run, dtype=np.int32) - 1).reshape(values.shape)
    joins = (values[1:] == values[:-1]) & (starts_run[1:] | starts_run[:-1])
    above, below = runs[:-1][joins], runs[1:][joins]
    # Union-find on the runs, with all unions of a round made at once.
    root = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while len(above):
        np.minimum.at(root, np.maximum(above, below), np.minimum(above, below))
        while not np.array_equal(higher := root[root], root):
            root = higher
        above, below = root[above], root[below]
        above, below = above[above != below], below[above != below]
    numbers = np.cumsum(root == np.arange(len(root)), dtype=np.int32) - 1
    return numbers[root][runs]


def value_of_each(piece_at: NDArray[np.int32], values: NDArray[Any]) -> NDArray[Any]:
    found = np.zeros(piece_at.max() + 1, values.dtype)
    found[piece_at] = values
    return found


def areas(labels: Labels, count: int) -> NDArray[np.intp]:
    """In board order."""
    return np.bincount(labels.ravel(), minlength=count + 1)[1:]


def usual_area(labels: Labels) -> float:
    found = areas(labels, 0)
    return float(np.median(found[found > 0])) if found.any() else 0.0


def grown(labels: Labels, into: Mask, steps: int, *, diagonally: bool = True) -> Labels:
    """Each territory spreads over the mask by one pixel a step."""
    padded = np.pad(labels, 1)
    flat, is_free = padded.ravel(), np.pad(into & (labels == 0), 1).ravel()
    front = np.flatnonzero(np.pad((labels > 0) & widened(into & (labels == 0), 2), 1))
    for step in range(steps):
        reached = []
        # Taking the corners at every other step keeps the growth about round.
        for down, across in _SIDES + (_CORNERS if diagonally and step % 2 else ()):
            offset = down * padded.shape[1] + across
            sources = front[is_free[front + offset]]
            flat[sources + offset] = flat[sources]
            is_free[sources + offset] = False
            reached.append(sources + offset)
        if not len(front := np.concatenate(reached)):
            break
    return padded[1:-1, 1:-1].copy()


def widened(mask: Mask, steps: int) -> Mask:
    for step in range(steps):
        wider = mask.copy()
        wider[1:] |= mask[:-1]
        wider[:-1] |= mask[1:]
        source = wider.copy() if step % 2 else mask
        wider[:, 1:] |= source[:, :-1]
        wider[:, :-1] |= source[:, 1:]
        mask = wider
    return mask


def with_gaps_closed(labels: Labels, radius: int) -> Labels:
    """Land takes over the outlines, which are long and at most twice the radius wide.

    A gap that is as narrow but short is a strait, and stays.
    """
    inside = np.s_[radius:-radius, radius:-radius]
    open_sea = widened(~widened(np.pad(labels > 0, radius), radius), radius)[inside]
    gaps = ~open_sea & (labels == 0)
    piece_at = pieces(widened(gaps, 1))
    is_long = np.bincount(piece_at[gaps], minlength=piece_at.max() + 1) >= sqrt(usual_area(labels))
    return grown(labels, gaps & is_long[piece_at], 2 * radius)


def without_specks(labels: Labels, most_pieces: int = 24) -> Labels:
    """Each territory keeps its largest pieces. Lines one pixel thin do not count as area."""
    piece_at = pieces(labels)
    corner = labels[:-1, :-1]
    is_solid = (
        (corner == labels[1:, :-1]) & (corner == labels[:-1, 1:]) & (corner == labels[1:, 1:])
    )
    owners = value_of_each(piece_at, labels)
    sizes = np.bincount(piece_at[:-1, :-1][is_solid], minlength=len(owners))
    kept = np.zeros_like(owners)
    solid = np.flatnonzero(sizes * owners)
    for owner in np.unique(owners[solid]):
        own = solid[owners[solid] == owner]
        own = own[np.argsort(-sizes[own], kind="stable")[:most_pieces]]
        kept[own[sizes[own] >= min(_SMALLEST_PIECE, sizes[own[0]])]] = owner
    return kept[piece_at]


def without_ponds(labels: Labels) -> Labels:
    piece_at = pieces(labels > 0)
    sizes = np.bincount(piece_at.ravel())
    # A large territory also takes over larger holes, such as those that lettering leaves.
    is_shore = (labels[:-1] > 0) & (labels[1:] == 0)
    around = np.zeros(len(sizes))
    around[piece_at[1:][is_shore]] = areas(labels, 0)[labels[:-1][is_shore] - 1]
    is_pond = sizes < _SMALLEST_LAKE * np.maximum(usual_area(labels), around / 2)
    is_pond[piece_at[[0, -1]]] = is_pond[piece_at[:, [0, -1]]] = False
    return grown(labels, is_pond[piece_at], max(labels.shape))
