"""What the built-in levels share: one question for each phase, in places of the board."""

from abc import abstractmethod
from collections.abc import Iterator

from kamchatka.bots.bot import Bot
from kamchatka.bots.fog import fill_fog
from kamchatka.bots.geography import distances
from kamchatka.bots.sides import foes_of, friends_of, held_by, is_inland
from kamchatka.rules import Command, Legal, Phase, PlaceOption, TradeOption, View
from kamchatka.rules.commands import (
    Attack,
    ChooseCapital,
    Claim,
    Defend,
    EndAttack,
    EndTurn,
    Fortify,
    Occupy,
    Place,
    Trade,
)


class PhasedBot(Bot):
    def act(self, view: View) -> Command:
        legal, ids = view.legal, view.board.ids
        if legal is None:
            raise ValueError(f"Seat {view.viewer_seat} has nothing to do.")
        # A seat sees all that it can place on, attack or fortify, so no guess is ever illegal.
        if view.rules.fog:
            view = fill_fog(view)
        match view.phase:
            case Phase.ATTACK:
                return (self.attack(view) if self.may_attack(legal) else None) or EndAttack()
            case Phase.OCCUPY:
                assert view.battle
                index = view.board.index
                source, target = index[view.battle.source], index[view.battle.target]
                return Occupy(self.occupy(view, source, target, legal.occupy_troops))
            case Phase.FORTIFY:
                return (self.fortify(view, legal) if legal.fortifications else None) or EndTurn()
            case Phase.CLAIM:
                return Claim(ids[self.claim(view)])
            case Phase.CHOOSE_CAPITAL:
                return ChooseCapital(ids[self.choose_capital(view)])
            case Phase.DEFEND:
                return Defend(legal.defend_dice)
            case Phase.DEPLOY:
                assert legal.place
                return Place({ids[self.deploy(view, legal.place)]: legal.place.troops})
        if legal.trades:
            option = max(legal.trades, key=set_merit)
            if not legal.place or self.wants_to_trade(view, option):
                bonus = max(option.bonus_territories, key=view.troops_on, default="")
                return Trade(option.cards, bonus)
        assert legal.place
        placed = self.reinforce(view, legal.place.troops)
        return Place({ids[territory]: troops for territory, troops in placed.items() if troops})

    def may_attack(self, legal: Legal) -> bool:
        """Whether `attack` is to be asked."""
        return bool(legal.attacks)

    def wants_to_trade(self, view: View, option: TradeOption) -> bool:
        return True

    def choose_capital(self, view: View) -> int:
        return max(held_by(view, view.viewer_seat), key=view.troops.__getitem__)

    def fortify(self, view: View, legal: Legal) -> Fortify | None:
        """Brings the largest army that borders on no foe nearer to one."""
        index = view.board.index
        inland = {
            index[source]: reach
            for reach in legal.fortifications
            for source in reach.sources
            if is_inland(view, index[source])
        }
        if not inland:
            return None
        source = max(inland, key=view.troops.__getitem__)
        targets = [index[target] for target in inland[source].targets if index[target] != source]
        target = _nearest_to_a_foe(view, targets)
        return Fortify(view.board.ids[source], view.board.ids[target], view.troops[source] - 1)

    @abstractmethod
    def claim(self, view: View) -> int: ...

    @abstractmethod
    def deploy(self, view: View, option: PlaceOption) -> int: ...

    @abstractmethod
    def reinforce(self, view: View, reserve: int) -> dict[int, int]: ...

    @abstractmethod
    def attack(self, view: View) -> Attack | None: ...

    @abstractmethod
    def occupy(self, view: View, source: int, target: int, most: int) -> int: ...


def marches(view: View, legal: Legal) -> Iterator[tuple[int, list[int]]]:
    """Each territory with troops to spare, and where they may go."""
    index = view.board.index
    for reach in legal.fortifications:
        targets = [index[target] for target in reach.targets]
        for source in map(index.__getitem__, reach.sources):
            yield source, [target for target in targets if target != source]


def _nearest_to_a_foe(view: View, territories: list[int]) -> int:
    for territory in territories:
        if foes_of(view, territory):
            return territory
    friends = friends_of(view, view.viewer_seat)
    foes = [t for t, owner in enumerate(view.owners) if owner not in friends]
    return min(territories, key=distances(view.board, foes).__getitem__)


def set_merit(option: TradeOption) -> tuple[int, int, bool]:
    wild_cards = sum(card.startswith("wild_") for card in option.cards)
    return option.troops, -wild_cards, bool(option.bonus_territories)
