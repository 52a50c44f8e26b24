"""Carrying out the first campaign of a plan, for as long as the dice allow."""

from kamchatka.bots.battles import forecast
from kamchatka.bots.hard.player import garrison_of, needs_guard, theater_of
from kamchatka.bots.hard.routes import Step
from kamchatka.bots.master.assault import LAST_THREE, Assault
from kamchatka.bots.master.moves import Campaign, sources_of
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.sides import is_inland
from kamchatka.rules import View
from kamchatka.rules.commands import Attack

# A battle less sure than this is fought in parts, so that it can be broken off.
_SURE = 0.9
# A campaign is thought over again when its odds fall below this share of what they were.
_ON_COURSE = 0.8
# A smaller part of a battle is one roll. A blitz that runs out would end with fewer dice.
_LARGE_PART = 8


class Course:
    def __init__(self, plan: Plan, version: int) -> None:
        """`version` is the game's at the first attack. At any other, the plan is not trusted."""
        self.plan, self.version = plan, version
        fights = [c for c in plan.campaigns[: plan.funded] if c.steps or c.wearing]
        self._campaign: Campaign | None = fights[0] if fights else None
        self._steps = fights[0].steps if fights else []
        self._wearing = fights[0].wearing if fights else []
        self._later = [step for campaign in fights[1:] for step in campaign.steps]
        self._least_odds = _ON_COURSE * fights[0].odds if fights else 0
        self._has_begun = False

    @property
    def is_peaceful(self) -> bool:
        return not self._campaign

    @property
    def ahead(self) -> list[Step]:
        return self._steps + self._later

    def next_attack(self, view: View, in_fog: bool) -> Attack | None:
        """None if the campaign is over, or in doubt."""
        troops, theater = view.troops, theater_of(view, 0, ())
        sources = sources_of(theater, self._steps)
        # Under fog, each conquest shows land that the hunt only guessed at.
        has_news = in_fog and self._is_hunt and len(sources) < len(self._steps)
        self._steps = [(source, target) for target, source in sources.items()]
        self._wearing = [
            (source, target)
            for source, target in self._wearing
            if troops[source] > LAST_THREE and view.owners[target] != view.viewer_seat
            # The last defenders are left to the army that has to pass through.
            if troops[target] > 2 or not sources
        ]
        self.version = view.version + 1
        if self._wearing:
            return _in_part(view, *self._wearing[0])
        if not sources or troops[self._steps[0][0]] < 2:
            return None
        odds = Assault(theater, sources).odds
        if self._has_begun and (odds < self._least_odds or has_news):
            return None
        self._has_begun = True
        source, target = self._steps[0]
        # In a long battle there is time to see that the rest of the campaign is lost.
        is_long = troops[target] > _LARGE_PART
        if (odds if is_long else forecast(troops[source] - 1, troops[target]).chance) < _SURE:
            return _in_part(view, source, target)
        return Attack(view.board.ids[source], view.board.ids[target], blitz=True)

    def following(self, view: View, source: int, target: int, most: int) -> int | None:
        """The troops that follow a conquest. None if that needs a new plan."""
        troops = list(view.troops)
        troops[source] -= most
        theater = theater_of(view, most, (source, target), troops)
        sources = sources_of(theater, self._steps)
        if not sources or garrison_of(view) > 1:
            return None
        if not self._is_hunt and needs_guard(view, source, self._steps):
            return None
        assault = Assault(theater, sources)
        if assault.odds < self._least_odds or not (assault.placed or self._is_hunt):
            return None
        self.version = view.version + 1
        if assault.placed:
            return assault.placed.get(target, 0)
        return 0 if is_inland(view, target) else most

    @property
    def _is_hunt(self) -> bool:
        return bool(self._campaign and self._campaign.is_hunt)


def _in_part(view: View, source: int, target: int) -> Attack:
    """One roll, or between large armies a blitz that is too short to conquer.

    What a blitz keeps back could not follow a conquest.
    """
    ids, troops = view.board.ids, view.troops[source]
    part = min(troops // 2, view.troops[target] // 4)
    if part < _LARGE_PART:
        return Attack(ids[source], ids[target])
    return Attack(ids[source], ids[target], blitz=True, keep=troops - part)
