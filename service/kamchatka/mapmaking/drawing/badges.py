"""Where a territory's troops are counted, and where its figures stand."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.validation import MOST_POSTS
from kamchatka.mapmaking.drawing.frame import Frame
from kamchatka.mapmaking.drawing.geometry import Points, distances, whole

BADGE_SPACING = 56
_BADGE_REACH = 27
_POST_SPACING = 21
_FEET = (0, 9)
# A badge goes this much farther to stay on its own land.
_OFF_LAND_COST = 70


def _steps(reach: int, step: int) -> Points:
    """A square of points round the origin, the nearest first."""
    line = np.arange(-reach, reach + 1.0, step)
    square = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
    return square[np.argsort((square**2).sum(axis=1), kind="stable")]


_NUDGES = (_steps(90, 6), _steps(420, 14), _steps(2240, BADGE_SPACING))
# The name goes under the badge.
_POSTS = np.array(
    [(x, y) for x, y in _steps(75, 5) if np.hypot(x, y) > _BADGE_REACH and not 4 <= y <= 56]
)


def badges(shapes: Sequence[BaseGeometry], frame: Frame, given: Mapping[int, Points]) -> Points:
    """Each where its territory is widest. The smallest choose first, and the others give way."""
    circles = shapely.maximum_inscribed_circle(shapes, 2)
    places = shapely.get_coordinates(shapely.get_point(circles, 0)).round()
    for territory, place in given.items():
        places[territory] = place.round()
    settled = list(given)
    for territory in np.argsort(shapely.length(circles), kind="stable").tolist():
        if territory not in given:
            places[territory] = _clear_of(
                places[settled], places[territory], shapes[territory], frame
            )
            settled.append(territory)
    return places


def _clear_of(others: Points, best: Points, shape: BaseGeometry, frame: Frame) -> Points:
    away = distances(others, best[None])[:, 0]
    if (away >= BADGE_SPACING).all():
        return best
    for nudges in _NUDGES:
        places = best + nudges
        near = others[away < 1.5 * nudges.max() + BADGE_SPACING]
        is_free = distances(places, near).min(axis=1) >= BADGE_SPACING
        is_free &= (places >= _BADGE_REACH).all(axis=1)
        is_free &= (places + _BADGE_REACH <= (frame.width, frame.height)).all(axis=1)
        if is_free.any():
            places = places[is_free]
            cost = np.hypot(*nudges[is_free].T)
            cost += _OFF_LAND_COST * ~shapely.contains_xy(shape, places)
            chosen: Points = places[cost.argmin()]
            return chosen
    return best


def posts(inland: BaseGeometry, badge: Points, all_badges: Points) -> tuple[int, ...]:
    """Close round the badge, and clear of every badge, of the name and of each other."""
    places = badge + _POSTS
    places = places[shapely.contains_xy(inland, places + _FEET)]
    near = all_badges[np.abs(all_badges - badge).max(axis=1) < _POSTS.max() + _BADGE_REACH]
    places = places[distances(places, near).min(axis=1) > _BADGE_REACH]
    chosen: list[Points] = []
    while len(places) and len(chosen) < MOST_POSTS:
        chosen.append(places[0])
        places = places[((places - places[0]) ** 2).sum(axis=1) > _POST_SPACING**2]
    return whole(np.array(chosen))
