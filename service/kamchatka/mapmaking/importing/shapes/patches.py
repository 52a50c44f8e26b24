"""Conquest's picture, in which a territory is the patch of one colour round its point."""

from collections import Counter
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kamchatka.mapmaking.importing.shapes.labels import (
    Labels,
    Mask,
    grown,
    pieces,
    usual_area,
    widened,
    with_gaps_closed,
    without_ponds,
    without_specks,
)
from kamchatka.mapmaking.importing.shapes.pictures import Picture, Pixel, UnusablePicture

_MIXED = 1 << 24
_WHITE = 0xFFFFFF
# The bits that are set in all that JPEG makes of white.
_NEARLY_WHITE = 0xC0C0C0
_HALF_AN_OUTLINE = 3
_SMALLEST_PATCH = 6
# Anything smaller is dithering, or lettering.
_SMALLEST_OFFCUT = 20
# The steps from a point to the pixels that it may have meant, the nearest first.
_NEARBY = sorted(product(range(-5, 6), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)


def labels_of_patches(picture: Picture, points: list[Pixel | None]) -> Labels:
    colours = _colours(picture)
    piece_at = pieces(colours)
    sizes = np.bincount(piece_at.ravel())
    at_points = Counter(int(colours[point]) for point in points if point)
    land_colour, votes = at_points.most_common(1)[0] if at_points else (_WHITE, 0)
    # Nearly every map has white territories, but the format allows any colours.
    is_blank = (colours == land_colour) & (votes > len(points) / 2)
    seeds = _seeds(points, piece_at, sizes, is_blank)

    sharing = Counter(int(piece_at[seed]) for seed in seeds.values())
    if len(sharing) < len(points) / 2:
        raise UnusablePicture("does not show this map's territories")
    labels = np.zeros(colours.shape, np.uint8)
    owners = np.zeros(len(sizes), np.uint8)
    is_shared = np.zeros(len(sizes), bool)
    for label, seed in seeds.items():
        labels[seed] = label
        if sharing[int(piece_at[seed])] == 1:
            owners[piece_at[seed]] = label
        else:
            is_shared[piece_at[seed]] = True
    # Where an outline has a gap, the territories on both sides grow until they meet.
    labels = grown(labels, is_shared[piece_at], max(labels.shape), diagonally=False)
    labels = np.maximum(labels, owners[piece_at])

    labels = _with_offcuts(labels, piece_at, sizes, is_blank)
    labels = grown(labels, labels == 0, 1)
    return without_ponds(without_specks(with_gaps_closed(labels, _HALF_AN_OUTLINE)))


def _colours(picture: Picture) -> NDArray[np.uint32]:
    """At the size that is traced. A pixel with any outline in it is no territory's."""
    samples = (picture.sampled(*offset) for offset in product(range(picture.step), repeat=2))
    if picture.is_lossy:
        samples = (
            np.where(s & _NEARLY_WHITE == _NEARLY_WHITE, _WHITE, s & _NEARLY_WHITE) for s in samples
        )
    colours = next(samples).copy()
    for sample in samples:
        colours[sample != colours] = _MIXED
    return colours


def _seeds(
    points: list[Pixel | None], piece_at: NDArray[np.int32], sizes: NDArray[np.intp], is_blank: Mask
) -> dict[int, Pixel]:
    """A pixel of each territory that has a patch, by label. A point may be on a line or at sea."""
    seeds = {
        label: point
        for label, point in enumerate(points, 1)
        if point and is_blank[point] and sizes[piece_at[point]] >= _SMALLEST_PATCH
    }
    taken = {int(piece_at[seed]) for seed in seeds.values()}
    largest = 2 * max((int(sizes[piece]) for piece in taken), default=piece_at.size // 8)
    height, width = piece_at.shape
    for label, point in enumerate(points, 1):
        if not point or label in seeds:
            continue
        around = [(point[0] + down, point[1] + across) for down, across in _NEARBY]
        around = [
            (row, column) for row, column in around if 0 <= row < height and 0 <= column < width
        ]
        free = [
            pixel
            for pixel in around
            if piece_at[pixel] not in taken and _SMALLEST_PATCH <= sizes[piece_at[pixel]] <= largest
        ]
        if fitting := [p for p in free if is_blank[p]] or [
            p for p in free if _is_broad(p, piece_at)
        ]:
            seeds[label] = fitting[0]
            taken.add(int(piece_at[fitting[0]]))
    return seeds


def _is_broad(pixel: Pixel, piece_at: NDArray[np.int32]) -> bool:
    """Whether the pixel is in a patch, and not on an outline."""
    row, column = pixel
    square = piece_at[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3]
    return bool((square == piece_at[pixel]).all())


def _with_offcuts(
    labels: Labels, piece_at: NDArray[np.int32], sizes: NDArray[np.intp], is_blank: Mask
) -> Labels:
    """A blank patch that a river or a line cuts off goes to the territory that it lies along."""
    is_small = (sizes >= _SMALLEST_OFFCUT) & (sizes <= usual_area(labels))
    for _ in range(3):
        offcuts = is_blank & is_small[piece_at] & (labels == 0)
        reach = grown(labels, widened(offcuts, 4), 4)
        touched = offcuts & (reach > 0)
        if not touched.any():
            break
        pairs = piece_at[touched].astype(np.int64) * 256 + reach[touched]
        pairs, lengths = np.unique(pairs, return_counts=True)
        owners = np.zeros(len(sizes), np.uint8)
        # The longest contact is written last.
        pairs = pairs[np.argsort(lengths, kind="stable")]
        owners[pairs // 256] = pairs % 256
        labels = np.where(offcuts, owners[piece_at], labels)
    return labels
