from kamchatka.bots import Bot
from kamchatka.rules import Command, View, compulsory
from kamchatka.rules.commands import Attack, Occupy, Place, Trade


class Greedy(Bot):
    """Goes for the continents that it nearly holds, wherever it is the stronger."""

    def act(self, view: View) -> Command:
        legal, troops = view.legal, view.troops_on
        assert legal
        if legal.trades:
            return Trade(legal.trades[0].cards)
        if legal.place:
            mine = legal.place.territories
            *_, best = max((share(view, e), troops(t), t) for t in mine for e in view.enemies_of(t))
            return Place({best: legal.place.troops})
        if legal.occupy_troops and view.battle:
            return Occupy(legal.occupy_troops if view.enemies_of(view.battle.target) else 0)
        pairs = [(s, t) for reach in legal.attacks for s in reach.sources for t in reach.targets]
        if likely := [(s, t) for s, t in pairs if troops(s) > troops(t) + 1]:
            return Attack(*max(likely, key=lambda pair: share(view, pair[1])), blitz=True)
        return compulsory(view)  # Claims, picks a capital, defends, ends the turn.


def share(view: View, territory: str) -> float:
    """How much of that territory's continent the bot holds."""
    lands = view.territories_in(view.continent_of(territory))
    return sum(view.owner_of(land) == view.viewer_seat for land in lands) / len(lands)
