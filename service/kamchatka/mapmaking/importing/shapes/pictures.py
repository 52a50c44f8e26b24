"""Decoding a stranger's picture, within bounds of memory and time."""

import io
import warnings
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kamchatka.mapmaking.limits import MAX_MAP_BYTES, MOST_PIXELS, too_large
from kamchatka.rules import Refusal

ENDINGS = (".bmp", ".gif", ".png", ".jpg", ".jpeg")
_FORMATS = ("BMP", "GIF", "PNG", "JPEG")
# A larger picture is traced at a half or a third of its size.
_MOST_TRACED_PIXELS = 2_100_000
_SHORTEST_SIDE = 8
_STRIP = 256
# Each of these costs a pass over the whole picture, or a step of a decoder written in Python.
_MOST_JPEG_SCANS = 100
_MOST_RUN_LENGTH_BYTES = 4 * 1024 * 1024
_JPEG_SCAN = b"\xff\xda"
_RUN_LENGTH_METHODS = (1, 2)

# A row and a column.
Pixel = tuple[int, int]


class UnusablePicture(Exception):
    """Its text goes on from "The picture ..."."""


@dataclass(frozen=True, slots=True)
class Picture:
    # Each is 0xBBGGRR.
    colours: NDArray[np.uint32]
    is_lossy: bool
    # How many of its pixels make the side of one in the labels.
    step: int

    @property
    def traced_size(self) -> tuple[int, int]:
        height, width = self.colours.shape
        return height // self.step, width // self.step

    def sampled(self, down: int = 0, across: int = 0) -> NDArray[np.uint32]:
        """One pixel out of each square of `step` by `step`."""
        height, width = self.traced_size
        return self.colours[down :: self.step, across :: self.step][:height, :width]

    def pixel_at(self, point: tuple[int, int] | None) -> Pixel | None:
        """Where a point of the map is in the labels, if it is in them at all."""
        if point is None:
            return None
        row, column = point[1] // self.step, point[0] // self.step
        height, width = self.traced_size
        return (row, column) if 0 <= row < height and 0 <= column < width else None


def open_picture(data: bytes) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _opened(data)
            is_lossy = image.format in ("JPEG", "MPO")
            colours = _colours(image)
    except Image.DecompressionBombError:
        raise too_large("pixels") from None
    except (Refusal, UnusablePicture, MemoryError):
        raise
    except Exception:
        # Pillow's decoders raise errors of many kinds for a damaged file.
        raise UnusablePicture("is damaged, or is not a BMP, GIF, PNG or JPEG") from None
    return Picture(colours, is_lossy, ceil(sqrt(colours.size / _MOST_TRACED_PIXELS)))


def _colours(image: Image.Image) -> NDArray[np.uint32]:
    """Converts a strip at a time, since each copy of the largest picture takes 64 MiB."""
    image.load()
    # Neither game looks at transparency.
    image.info.pop("transparency", None)
    colours = np.empty((image.height, image.width), np.uint32)
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        colours[top : top + _STRIP] = np.asarray(strip.convert("RGBA")).view("<u4")[:, :, 0]
    colours &= 0xFFFFFF
    return colours


def _opened(data: bytes) -> Image.Image:
    """Reads only the header."""
    too_slow = UnusablePicture("would take too long to decode")
    if len(data) > MAX_MAP_BYTES and not data.startswith(b"BM"):
        raise too_slow
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MOST_PIXELS:
        raise too_large("pixels")
    if min(image.size) < _SHORTEST_SIDE:
        raise UnusablePicture("is too small")
    if image.format in ("JPEG", "MPO") and data.count(_JPEG_SCAN) > _MOST_JPEG_SCANS:
        raise too_slow
    if image.info.get("compression") in _RUN_LENGTH_METHODS and len(data) > _MOST_RUN_LENGTH_BYTES:
        raise too_slow
    return image
