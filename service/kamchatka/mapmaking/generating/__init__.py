"""Boards made from a seed and a size."""

from kamchatka.mapmaking.generating.assembling import generate

__all__ = ["generate"]
