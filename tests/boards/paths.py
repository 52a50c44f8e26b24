"""Reads a drawing's paths back into shapes, as a screen would."""

import re
from functools import reduce

import numpy as np
import shapely


def strokes(path):
    for stroke in path.split("M")[1:]:
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", stroke)]
        yield np.cumsum(np.reshape(numbers, (-1, 2)), axis=0).round(1)


def area_of(path):
    rings = (
        shapely.make_valid(shapely.Polygon(points), method="structure") for points in strokes(path)
    )
    return reduce(shapely.symmetric_difference, rings, shapely.Polygon())


def lines_of(path):
    return shapely.MultiLineString(list(strokes(path)))
