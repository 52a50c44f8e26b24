"""The game as a PettingZoo environment. See docs/learning.md."""

from collections.abc import Mapping
from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ModuleNotFoundError(
        "kamchatka.env needs PettingZoo, on Python 3.14 or older: pip install 'kamchatka[env]'",
        name="pettingzoo",
    )

from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from kamchatka.env.actions import Action
from kamchatka.env.environment import Environment
from kamchatka.env.observations import Parts
from kamchatka.rules import Board, Rules

__all__ = ["Action", "Environment", "Parts", "env"]


def env(
    seats: int = 4,
    rules: Rules | None = None,
    board: Board | str | None = None,
    *,
    bots: Mapping[int, str] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """`board` may be a built-in board's id. `bots` leaves seats to bots: `{2: "hard"}`."""
    return OrderEnforcingWrapper(
        Environment(seats, rules, board, bots=bots, render_mode=render_mode)
    )
