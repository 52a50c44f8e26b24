"""Going through a turn's steps on a position, with random dice or with average ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from kamchatka.analysis.odds import roll_chances
from kamchatka.bots.battles import forecast
from kamchatka.bots.master.assault import KILL_RATE
from kamchatka.bots.master.position import Position, symbols_of
from kamchatka.bots.sides import friends_of
from kamchatka.coach.records import PlanStep, StepKind
from kamchatka.rules import View
from kamchatka.rules.board import mask_of
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.edition import LATEST
from kamchatka.rules.legal import fortifiable

# An attack that was begun at good odds is broken off below these.
_NERVE = 0.25
_THRESHOLDS = {
    (red, white): tuple(accumulate(roll_chances(red, white)))
    for red in (1, 2, 3)
    for white in (1, 2)
}


@dataclass(slots=True)
class Rehearsal:
    """The viewer's turn, some way in. A step that the dice have made impossible is passed over."""

    view: View
    """With its fog filled."""
    position: Position
    pool: int
    earned: bool
    hand: frozenset[str]
    """The cards that it has seen."""

    @classmethod
    def of(cls, view: View) -> "Rehearsal":
        hand = frozenset(view.me.cards)
        return cls(view, Position.of(view), view.me.reserve, view.card_earned, hand)

    def copy(self) -> "Rehearsal":
        at = self.position
        position = Position(at.owners[:], at.troops[:], at.cards[:], at.sets_traded, at.known)
        return replace(self, position=position)

    @property
    def cards(self) -> int:
        return self.position.cards[self.view.viewer_seat]

    @property
    def held(self) -> list[int]:
        return self.position.land_of(self.view.viewer_seat)

    def troops_on(self, territory: int) -> int:
        return int(self.position.troops[territory])

    def after(
        self, steps: Iterable[PlanStep], dice: Random | None = None, gives_up: bool = False
    ) -> "Rehearsal":
        """Without dice, a battle that has a chance is won, at its average cost.

        One that `gives_up` attacks no more once a conquest has failed.
        """
        rehearsal, has_failed = self.copy(), False
        owners, index = rehearsal.position.owners, self.view.board.index
        for step in steps:
            if not (gives_up and has_failed and step.kind is StepKind.ATTACK):
                rehearsal.take(step, dice)
            has_failed |= step.conquers and owners[index[step.target]] != self.view.viewer_seat
        return rehearsal

    def take(self, step: PlanStep, dice: Random | None = None) -> None:
        index = self.view.board.index
        match step.kind:
            case StepKind.TRADE:
                self._trade(step)
            case StepKind.PLACE:
                self._place(index[step.target], min(step.troops, self.pool))
            case StepKind.ATTACK:
                self._attack(step, index[step.source], index[step.target], dice)
            case StepKind.FORTIFY:
                self._fortify(step, index[step.source], index[step.target])

    def ending(self) -> Position:
        """With all its troops placed, and the card that was earned."""
        last = self.copy()
        position, me = last.position, self.view.viewer_seat
        if rest := last.pool + position.trade_down(self.view, me):
            position.troops[max(last.held, key=last.troops_on)] += rest
        position.cards[me] += self.earned
        return position

    def _trade(self, step: PlanStep) -> None:
        if self.cards >= (FULL_HAND if self.earned else 3):
            paid = self.position.trade(self.view, self.view.viewer_seat)
            self.pool += paid if self.view.next_set_troops else step.troops or paid
            self.hand = self.hand - set(step.cards) if step.cards else frozenset()
            self.position.known = symbols_of(self.view, self.hand)
            if step.target:
                self.pool += LATEST.pictured_bonus
                self._place(self.view.board.index[step.target], LATEST.pictured_bonus)

    def _place(self, target: int, troops: int) -> None:
        if self.position.owners[target] in friends_of(self.view, self.view.viewer_seat):
            self.position.troops[target] += troops
            self.pool -= troops

    def _attack(self, step: PlanStep, source: int, target: int, dice: Random | None) -> None:
        owners, troops, me = self.position.owners, self.position.troops, self.view.viewer_seat
        attackers, defenders = int(troops[source]) - 1, int(troops[target])
        if owners[source] != me or owners[target] == me or attackers < 1:
            return
        if forecast(attackers, defenders).chance < min(_NERVE, step.odds / 2):
            return
        attackers, defenders = (
            _fight(step, attackers, defenders, dice)
            if dice
            else average_fight(step, attackers, defenders)
        )
        moving = 0 if defenders else _moving_in(step, attackers)
        troops[source], troops[target] = 1 + attackers - moving, defenders or moving
        if not defenders:
            loser, owners[target], self.earned = owners[target], me, True
            if loser not in owners:
                cards = self.position.cards
                cards[me], cards[loser] = cards[me] + cards[loser], 0

    def _fortify(self, step: PlanStep, source: int, target: int) -> None:
        view, owners, troops = self.view, self.position.owners, self.position.troops
        allies = view.allies_of(view.viewer_seat)
        allied = mask_of(t for t, owner in enumerate(owners) if owner in allies)
        if owners[source] == view.viewer_seat:
            chain = view.board.chain(source, mask_of(self.held))
            if fortifiable(view.board, chain, allied) >> target & 1:
                moving = round((troops[source] - 1) * _share(step))
                troops[source] -= moving
                troops[target] += moving


def average_fight(step: PlanStep, attackers: int, defenders: int) -> tuple[int, int]:
    """What is left of both."""
    odds, survivors, standing = forecast(attackers, defenders)
    if _is_broken_off(step) and (killed := round(KILL_RATE * step.troops)) < defenders:
        return max(0, attackers - step.troops), defenders - killed
    if step.conquers or odds > _NERVE:
        return min(attackers, max(1, round(survivors))), 0
    return 0, round(standing)


def _fight(step: PlanStep, attackers: int, defenders: int, dice: Random) -> tuple[int, int]:
    fewest = max(0, attackers - step.troops) if _is_broken_off(step) else 0
    nerve = _NERVE if step.conquers and step.odds > 2 * _NERVE else 0
    while True:
        thresholds = _THRESHOLDS[min(3, attackers), min(2, defenders)]
        pairs = len(thresholds) - 1
        # Large armies make many rolls at once, too few to use either of them up.
        rolls = min(attackers - fewest, defenders) // 4 or 1
        lost = sum(dice.choices(range(pairs + 1), cum_weights=thresholds, k=rolls))
        attackers, defenders = attackers - lost, defenders - pairs * rolls + lost
        if attackers <= fewest or not defenders or forecast(attackers, defenders).chance < nerve:
            return attackers, defenders


def _is_broken_off(step: PlanStep) -> bool:
    return not step.conquers and step.staying > 1


def _moving_in(step: PlanStep, survivors: int) -> int:
    """The dice of the last roll move in, whatever the plan."""
    least = min(3, survivors)
    if not step.conquers:
        return survivors
    if step.troops <= 3 and step.staying > 1:
        return least
    return max(least, round(survivors * _share(step)))


def _share(step: PlanStep) -> float:
    return step.troops / (step.troops + step.staying - 1)
