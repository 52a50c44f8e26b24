"""What a rival could take in its next turn, if it set its mind to it."""

from collections.abc import Collection
from dataclasses import dataclass

from kamchatka.bots.hard.routes import Theater
from kamchatka.bots.master.effort import Effort
from kamchatka.bots.master.hunts import hunt
from kamchatka.bots.master.position import Position, chance_of_set
from kamchatka.bots.sides import friends_of, rivals_of
from kamchatka.rules import View
from kamchatka.rules.board import mask_of

_EFFORT = Effort(routes=4, changes=12)


@dataclass(frozen=True, slots=True, order=True)
class Threat:
    odds: float = 0
    seat: int = 0


def greatest_threat(view: View, position: Position, targets: Collection[int]) -> Threat:
    """Of the viewer's rivals, to take all of the targets."""
    holders = {position.owners[t] for t in targets}
    threats = [
        Threat(_odds(view, position, rival, targets), rival)
        for rival in rivals_of(view)
        if rival in position.owners and holders.isdisjoint(friends_of(view, rival))
    ]
    return max(threats, default=Threat())


def threat_to_seat(view: View, position: Position, seat: int) -> Threat:
    return greatest_threat(view, position, position.land_of(seat))


def _odds(view: View, position: Position, rival: int, targets: Collection[int]) -> float:
    held = position.land_of(rival)
    income, ready = view.board.income(mask_of(held)), chance_of_set((), position.cards[rival])
    troops, odds = [round(count) for count in position.troops], 0.0
    for share, pool in ((1 - ready, income), (ready, income + position.copy().trade(view, rival))):
        friends = friends_of(view, rival)
        theater = Theater(view.board, rival, position.owners, troops, pool, held, 1, friends)
        if share and (assault := hunt(theater, targets, _EFFORT)):
            odds += share * assault.odds
    return odds
