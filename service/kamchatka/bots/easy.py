"""A beginner: it picks on the weak wherever it has more troops, and plans and guards nothing."""

from itertools import compress, count, repeat
from math import inf
from operator import gt

from kamchatka.bots.aims import rivals_near_share
from kamchatka.bots.phased import PhasedBot
from kamchatka.bots.sides import foes_of, friends_of, held_by, held_by_allies
from kamchatka.bots.teamwork import left_to_allies
from kamchatka.rules import Legal, PlaceOption, View
from kamchatka.rules.board import members
from kamchatka.rules.commands import Attack


class EasyBot(PhasedBot):
    def may_attack(self, legal: Legal) -> bool:
        return True

    def claim(self, view: View) -> int:
        free = held_by(view, 0)
        attackers, me = view.board.attackers, view.viewer_seat
        near = [t for t in free if any(view.owners[n] == me for n in attackers[t])]
        return self.random.choice(near or free)

    def deploy(self, view: View, option: PlaceOption) -> int:
        return self._somewhere_in_front(view, option.army)

    def reinforce(self, view: View, reserve: int) -> dict[int, int]:
        own = self._somewhere_in_front(view, view.viewer_seat)
        if foes_of(view, own):
            return {own: reserve}
        return {self.random.choice([t for t in held_by_allies(view) if foes_of(view, t)]): reserve}

    def attack(self, view: View) -> Attack | None:
        """From the board itself, which is far quicker than having `legal.attacks` listed."""
        board, owners, troops, me = view.board, view.owners, view.troops, view.viewer_seat
        friends = friends_of(view, me)
        # Even a beginner turns on a side that is about to win.
        leaders = rivals_near_share(view) if view.rules.win_percent else ()
        left = left_to_allies(view) if view.rules.team_size else ()
        best, highest = None, -inf
        # An army of two has no lead of two over anyone.
        for source in compress(count(), map(gt, troops, repeat(2))):
            if owners[source] != me:
                continue
            for target in members(board.neighbor_masks[source]):
                if (owner := owners[target]) in friends:
                    continue
                if (lead := troops[source] - troops[target]) > 1 and target not in left:
                    merit = lead + len(owners) if owner in leaders else lead - owners.count(owner)
                    if merit > highest:
                        best, highest = (source, target), merit
        return Attack(board.ids[best[0]], board.ids[best[1]], blitz=True) if best else None

    def occupy(self, view: View, source: int, target: int, most: int) -> int:
        return most if foes_of(view, target) or not foes_of(view, source) else 0

    def _somewhere_in_front(self, view: View, army: int) -> int:
        held = held_by(view, army)
        self.random.shuffle(held)
        return next((territory for territory in held if foes_of(view, territory)), held[0])
