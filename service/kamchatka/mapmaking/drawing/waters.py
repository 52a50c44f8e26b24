"""A smooth rim of sea round each continent and its islands, up to halfway to the next."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.chart import SEA, Chart
from kamchatka.mapmaking.drawing.geometry import parts

_COAST_STEP = 12
_MOST_COAST_POINTS = 5000


def waters(continents: Sequence[BaseGeometry], chart: Chart, detail: int = 1) -> list[BaseGeometry]:
    lands = [land.simplify(2 / detail) for land in continents]
    return [
        _rim(land, nearest, chart, detail)
        for land, nearest in zip(lands, _nearest_regions(lands, detail), strict=True)
    ]


def _rim(land: BaseGeometry, nearest: BaseGeometry, chart: Chart, detail: int) -> BaseGeometry:
    # One part at a time, since buffering many that overlap is far slower.
    coastal = [Polygon(part.exterior) for part in parts(land) if _meets_sea(part, chart)]
    wide = shapely.union_all([part.buffer(64, quad_segs=5 * detail) for part in coastal])
    closed = wide.simplify(0.5 / detail**2).buffer(-48, quad_segs=5 * detail)
    rim = shapely.union_all([Polygon(part.exterior) for part in parts(closed)])
    rim = rim.intersection(nearest).simplify(1.2 / detail**2)
    rounded = rim.buffer(-12, quad_segs=3 * detail).buffer(9, quad_segs=4 * detail)
    return rounded.simplify(0.5 / detail)


def _meets_sea(land: Polygon, chart: Chart) -> bool:
    offshore = land.buffer(2 * chart.cell, quad_segs=1).segmentize(chart.cell)
    return SEA in chart.owners_at(shapely.get_coordinates(offshore))


def _nearest_regions(lands: Sequence[BaseGeometry], detail: int) -> list[BaseGeometry]:
    """For each land, all that is nearer to it than to any other."""
    step = max(_COAST_STEP, shapely.length(lands).sum() / _MOST_COAST_POINTS) / detail
    # Inset, so that a border between two continents has points of each on its own side.
    insets = [land.buffer(-2, join_style="bevel") or land for land in lands]
    coasts, owners = shapely.get_coordinates(shapely.segmentize(insets, step), return_index=True)
    places, firsts = np.unique(coasts.round(), axis=0, return_index=True)
    # Four points on one circle, as on any grid, can give cells that do not fit together.
    places += 0.1 * np.sin(np.arange(places.size) ** 2).reshape(places.shape)
    sites = shapely.MultiPoint(places)
    around = sites.envelope.buffer(100, join_style="mitre")
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=around, ordered=True))
    return [_joined(list(cells[owners[firsts] == index])) for index in range(len(lands))]


def _joined(cells: list[BaseGeometry]) -> BaseGeometry:
    try:
        return shapely.make_valid(shapely.coverage_union_all(cells))
    except shapely.errors.GEOSException:
        # The quick union needs neighbours to agree to the last bit, which clipped cells may not.
        return shapely.union_all(shapely.make_valid(cells))
