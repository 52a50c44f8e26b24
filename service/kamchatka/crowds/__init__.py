"""Costly work that many callers want at once, for the server and the gateway.

A `Line` bounds it, `Shared` does it once and keeps the result, and a `Pace` leaves the event loop
free for moves meanwhile.
"""

from kamchatka.crowds.line import Busy, Line
from kamchatka.crowds.pace import Pace
from kamchatka.crowds.shared import Shared

__all__ = ["Busy", "Line", "Pace", "Shared"]
