"""The ways from longitude and latitude to a board's x and y."""

from collections.abc import Callable

import numpy as np

from scripts.boards.atlas import Points

Warp = Callable[[Points], Points]


def pinned(pins: list[list[float]], scale: float = 1) -> Warp:
    """The thin-plate spline that takes each pin [longitude, latitude, x, y] to its place."""
    sources, targets = np.array(pins)[:, :2], np.array(pins)[:, 2:]

    def terms(points: Points) -> Points:
        squares = ((points[:, None] - sources) ** 2).sum(axis=2)
        return np.hstack([squares * np.log(squares + 1e-9), np.ones((len(points), 1)), points])

    constraints = np.hstack([terms(sources)[:, -3:].T, np.zeros((3, 3))])
    weights = np.linalg.solve(
        np.vstack([terms(sources), constraints]), np.vstack([targets, np.zeros((3, 2))])
    )
    # A matrix product may round a ring's first and last points differently, and so open it.
    return lambda points: (terms(points)[:, :, None] * weights).sum(axis=1) * scale


def projected(
    centre: list[float], at: list[float], degree: float, lenses: list[list[float]]
) -> Warp:
    """Lambert's equal-area projection, with `centre` at `at` and `degree` units to a degree there.

    A lens [longitude, latitude, radius in degrees, zoom] enlarges or shrinks what is round it.
    """
    middle = np.radians(centre[1])

    def flat(points: Points) -> Points:
        east, north = np.radians(points[:, 0] - centre[0]), np.radians(points[:, 1])
        along = np.cos(north) * np.cos(east)
        x = np.cos(north) * np.sin(east)
        y = np.sin(middle) * along - np.cos(middle) * np.sin(north)
        spread = np.sqrt(2 / (1 + np.sin(middle) * np.sin(north) + np.cos(middle) * along))
        places: Points = np.degrees(np.column_stack([x * spread, y * spread]))
        return places

    def warp(points: Points) -> Points:
        places = flat(points)
        moved = places.copy()
        for longitude, latitude, radius, zoom in lenses:
            away = places - flat(np.array([[longitude, latitude]]))
            # Far from the lens the land is pushed aside whole, and so keeps its shape.
            moved += away * (zoom - 1) / np.sqrt(1 + (away**2).sum(axis=1)[:, None] / radius**2)
        return moved * degree + at

    return warp


def moved(warp: Warp, about: list[float], zoom: float, shift: list[float]) -> Warp:
    """Enlarges an island about a place on it, and moves it out to sea."""
    centre = warp(np.array([about], float))
    return lambda points: centre + (warp(points) - centre) * zoom + shift
