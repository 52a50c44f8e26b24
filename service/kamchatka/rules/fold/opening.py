"""The events of the setup, and of a position being laid out."""

from kamchatka.rules import events as ev
from kamchatka.rules.fold.changes import applies, change_seat, count_draws, give
from kamchatka.rules.state import State


def _man(state: State, territory: int, seat: int) -> None:
    give(state, territory, seat)
    state.troops[territory] = 1
    state.reserves[seat] -= 1


@applies
def _opening_rolled(state: State, event: ev.OpeningRolled) -> None:
    count_draws(state, "opening", len(event.dice))


@applies
def _first_seat_chosen(state: State, event: ev.FirstSeatChosen) -> None:
    state.first_seat = event.seat


@applies
def _mission_dealt(state: State, event: ev.MissionDealt) -> None:
    change_seat(state, event.seat, mission=event.mission)
    state.missions_drawn += (event.drawn,)
    count_draws(state, "mission", 1)


@applies
def _territories_dealt(state: State, event: ev.TerritoriesDealt) -> None:
    for territory, seat in enumerate(event.owners):
        _man(state, territory, seat)
    count_draws(state, "deal", len(event.owners))


@applies
def _step_started(state: State, event: ev.StepStarted) -> None:
    state.turn_seat = event.seat
    state.turn_seconds = state.rules.turn_seconds
    state.step_army = event.army
    state.step_troops = event.troops


@applies
def _territory_claimed(state: State, event: ev.TerritoryClaimed) -> None:
    _man(state, state.board.index[event.territory], event.seat)
    state.step_troops = 0


@applies
def _setup_delegated(state: State, event: ev.SetupDelegated) -> None:
    change_seat(state, event.seat, auto_setup=True)


@applies
def _capital_chosen(state: State, event: ev.CapitalChosen) -> None:
    change_seat(state, event.seat, capital=event.territory)


@applies
def _capitals_revealed(state: State, event: ev.CapitalsRevealed) -> None:
    state.capitals = event.capitals
    for seat, capital in enumerate(event.capitals, 1):
        change_seat(state, seat, capital=capital)


@applies
def _position_laid(state: State, event: ev.PositionLaid) -> None:
    for territory, seat in enumerate(event.owners):
        give(state, territory, seat)
    state.troops = list(event.troops)
    state.sets_traded = event.sets_traded
    state.discards = event.discards


@applies
def _holdings_given(state: State, event: ev.HoldingsGiven) -> None:
    state.hands[event.seat] = event.cards
    change_seat(state, event.seat, mission=event.mission)
    if event.mission:
        state.missions_drawn += (event.mission,)
