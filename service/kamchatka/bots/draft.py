"""Claiming territories: gather a continent that is worth having, and let nobody else have one."""

from collections import Counter
from random import Random

from kamchatka.bots.geography import Region, regions_of
from kamchatka.rules import View


def best_claim(view: View, random: Random, spite: float) -> int:
    """`spite` is how much a rival's progress on a continent counts beside the viewer's own."""
    me, owners = view.viewer_seat, view.owners
    allies = view.allies_of(me)
    merits = {}
    for region in regions_of(view.board):
        claimed = Counter(owners[t] for t in region.territories)
        free, mine = claimed.pop(0, 0), claimed.pop(me, 0)
        if not free:
            continue
        taken = claimed.total()
        ally = max([claimed.pop(seat, 0) for seat in allies], default=0)
        leader = max(claimed.values(), default=0)
        gain = _promise(region, mine + 1, taken) - _promise(region, mine, taken + 1)
        if ally > mine:
            gain -= _denial(region, ally, mine + taken - ally)
        denial = _denial(region, leader, mine + taken - leader)
        for territory in region.territories:
            if not owners[territory]:
                friends = sum(owners[n] == me for n in view.board.attackers[territory])
                merits[territory] = (
                    gain
                    + spite * denial * bool(leader)
                    + 0.02 * friends
                    + 0.01 * (territory in region.gates)
                    + 0.005 * random.random()
                )
    return max(merits, key=merits.__getitem__)


def _denial(region: Region, theirs: int, others: int) -> float:
    """What a seat with so many claims in a continent loses if the next one goes to another."""
    return _promise(region, theirs + 1, others) - _promise(region, theirs, others + 1)


def _promise(region: Region, mine: int, theirs: int) -> float:
    """What a continent is worth to a seat with so many claims in it, and so many against it."""
    free = len(region.territories) - mine - theirs
    # A whole continent pays from the first turn on.
    share = 0.62**theirs * 0.82**free if theirs or free else 2
    return float(region.bonus / region.guards**0.5 * share)
