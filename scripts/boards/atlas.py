"""The land of the globe: Natural Earth's (public domain), from the npm package world-atlas."""

import json
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon

PACKAGE = "world-atlas@2.0.2"

Points = NDArray[np.float64]


@cache
def land_masses(detail: str) -> list[Polygon]:
    """In longitude and latitude. `detail` is the atlas's scale: "50m", or the finer "10m"."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", PACKAGE], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        with tarfile.open(next(Path(folder).iterdir())) as package:
            file = package.extractfile(f"package/land-{detail}.json")
            assert file is not None
            topology = json.load(file)
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(indexes: list[int]) -> Points:
        points: Points = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indexes])
        # Chukotka crosses the 180th meridian.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        if points[:, 0].min() < -190:
            points[:, 0] += 360
        return points

    polygons = topology["objects"]["land"]["geometries"][0]["arcs"]
    return [Polygon(ring(rings[0]), [ring(hole) for hole in rings[1:]]) for rings in polygons]
