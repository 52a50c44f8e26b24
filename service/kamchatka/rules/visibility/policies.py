"""What each event shows to a viewer. One that has no policy here is shown to nobody."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kamchatka.rules import events as ev
from kamchatka.rules.move import Move
from kamchatka.rules.state import State


@dataclass(slots=True)
class Viewer:
    """A seat, or 0 for a spectator, and the game on both sides of the move that it looks at."""

    seat: int
    before: State
    after: State


# Gives the event as the viewer may see it, or None if the viewer must not learn of it at all.
Policy = Callable[[Any, Viewer], ev.Event | None]

_NO_GAME = State()


def view_move(
    move: Move,
    seat: int,
    *,
    before: State = _NO_GAME,
    after: State = _NO_GAME,
    reveal: bool = False,
) -> Move:
    """The move without others' secrets. `reveal` is for any move of a game that has ended.

    Without the states, a policy that asks what a seat can see finds that it sees nothing.
    """
    if reveal:
        return move
    viewer = Viewer(seat, before, after)
    seen = [POLICIES.get(type(event), _hidden)(event, viewer) for event in move.events]
    return Move(
        version=move.version,
        seat=move.seat,
        time=move.time,
        events=tuple(filter(None, seen)),
        actor=move.actor,
        command=move.command if move.seat == seat else None,
        table_command=move.table_command,
        player_id=move.player_id,
    )


def _public(event: ev.Event, viewer: Viewer) -> ev.Event:
    return event


def _hidden(event: ev.Event, viewer: Viewer) -> None:
    return None


def _only_to_its_seat(event: ev.MissionDealt, viewer: Viewer) -> ev.Event | None:
    return event if event.seat == viewer.seat else None


def _card_to_its_seat(event: ev.CardDrawn, viewer: Viewer) -> ev.Event:
    return event if event.seat == viewer.seat else ev.CardDrawn(event.seat, "")


def _capital_to_its_seat(event: ev.CapitalChosen, viewer: Viewer) -> ev.Event:
    return event if event.seat == viewer.seat else ev.CapitalChosen(event.seat, "")


def _holdings_to_their_seat(event: ev.HoldingsGiven, viewer: Viewer) -> ev.Event:
    if event.seat == viewer.seat:
        return event
    return ev.HoldingsGiven(event.seat, event.card_count, cards=(), mission=None)


def _cards_to_both_seats(event: ev.SeatEliminated, viewer: Viewer) -> ev.Event:
    if viewer.seat and viewer.seat in (event.seat, event.by_seat):
        return event
    return ev.SeatEliminated(event.seat, event.by_seat, event.card_count, cards=())


def _without_seed_or_holdings(event: ev.GameCreated, viewer: Viewer) -> ev.Event:
    position = event.position and replace(event.position, holdings=())
    return replace(event, seed="", position=position)


POLICIES: dict[type, Policy] = {
    ev.CardDrawn: _card_to_its_seat,
    ev.SeatEliminated: _cards_to_both_seats,
    ev.MissionDealt: _only_to_its_seat,
    ev.CapitalChosen: _capital_to_its_seat,
    ev.HoldingsGiven: _holdings_to_their_seat,
    ev.GameCreated: _without_seed_or_holdings,
    ev.TurnStarted: _public,
    ev.PhaseChanged: _public,
    ev.CardsTraded: _public,
    ev.TroopsPlaced: _public,
    ev.Battle: _public,
    ev.DiceRolled: _public,
    ev.TerritoryConquered: _public,
    ev.TroopsMoved: _public,
    ev.DiscardsShuffled: _public,
    ev.GameEnded: _public,
    ev.SeatsChanged: _public,
    ev.HostChanged: _public,
    ev.HostLeft: _public,
    ev.GuestRemoved: _public,
    ev.GuestLetBack: _public,
    ev.RulesChanged: _public,
    ev.EntropyAdded: _public,
    ev.GameStarted: _public,
    ev.OpeningRolled: _public,
    ev.FirstSeatChosen: _public,
    ev.TerritoriesDealt: _public,
    ev.StepStarted: _public,
    ev.TerritoryClaimed: _public,
    ev.SetupDelegated: _public,
    ev.CapitalsRevealed: _public,
    ev.PositionLaid: _public,
    ev.DefenseSet: _public,
    ev.SeatResigned: _public,
    ev.SeatWentAway: _public,
    ev.SeatCameBack: _public,
    ev.SeatResponded: _public,
    ev.AwayVoted: _public,
    ev.EndVoted: _public,
    ev.SeatHandedOver: _public,
    ev.SeatTimedOut: _public,
    ev.DefenseTimedOut: _public,
    ev.GamePaused: _public,
    ev.GameResumed: _public,
    ev.ClockExtended: _public,
    ev.LastRoundAnnounced: _public,
    ev.RematchCreated: _public,
}
