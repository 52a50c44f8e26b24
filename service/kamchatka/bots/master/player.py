"""From plans to commands. It follows a plan while that is on course, and else searches again."""

from collections import Counter
from collections.abc import Collection

from kamchatka.analysis.model import Model
from kamchatka.bots.hard.player import HardBot, garrison_of
from kamchatka.bots.master.choice import chosen
from kamchatka.bots.master.course import Course
from kamchatka.bots.master.effort import BRIEF, Effort, efforts_on
from kamchatka.bots.master.judge import Judge, trained_model
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.position import Position, symbols_of
from kamchatka.bots.master.search import Search
from kamchatka.bots.phased import PhasedBot
from kamchatka.bots.sides import held_by
from kamchatka.rules import HIDDEN, Command, Legal, Phase, PlaceOption, TradeOption, View
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.commands import Attack, Fortify
from kamchatka.rules.edition import LATEST

# After so many full searches in one turn, the rest are brief.
_FULL_SEARCHES = 5


class MasterBot(PhasedBot):
    def __init__(
        self, model: Model | None = None, efforts: tuple[Effort, Effort] | None = None
    ) -> None:
        self._model, self._efforts = model or trained_model(), efforts
        self._in_fog = False
        self._course: Course | None = None
        self._searches: Counter[int] = Counter()

    def act(self, view: View) -> Command:
        self._in_fog = HIDDEN in view.owners
        return super().act(view)

    def claim(self, view: View) -> int:
        return self._hard().claim(view)

    def deploy(self, view: View, option: PlaceOption) -> int:
        return self._hard().deploy(view, option)

    def wants_to_trade(self, view: View, option: TradeOption) -> bool:
        me, held = view.viewer_seat, held_by(view, view.viewer_seat)
        keeping = Plan(Position.of(view), view.me.reserve, held, view.card_earned)
        trading = Plan(Position.of(view), keeping.pool + option.troops, held, keeping.earned, 1)
        trading.position.trade(view, me)
        trading.position.known = symbols_of(view, set(view.me.cards) - set(option.cards))
        if bonus := max(option.bonus_territories, key=view.troops_on, default=""):
            trading.position.troops[view.board.index[bonus]] += LATEST.pictured_bonus
        plan = self._plan(view, [keeping, trading])
        self._course = Course(plan, view.version + plan.start)
        return plan.start == trading.start

    def reinforce(self, view: View, reserve: int) -> dict[int, int]:
        course = self._course_at(view)
        if course and course.plan.placed().total() == reserve and garrison_of(view) == 1:
            course.version += 1
            return course.plan.placed()
        self._course = None
        return self._place(view, list(view.troops), reserve, held_by(view, view.viewer_seat))

    def attack(self, view: View) -> Attack | None:
        if course := self._course_at(view):
            attack = course.next_attack(view, self._in_fog)
            if attack or course.is_peaceful:
                return attack
        plan = self._plan(view, [Plan(Position.of(view), 0, (), view.card_earned)])
        self._course = Course(plan, view.version)
        return self._course.next_attack(view, self._in_fog)

    def occupy(self, view: View, source: int, target: int, most: int) -> int:
        course = self._course_at(view)
        if course and (following := course.following(view, source, target, most)) is not None:
            return following
        troops = list(view.troops)
        troops[source] -= most
        if view.me.card_count > FULL_HAND:
            return self._before_trade(view, source, target, most)
        return self._place(view, troops, most, (source, target))[target]

    def fortify(self, view: View, legal: Legal) -> Fortify | None:
        course = self._course_at(view)
        march = course.plan.march if course and course.is_peaceful else None
        if not march:
            judge, search, effort = self._search(view)
            plans = search.fortified([Plan(Position.of(view), 0, (), earned=False)])
            march = chosen(judge, search, effort, plans).march
        if march:
            source, target, count = march
            return Fortify(view.board.ids[source], view.board.ids[target], count)
        # An army inland can do nothing next turn, whatever the model makes of its safety there.
        nearer = super().fortify(view, legal)
        return nearer if nearer and garrison_of(view) == 1 else None

    def _before_trade(self, view: View, source: int, target: int, most: int) -> int:
        """All follow or none, whichever goes better with the troops that the trade brings."""
        starts: list[Plan] = []
        me = view.viewer_seat
        for following in (0, most):
            position = Position.of(view)
            position.troops[source] -= following
            position.troops[target] += following
            pool = position.trade_down(view, me)
            starts.append(Plan(position, pool, held_by(view, me), True, len(starts)))
        self._course = None
        return most * Search(Judge(view, self._model), BRIEF, me).plans(starts, [])[0].start

    def _hard(self) -> HardBot:
        """For the setup, in which there is little to search."""
        hard = HardBot()
        hard.random = self.random
        return hard

    def _course_at(self, view: View) -> Course | None:
        return self._course if self._course and self._course.version == view.version else None

    def _search(self, view: View) -> tuple[Judge, Search, Effort]:
        first, again = self._efforts or efforts_on(view.board)
        effort = first if view.phase is Phase.REINFORCE else again
        self._searches[view.round] += 1
        # Against a guess, a longer search only finds more of what is not there.
        if self._in_fog or self._searches[view.round] > _FULL_SEARCHES:
            effort = BRIEF
        judge = Judge(view, self._model)
        return judge, Search(judge, effort, view.viewer_seat), effort

    def _plan(self, view: View, starts: list[Plan]) -> Plan:
        judge, search, effort = self._search(view)
        course = self._course if view.phase is not Phase.REINFORCE else None
        return chosen(judge, search, effort, search.plans(starts, course.ahead if course else []))

    def _place(
        self, view: View, troops: list[int], pool: int, depots: Collection[int]
    ) -> Counter[int]:
        manning = Counter([t for t in depots if troops[t] < garrison_of(view)][:pool])
        start = Plan(Position.of(view), pool - len(manning), depots, view.card_earned)
        start.position.troops = [count + manning[t] for t, count in enumerate(troops)]
        plan = self._plan(view, [start])
        self._course = Course(plan, view.version + 1)
        return manning + plan.placed()
