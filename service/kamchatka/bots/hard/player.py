"""From plans to commands."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from pathlib import Path

from kamchatka.analysis.model import Model
from kamchatka.bots.aims import posts_of
from kamchatka.bots.battles import forecast
from kamchatka.bots.draft import best_claim
from kamchatka.bots.hard.columns import columns_of
from kamchatka.bots.hard.effort import effort_on
from kamchatka.bots.hard.judge import Judge, Outcome
from kamchatka.bots.hard.planner import Plan, plan_turn
from kamchatka.bots.hard.routes import Step, Theater
from kamchatka.bots.phased import PhasedBot, marches
from kamchatka.bots.sides import friends_of, held_by, is_inland, threats_to
from kamchatka.rules import Legal, Phase, PlaceOption, TradeOption, View
from kamchatka.rules.commands import Attack, Fortify
from kamchatka.rules.edition import LATEST

MODEL_FILE = Path(__file__).with_name("model.json")
# A battle less sure than this is rolled once at a time, so that it can be broken off.
_SURE = 0.85
# A plan is thought over again when its chance falls below this.
_ON_COURSE = 0.7
# Larger armies than this would take too many rolls.
_LARGE_ARMY = 24
# So many territories short of a mission's count, on a board of the classic size.
_IN_SIGHT = 6


class HardBot(PhasedBot):
    def __init__(self, model: Model | None = None) -> None:
        self._model = model or tuned_model()
        self._steps: list[Step] = []
        # The version at which the first step may be made unexamined, and the odds that it needs.
        self._trusted_version = 0
        self._trusted_odds = 0.0

    def claim(self, view: View) -> int:
        return best_claim(view, self.random, spite=0.4)

    def deploy(self, view: View, option: PlaceOption) -> int:
        held = held_by(view, option.army)
        front = [t for t in held if not is_inland(view, t)] or held
        # One troop shows too little: judge each place by a good share of those still to come.
        share = max(option.troops, view.seats[option.army - 1].reserve // 3)
        chances = self._chances(view, [Outcome({t: view.troops[t] + share}) for t in front])
        return front[chances.index(max(chances))]

    def wants_to_trade(self, view: View, option: TradeOption) -> bool:
        reserve, held = view.me.reserve, held_by(view, view.viewer_seat)
        paid = option.troops + LATEST.pictured_bonus * bool(option.bonus_territories)
        trading = plan_turn(
            Judge(view, self._model, 1), theater_of(view, reserve + paid, held), [], 1
        )
        keeping = plan_turn(Judge(view, self._model), theater_of(view, reserve, held), [], 1)
        return trading.chance >= keeping.chance

    def reinforce(self, view: View, reserve: int) -> dict[int, int]:
        self._steps = []
        return self._place(view, list(view.troops), reserve, held_by(view, view.viewer_seat))

    def attack(self, view: View) -> Attack | None:
        if not self._may_go_on(view):
            self._adopt(view, self._plan(view, theater_of(view, 0, ())))
            if not self._steps:
                return None
        source, target = self._steps[0]
        troops, odds = view.troops[source], _odds(view, source, target)
        self._trusted_version, self._trusted_odds = view.version + 1, min(odds, _ON_COURSE)
        attack = Attack(view.board.ids[source], view.board.ids[target], blitz=odds >= _SURE)
        if not attack.blitz and troops > _LARGE_ARMY:
            attack.blitz, attack.keep = True, troops // 2
        return attack

    def occupy(self, view: View, source: int, target: int, most: int) -> int:
        troops = list(view.troops)
        troops[source] -= most
        if self._is_passing_through(view, source, target, most):
            self._adopt(view, Plan(steps=self._steps[1:]))
            return most
        if effort_on(view.board).follows_through and (share := self._share(view, most)) is not None:
            self._adopt(view, Plan(steps=self._steps[1:]))
            return share
        return self._place(view, troops, most, (source, target))[target]

    def fortify(self, view: View, legal: Legal) -> Fortify | None:
        troops, garrison = view.troops, garrison_of(view)
        largest = sorted(marches(view, legal), key=lambda march: -troops[march[0]])
        inland = [march for march in largest[3:] if is_inland(view, march[0])]
        moves = [
            (source, target, count)
            for source, targets in largest[:3] + inland[:2]
            for target in targets
            if not is_inland(view, target) or troops[target] < garrison
            for count in {troops[source] - garrison, troops[source] // 2}
            if count > 0 and (count == troops[source] - garrison or not is_inland(view, source))
        ]
        outcomes = [Outcome({s: troops[s] - n, t: troops[t] + n}) for s, t, n in moves]
        *chances, staying = self._chances(view, [*outcomes, Outcome()])
        # An army inland can do nothing next turn, whatever the model makes of its safety there.
        rated = [
            (chance, move)
            for chance, move in zip(chances, moves, strict=True)
            if chance > staying or is_inland(view, move[0])
        ]
        if not rated:
            march = super().fortify(view, legal)
            return march if march and march.troops >= garrison else None
        _, (source, target, count) = max(rated)
        return Fortify(view.board.ids[source], view.board.ids[target], count)

    def _chances(self, view: View, outcomes: list[Outcome]) -> list[float]:
        judge = Judge(view, self._model)
        return judge.chances(list(view.owners), list(view.troops), outcomes, view.card_earned)

    def _plan(self, view: View, theater: Theater) -> Plan:
        purposes = 3 if view.phase is Phase.REINFORCE else 2
        return plan_turn(Judge(view, self._model), theater, self._steps, purposes)

    def _adopt(self, view: View, plan: Plan) -> None:
        self._steps, self._trusted_version, self._trusted_odds = plan.steps, view.version + 1, 0

    def _place(
        self, view: View, troops: list[int], pool: int, depots: Collection[int]
    ) -> Counter[int]:
        garrison = garrison_of(view)
        manning = Counter([t for t in depots if troops[t] < garrison][:pool])
        for territory in manning:
            troops[territory] += 1
        plan = self._plan(view, theater_of(view, pool - len(manning), depots, troops))
        self._adopt(view, plan)
        return manning + plan.placed

    def _may_go_on(self, view: View) -> bool:
        if not self._steps or view.version != self._trusted_version:
            return False
        source, target = self._steps[0]
        me = view.viewer_seat
        ours = view.owners[source] == me and view.owners[target] not in friends_of(view, me)
        return ours and _odds(view, source, target) >= max(self._trusted_odds, 0.3)

    def _is_passing_through(self, view: View, source: int, target: int, most: int) -> bool:
        """Whether the plan goes on from the target, is on course, and leaves nothing to guard."""
        ahead = self._steps[1:]
        if view.version != self._trusted_version or not ahead or ahead[0][0] != target:
            return False
        if any(step[0] == source for step in ahead) or garrison_of(view) > 1:
            return False
        if needs_guard(view, source, ahead):
            return False
        theater = theater_of(view, 0, ())
        return columns_of(theater, ahead)[0].prospects(theater, most)[0] >= _ON_COURSE

    def _share(self, view: View, most: int) -> int | None:
        """The troops that follow a conquest, unless the rest of the plan is in doubt."""
        if view.version != self._trusted_version or len(self._steps) < 2 or garrison_of(view) > 1:
            return None
        (source, target), *ahead = self._steps
        theater = theater_of(view, 0, ())
        theater.spare |= {source: 0, target: view.troops[target] - 1}
        columns = {column.root: column for column in columns_of(theater, ahead)}
        forward, back = (
            max(0, columns[t].shortfall(theater, 0.5)) if t in columns else 0
            for t in (target, source)
        )
        if forward + back > most:
            return None
        if source in columns:
            return round(most * forward / (forward + back))
        if needs_guard(view, source, ahead):
            return round((most + forward) / 2)
        return most if target in columns or not is_inland(view, target) else 0


@cache
def tuned_model() -> Model:
    return Model.load(MODEL_FILE)


def _odds(view: View, source: int, target: int) -> float:
    return forecast(view.troops[source] - 1, view.troops[target]).chance


def needs_guard(view: View, territory: int, ahead: list[Step]) -> bool:
    """Whether it is a post that can still be attacked once those steps are made."""
    targets = {target for _, target in ahead}
    is_exposed = not targets.issuperset(threats_to(view, territory))
    return is_exposed and territory in posts_of(view, view.owners, targets)


def garrison_of(view: View) -> int:
    """More than one only for the mission that asks for it, once that is within sight."""
    goal = view.me.mission and view.me.mission.territories
    if goal and goal.count - view.owners.count(view.viewer_seat) <= view.board.scaled(_IN_SIGHT):
        return goal.min_troops
    return 1


def theater_of(
    view: View, pool: int, depots: Collection[int], troops: list[int] | None = None
) -> Theater:
    return Theater(
        view.board,
        view.viewer_seat,
        list(view.owners),
        troops or list(view.troops),
        pool,
        depots if pool else (),
        garrison_of(view),
        friends_of(view, view.viewer_seat),
    )
