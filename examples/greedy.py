"""A whole bot. Try it with `kamchatka arena --bots greedy.py:Greedy,easy,easy`."""

from kamchatka.bots import Bot
from kamchatka.rules import Command, View, compulsory
from kamchatka.rules.commands import Attack, Occupy, Place, Trade


class Greedy(Bot):
    """Piles its troops up on the front, and attacks wherever it is the stronger."""

    def act(self, view: View) -> Command:
        legal, troops = view.legal, view.troops_on
        assert legal
        if legal.trades:
            return Trade(legal.trades[0].cards)
        if legal.place:
            front = [t for t in legal.place.territories if view.enemies_of(t)]
            return Place({max(front or legal.place.territories, key=troops): legal.place.troops})
        if legal.occupy_troops:
            return Occupy(legal.occupy_troops)
        battles = [(s, t) for reach in legal.attacks for s in reach.sources for t in reach.targets]
        if battles:
            source, target = max(battles, key=lambda battle: troops(battle[0]) - troops(battle[1]))
            if troops(source) > troops(target) + 1:
                return Attack(source, target, blitz=True)
        # Claiming, choosing a capital, defending and ending the turn.
        return compulsory(view)
