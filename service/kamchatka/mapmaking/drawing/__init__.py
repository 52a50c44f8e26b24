"""The one way of drawing a board from its territories' shapes, wherever they come from."""

from kamchatka.mapmaking.drawing.composing import draw
from kamchatka.mapmaking.drawing.retouch import Retouch
from kamchatka.mapmaking.drawing.svg import picture

__all__ = ["Retouch", "draw", "picture"]
