"""A club player: it takes a continent, guards it, earns its card and finishes off the weak."""

from kamchatka.bots.aims import (
    capitals_of,
    is_near_share,
    mission_regions,
    resistance,
    rivals_near_share,
    winning_targets,
)
from kamchatka.bots.battles import forecast
from kamchatka.bots.draft import best_claim
from kamchatka.bots.geography import Region, distances, regions_of
from kamchatka.bots.phased import PhasedBot, marches
from kamchatka.bots.sides import foes_of, friends_of, held_by, held_by_allies, rivals_of, threats_to
from kamchatka.bots.teamwork import left_to_allies, posts_of_allies, threats_to_allies
from kamchatka.rules import Legal, PlaceOption, View
from kamchatka.rules.commands import Attack, Fortify

# From this round on it attacks wherever the dice favour it, so that no game stands still.
_RESTLESS_ROUND = 30
# A continent that pays nothing is still land, and a mission may ask for it.
_WORTH_WITHOUT_BONUS = 0.5


class NormalBot(PhasedBot):
    def claim(self, view: View) -> int:
        return best_claim(view, self.random, spite=0.25)

    def deploy(self, view: View, option: PlaceOption) -> int:
        outlook = _Outlook(view, view.me.reserve)
        if option.army != view.viewer_seat:
            steps = distances(view.board, outlook.wanted)
            return max(held_by(view, option.army), key=lambda t: (steps[t], -view.troops[t]))
        if not outlook.front:
            return held_by(view, option.army)[0]
        return next(iter(outlook.shortfalls()), outlook.spearhead())

    def reinforce(self, view: View, reserve: int) -> dict[int, int]:
        outlook = _Outlook(view, reserve)
        placed = {}
        for_guards = 0 if outlook.decisive else reserve // 2
        for territory, short in (outlook.shortfalls() | outlook.allies_shortfalls()).items():
            placed[territory] = min(short, for_guards)
            for_guards -= placed[territory]
        spearhead = outlook.spearhead()
        placed[spearhead] = placed.get(spearhead, 0) + reserve - sum(placed.values())
        return placed

    def attack(self, view: View) -> Attack | None:
        outlook = _Outlook(view, 0)
        best, highest = None, 0.0
        for source in outlook.front:
            for target in foes_of(view, source) if view.troops[source] > 1 else ():
                spare = view.troops[source] - outlook.guard(source, without=target)
                chance = forecast(spare, view.troops[target]).chance
                if chance >= outlook.least_chance(target):
                    # Dead ends first, so that the army does not wall itself in.
                    exits = sum(n in outlook.wanted for n in view.board.neighbors[target])
                    merit = chance * outlook.lure(target) - 0.05 * exits + 1
                    if merit > highest:
                        best, highest = (source, target), merit
        if not best:
            return None
        return Attack(view.board.ids[best[0]], view.board.ids[best[1]], blitz=True)

    def occupy(self, view: View, source: int, target: int, most: int) -> int:
        outlook = _Outlook(view, 0)
        ahead, behind = (
            max(map(outlook.lure, foes_of(view, territory)), default=0)
            for territory in (target, source)
        )
        if ahead < behind:
            return max(0, min(most // 2, outlook.guard(target) - view.troops[target]))
        return max(most // 2, min(most, view.troops[source] - outlook.guard(source)))

    def fortify(self, view: View, legal: Legal) -> Fortify | None:
        outlook = _Outlook(view, 0)
        aid = outlook.allies_shortfalls()
        shortfalls = outlook.shortfalls() | aid
        to_front = distances(view.board, outlook.front + outlook.allies_front)
        to_wanted = distances(view.board, outlook.wanted)

        def need(territory: int) -> tuple[int, int, int]:
            return shortfalls.get(territory, 0), -to_front[territory], -to_wanted[territory]

        best, highest = None, 0
        for source, targets in marches(view, legal):
            spare = view.troops[source] - outlook.guard(source)
            own = [t for t in targets if view.owners[t] == view.viewer_seat]
            # An army that has a front of its own gives an ally only what a post lacks.
            has_front = not all(to_front[t] for t in (source, *own))
            choices = own + [t for t in targets if t in aid] if has_front else targets
            if not choices:
                continue
            target = max(choices, key=need)
            if has_front and target in aid:
                spare = min(spare, aid[target])
            merit = spare * (3 if to_front[source] else 1)
            if merit > highest and need(target) > need(source):
                best, highest = (
                    Fortify(view.board.ids[source], view.board.ids[target], spare),
                    merit,
                )
        return best


class _Outlook:
    """What the viewer is after in this position, and what it has to lose."""

    def __init__(self, view: View, reserve: int) -> None:
        self.view, self.reserve = view, reserve
        me = view.viewer_seat
        held = held_by(view, me)
        self.front = [t for t in held if foes_of(view, t)]
        self._at_front = set(self.front)
        self.allies_front = [t for t in held_by_allies(view) if foes_of(view, t)]
        self._friends = friends_of(view, me)
        self.rivals = rivals_of(view)
        self._about_to_win = rivals_near_share(view)
        self._threats_to_allies = threats_to_allies(view)
        self.posts = {t for t in capitals_of(view) if view.owners[t] == me}
        self.rival_continents: set[int] = set()
        unheld = []
        for region in regions_of(view.board):
            holder = region.holder(view)
            if holder == me:
                self.posts.update(region.gates)
            else:
                unheld.append(region)
            if holder in self.rivals:
                self.rival_continents.update(region.territories)
        army = reserve + sum(view.troops[t] for t in held)
        goal = view.me.mission and view.me.mission.territories
        self.least_troops = goal.min_troops if goal else 1
        self.greedy = (
            len({friends_of(view, rival) for rival in self.rivals}) == 1
            or is_near_share(view, me)
            or 2 * army > sum(view.troops)
            or view.round >= min(_RESTLESS_ROUND, view.last_round or _RESTLESS_ROUND)
            or bool(goal and army - len(held) > 3 * (goal.count - len(held)))
        )
        prey = self._prey()
        self.decisive = bool(prey)
        self._left = left_to_allies(view).difference(prey)
        self.wanted = set(prey or self._next_continent(unheld))

    def _force_against(self, targets: list[int] | tuple[int, ...]) -> int:
        view = self.view
        near = {n for t in targets for n in view.board.attackers[t]}
        return self.reserve + sum(view.troops[t] - 1 for t in near & self._at_front)

    def _prey(self) -> list[int]:
        """Territories within its strength that win the game, or a rival's cards."""
        view = self.view
        hunts = [winning_targets(view)] + [
            held_by(view, rival)
            for rival in self.rivals
            if view.seats[rival - 1].card_count >= 2 or self.greedy
        ]
        for targets in hunts if view.round and self.front else ():
            if targets and self._force_against(targets) > 1.15 * resistance(view, targets) + 1:
                return targets
        return []

    def _next_continent(self, unheld: list[Region]) -> list[int]:
        view, for_mission = self.view, mission_regions(self.view)

        def ease(region: Region) -> float:
            bonus = region.bonus or _WORTH_WITHOUT_BONUS
            worth = (bonus / region.guards) ** 0.5 * (2 if region in for_mission else 1)
            force = self._force_against(region.territories) + 1
            return float(worth * force / (resistance(view, region.territories) + 3) ** 1.5)

        def is_free(region: Region) -> bool:
            return not any(view.owners[t] in allies or t in self._left for t in region.territories)

        # No continent pays in which an ally stands, but its other territories are still land.
        allies = view.allies_of(view.viewer_seat)
        unheld = [region for region in unheld if resistance(view, region.territories)]
        region = max([*filter(is_free, unheld)] or unheld, key=ease)
        return [t for t in region.territories if view.owners[t] not in self._friends]

    def lure(self, target: int) -> float:
        if target in self._left:
            return 0
        if self.view.owners[target] in self._about_to_win and not self.decisive:
            return 4 if target in self.wanted else 3.5
        if target in self.wanted:
            return 3
        if target in self.rival_continents:
            return 2.5
        if target in self._threats_to_allies:
            return 2
        if self.decisive and not self.wanted.isdisjoint(self.view.board.neighbors[target]):
            return 2
        return 1 if self.view.owners[target] in self.rivals else 0.5

    def least_chance(self, target: int) -> float:
        """The odds at which an attack is worth making."""
        lure = self.lure(target)
        if not lure:
            return 2
        if lure > 1:
            return 0.5 if self.decisive else 0.65
        if self.greedy and lure == 1:
            return 0.6
        if not self.view.card_earned and (self.view.troops[target] <= 3 or self.greedy):
            return 0.7
        return 0.9 if self.view.round >= _RESTLESS_ROUND else 2

    def guard(self, territory: int, without: int = -1) -> int:
        """The troops that should stay on a territory, once the foe `without` has fallen."""
        if territory not in self.posts or self.decisive:
            return self.least_troops
        view = self.view
        foes = [t for t in threats_to(view, territory) if t != without]
        threats = [view.troops[t] for t in foes if view.owners[t] in self.rivals]
        if not threats:
            return self.least_troops
        # Matching a rival troop for troop would leave nothing to attack with.
        return min(max(threats) + 2, 4 + view.me.income // 2)

    def shortfalls(self) -> dict[int, int]:
        """The troops that its posts lack, the worst first."""
        view = self.view
        posts = held_by(view, view.viewer_seat) if self.least_troops > 1 else sorted(self.posts)
        lacking = [(t, self.guard(t) - view.troops[t]) for t in posts]
        return {t: short for t, short in sorted(lacking, key=lambda pair: -pair[1]) if short > 0}

    def allies_shortfalls(self) -> dict[int, int]:
        """The troops that their posts lack to match the rival beside them, the worst first."""
        view, lacking = self.view, {}
        for post in posts_of_allies(view):
            threats = [
                view.troops[t] for t in threats_to(view, post) if t in self._threats_to_allies
            ]
            if (short := max(threats, default=0) - view.troops[post]) > 0:
                lacking[post] = short
        return dict(sorted(lacking.items(), key=lambda pair: -pair[1]))

    def spearhead(self) -> int:
        """Where new troops do the most for its attack, or for an ally's if it has no front."""
        view = self.view

        def merit(source: int) -> tuple[float, int]:
            attackers = view.troops[source] - 1 + self.reserve
            best = max(
                self.lure(target) * (0.3 + forecast(attackers, view.troops[target]).chance)
                for target in foes_of(view, source)
            )
            return round(best * 2), attackers

        return max(self.front or self.allies_front, key=merit)
