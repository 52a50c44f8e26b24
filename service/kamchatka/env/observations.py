"""A seat's view as numbers from 0 to 1. It is given the view alone, so it can leak nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kamchatka.env.actions import NOWHERE
from kamchatka.rules import HIDDEN, Board, Phase, Seat, Symbol, View

Floats = NDArray[np.float32]

# The count that is observed as one half.
_HALF = 10
_PHASES = (
    *(Phase.CLAIM, Phase.DEPLOY, Phase.CHOOSE_CAPITAL),
    *(Phase.REINFORCE, Phase.ATTACK, Phase.OCCUPY, Phase.FORTIFY),
)
_SYMBOLS = (Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY, None)

TERRITORY_COLUMNS = ("troops", "hidden", "capital", "card", "mission", "source", "target")
ARMY_COLUMNS = ("in_game", "on_my_side", "in_turn", "cards", "income", "reserve", "to_destroy")
GAME_COLUMNS = (
    *(phase.name.lower() for phase in _PHASES),
    *("infantry", "cavalry", "artillery", "wild", "next_set", "card_earned", "to_place"),
    *("round", "last_round", "to_hold", "troops_on_each", "more_continents"),
)


class Parts(NamedTuple):
    """An observation, cut up. Army 0 is the observer's, and the others follow round the table."""

    owners: Floats
    """By territory and army."""
    territories: Floats
    armies: Floats
    game: Floats


class Observations:
    def __init__(self, board: Board, armies: int) -> None:
        lands = len(board.ids)
        self._board = board
        self._shapes = (lands, armies), (lands, len(TERRITORY_COLUMNS)), (armies, len(ARMY_COLUMNS))
        self.size = sum(rows * columns for rows, columns in self._shapes) + len(GAME_COLUMNS)

    def parts(self, observation: Floats) -> Parts:
        """They share its memory."""
        tables = []
        for rows, columns in self._shapes:
            tables.append(observation[: rows * columns].reshape(rows, columns))
            observation = observation[rows * columns :]
        owners, territories, armies = tables
        return Parts(owners, territories, armies, observation)

    def of(self, view: View, source: int) -> Floats:
        """`source` is the territory that the seat has chosen to fortify from."""
        observation = np.zeros(self.size, np.float32)
        parts = self.parts(observation)
        first = view.viewer_seat - 1
        armies = view.seats[first:] + view.seats[:first]
        parts.owners[:] = np.equal.outer(view.owners, [army.number for army in armies])
        self._fill_territories(parts.territories, view, source)
        allies = view.allies_of(view.viewer_seat)
        parts.armies[:] = [_army(view, army, allies) for army in armies]
        parts.game[:] = self._game(view)
        return observation

    def _fill_territories(self, table: Floats, view: View, source: int) -> None:
        index, mission = self._board.index, view.me.mission
        troops, hidden, capital, card, wanted, sources, targets = table.T
        counts = np.maximum(view.troops, 0)
        troops[:] = counts / (counts + _HALF)
        hidden[:] = np.equal(view.owners, HIDDEN)
        marks = [(capital, army.capital) for army in view.seats]
        marks += [(card, territory) for territory in view.me.cards]
        if mission and mission.continents:
            continents = mission.continents.continents
            marks += [(wanted, t) for c in continents for t in view.territories_in(c)]
        if view.battle:
            marks += [(sources, view.battle.source), (targets, view.battle.target)]
        for column, territory in marks:
            if territory in index:
                column[index[territory]] = 1
        if source != NOWHERE:
            sources[source] = 1

    def _game(self, view: View) -> list[float]:
        mission = view.me.mission
        lands, continents = mission and mission.territories, mission and mission.continents
        hand = [self._board.cards[card] for card in view.me.cards]
        place = view.legal and view.legal.place
        return [
            *(view.phase is phase for phase in _PHASES),
            *(_count(hand.count(symbol)) for symbol in _SYMBOLS),
            _count(view.next_set_troops),
            view.card_earned,
            _count(place.troops if place else 0),
            view.round / view.rules.round_limit,
            view.last_round > 0,
            (lands.count if lands else view.territories_to_win) / len(self._board.ids),
            _count(lands.min_troops if lands else 0),
            _count(continents.any_others if continents else 0),
        ]


def _army(view: View, army: Seat, allies: list[int]) -> list[float]:
    mission = view.me.mission
    return [
        army.can_win,
        army.number == view.viewer_seat or army.number in allies,
        army.number == view.turn_seat,
        _count(army.card_count),
        _count(army.income),
        _count(army.reserve),
        mission is not None and mission.destroy_seat == army.number,
    ]


def _count(number: int) -> float:
    """What the fog hides is 0."""
    return number / (number + _HALF) if number > 0 else 0
