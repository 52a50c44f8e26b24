"""Shapes for the few territories that a picture does not show."""

from collections.abc import Iterator
from math import cos, sin, sqrt

import numpy as np

from kamchatka.mapmaking.importing.shapes.labels import Labels, areas, usual_area
from kamchatka.mapmaking.importing.shapes.pictures import Pixel, UnusablePicture
from kamchatka.mapmaking.importing.shapes.sites import GOLDEN_ANGLE
from kamchatka.rules import Board

_MOST_PLACES_TRIED = 400


def add_lacking(labels: Labels, points: list[Pixel | None], board: Board) -> list[int]:
    """Paints a disc for each territory that has no pixel, and says which those were."""
    count = len(board.territories)
    lacking = np.flatnonzero(areas(labels, count) == 0).tolist()
    if len(lacking) > count / 2:
        raise UnusablePicture("does not show this map's territories")
    radius = max(2, round(0.3 * sqrt(usual_area(labels)))) if lacking else 0
    rows, columns = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    disc = rows**2 + columns**2 <= radius**2 + radius
    # A disc may lie on a large territory, and take up to half of it.
    spare = np.array([labels.size, *areas(labels, count) // 2])
    for place in lacking:
        wanted = points[place] or _beside_a_neighbor(place, labels, board)
        for row, column in _spiral(wanted, radius, labels.shape):
            square = labels[row - radius : row + radius + 1, column - radius : column + radius + 1]
            taken = np.bincount(square[disc], minlength=count + 1)
            if (taken <= spare).all():
                square[disc] = place + 1
                spare -= taken
                break
        else:
            raise UnusablePicture(f"has no room for {board.name(place)}")
    return lacking


def _beside_a_neighbor(place: int, labels: Labels, board: Board) -> Pixel:
    for neighbor in board.neighbors[place]:
        if labels.flat[first := int(np.argmax(labels == neighbor + 1))] == neighbor + 1:
            return divmod(first, int(labels.shape[1]))
    return labels.shape[0] // 2, labels.shape[1] // 2


def _spiral(centre: Pixel, radius: int, size: tuple[int, ...]) -> Iterator[Pixel]:
    """The places round the centre where a disc is wholly in the picture, the nearest first."""
    for turn in range(_MOST_PLACES_TRIED):
        distance, angle = radius * sqrt(turn) / 2, turn * GOLDEN_ANGLE
        row = round(centre[0] + distance * sin(angle))
        column = round(centre[1] + distance * cos(angle))
        if radius <= row < size[0] - radius and radius <= column < size[1] - radius:
            yield row, column
