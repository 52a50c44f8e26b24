"""A fixed list of actions for a board, and the commands that they stand for."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kamchatka.rules import Board, Command, Legal, View, compulsory
from kamchatka.rules import commands as cmd

NOWHERE = -1
_PLACED = (0.0, 0.5, 1.0)
_FOLLOWING = (0.0, 0.5, 1.0)
_MOVED = (0.5, 1.0)


class Action(NamedTuple):
    """Territories are places in board order. `share` is of the troops that could go."""

    kind: str
    source: int = NOWHERE
    target: int = NOWHERE
    share: float = 0.0


class Actions:
    """A fortification takes two, since every pair of territories would be too many.

    `source` is what the first of them chose, and `NOWHERE` at any other time.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        lands = range(len(board.ids))
        borders = [(source, target) for source in lands for target in board.neighbors[source]]
        self.all = (
            *(Action("choose", target=t) for t in lands),
            *(Action("place", target=t, share=share) for t in lands for share in _PLACED),
            Action("trade"),
            *(Action(kind, s, t) for s, t in borders for kind in ("blitz", "roll")),
            *(Action("occupy", share=share) for share in _FOLLOWING),
            Action("end_attack"),
            *(Action("fortify_from", source=t) for t in lands),
            *(Action("fortify_to", target=t, share=share) for t in lands for share in _MOVED),
            Action("end_turn"),
        )
        # By kind, source and target, where a territory is an id or empty.
        self._numbers: dict[tuple[str, str, str], list[int]] = {}
        for number, action in enumerate(self.all):
            key = action.kind, self._id(action.source), self._id(action.target)
            self._numbers.setdefault(key, []).append(number)

    def mask(self, legal: Legal | None, source: int) -> NDArray[np.int8]:
        mask = np.zeros(len(self.all), np.int8)
        if legal:
            mask[[n for key in self._open(legal, self._id(source)) for n in self._numbers[key]]] = 1
        return mask

    def command(self, action: Action, view: View, source: int) -> Command:
        """For any action that the mask allows, other than `fortify_from`."""
        legal, target = view.legal, self._id(action.target)
        assert legal
        match action.kind:
            case "choose":
                return cmd.Claim(target) if legal.claim else cmd.ChooseCapital(target)
            case "place" if legal.place:
                return cmd.Place({target: max(1, ceil(action.share * legal.place.troops))})
            case "trade":
                return compulsory(replace(view, legal=Legal(trades=legal.trades)))
            case "blitz" | "roll":
                return cmd.Attack(self._id(action.source), target, blitz=action.kind == "blitz")
            case "occupy":
                return cmd.Occupy(ceil(action.share * legal.occupy_troops))
            case "fortify_to":
                troops = ceil(action.share * (view.troops[source] - 1))
                return cmd.Fortify(self._id(source), target, troops)
            case "end_attack":
                return cmd.EndAttack()
        return cmd.EndTurn()

    def _id(self, territory: int) -> str:
        return "" if territory == NOWHERE else self._board.ids[territory]

    def _open(self, legal: Legal, source: str) -> Iterator[tuple[str, str, str]]:
        for reach in legal.fortifications:
            if not source:
                yield from (("fortify_from", s, "") for s in reach.sources)
            elif source in reach.sources:
                yield from (("fortify_to", "", t) for t in reach.targets if t != source)
        yield from (("choose", "", t) for t in legal.claim or legal.capitals)
        if legal.place:
            yield from (("place", "", t) for t in legal.place.territories)
        for reach in legal.attacks:
            for kind in ("blitz", "roll"):
                yield from ((kind, s, t) for s in reach.sources for t in reach.targets)
        plain = {
            "trade": legal.trades,
            "occupy": legal.occupy_troops,
            "end_attack": legal.end_attack,
            "end_turn": legal.end_turn,
        }
        yield from ((kind, "", "") for kind, allowed in plain.items() if allowed)
