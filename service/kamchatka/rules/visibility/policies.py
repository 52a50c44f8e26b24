"""What each event shows to a viewer. One that has no policy here is shown to nobody."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kamchatka.rules import events as ev
from kamchatka.rules.move import Move
from kamchatka.rules.state import State
from kamchatka.rules.visibility import fog
from kamchatka.rules.visibility.viewer import Viewer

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

    A game with fog or teams needs its states on both sides of the move.
    """
    if reveal:
        return move
    viewer = Viewer.of(seat, before, after)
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


def _card_to_its_side(event: ev.CardDrawn, viewer: Viewer) -> ev.Event:
    return event if event.seat in viewer.friends else ev.CardDrawn(event.seat, "")


def _capital_to_its_seat(event: ev.CapitalChosen, viewer: Viewer) -> ev.Event:
    return event if event.seat == viewer.seat else ev.CapitalChosen(event.seat, "")


def _holdings_to_their_seat(event: ev.HoldingsGiven, viewer: Viewer) -> ev.Event:
    if event.seat == viewer.seat:
        return event
    cards = event.cards if event.seat in viewer.friends else ()
    return ev.HoldingsGiven(event.seat, event.card_count, cards, mission=None)


def _cards_to_both_sides(event: ev.SeatEliminated, viewer: Viewer) -> ev.Event:
    if event.seat in viewer.friends or event.by_seat in viewer.friends:
        return event
    return ev.SeatEliminated(event.seat, event.by_seat, event.card_count, cards=())


def _without_seed_or_holdings(event: ev.GameCreated, viewer: Viewer) -> ev.Event:
    position = event.position and replace(event.position, holdings=())
    if position and event.rules.fog:
        position = replace(
            position,
            owners=fog.in_sight(position.owners, 0),
            troops=fog.in_sight(position.troops, 0),
        )
    return replace(event, seed="", position=position)


POLICIES: dict[type, Policy] = {
    ev.CardDrawn: _card_to_its_side,
    ev.SeatEliminated: _cards_to_both_sides,
    ev.MissionDealt: _only_to_its_seat,
    ev.CapitalChosen: _capital_to_its_seat,
    ev.HoldingsGiven: _holdings_to_their_seat,
    ev.GameCreated: _without_seed_or_holdings,
    ev.TurnStarted: fog.turn_started,
    ev.PhaseChanged: fog.phase_changed,
    ev.CardsTraded: fog.cards_traded,
    ev.TroopsPlaced: fog.troops_placed,
    ev.Battle: fog.battle,
    ev.DiceRolled: fog.dice_rolled,
    ev.TerritoryConquered: fog.territory_conquered,
    ev.TroopsMoved: fog.troops_moved,
    ev.TerritoriesDealt: fog.territories_dealt,
    ev.PositionLaid: fog.position_laid,
    ev.DiscardsShuffled: _public,
    ev.GameEnded: _public,
    ev.SeatsChanged: _public,
    ev.HostChanged: _public,
    ev.HostLeft: _public,
    ev.GuestRemoved: _public,
    ev.GuestLetBack: _public,
    ev.GuestInvited: _public,
    ev.RulesChanged: _public,
    ev.EntropyAdded: _public,
    ev.GameStarted: _public,
    ev.OpeningRolled: _public,
    ev.FirstSeatChosen: _public,
    ev.StepStarted: _public,
    ev.TerritoryClaimed: _public,
    ev.SetupDelegated: _public,
    ev.CapitalsRevealed: _public,
    ev.DefenseSet: _public,
    ev.SeatHelped: _public,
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
