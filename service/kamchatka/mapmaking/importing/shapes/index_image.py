"""Domination's index image, in which a pixel's blue is the number of its territory."""

import numpy as np

from kamchatka.mapmaking.importing.shapes.labels import (
    Labels,
    with_gaps_closed,
    without_ponds,
    without_specks,
)
from kamchatka.mapmaking.importing.shapes.pictures import Picture, UnusablePicture

_NO_TERRITORY = 255
_HALF_AN_OUTLINE = 2


def labels_of_index(picture: Picture, numbers: list[int]) -> Labels:
    label_of = np.zeros(256, np.uint8)
    for label, number in enumerate(numbers, 1):
        if 0 <= number < _NO_TERRITORY:
            label_of[number] = label
    found = label_of[picture.sampled() >> 16]
    labels = without_specks(found)
    # A photograph has every number somewhere, but in specks.
    if np.count_nonzero(labels) < 0.6 * np.count_nonzero(found):
        raise UnusablePicture("is not an index image")
    return without_ponds(with_gaps_closed(labels, _HALF_AN_OUTLINE))
