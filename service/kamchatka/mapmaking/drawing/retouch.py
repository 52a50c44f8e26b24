"""Placements made by hand, for the built-in boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kamchatka.boards.drawing import Lane


@dataclass(frozen=True)
class Retouch:
    """Points are flat, as x and y, in the units of the shapes. What is not here is worked out."""

    # The drawing's width and height. With them, the shapes are neither scaled nor moved.
    size: tuple[int, int] | None = None
    # By territory.
    badges: Mapping[str, Sequence[float]] = field(default_factory=dict)
    # By continent.
    labels: Mapping[str, Sequence[float]] = field(default_factory=dict)
    tints: Mapping[str, int] = field(default_factory=dict)
    # By the two territories, in either order: the start at the first, the bend and the end.
    lanes: Mapping[tuple[str, str], Sequence[float]] = field(default_factory=dict)
    # Both halves of each.
    gates: Sequence[Lane] = ()
    # Empty for no compass.
    compass: Sequence[float] | None = None
    # How many times finer the rims of sea are drawn, which takes longer.
    water_detail: int = 1
