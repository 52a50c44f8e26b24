"""Seats that are kept for players whom the host has named."""

from collections.abc import Sequence
from dataclasses import replace

from kamchatka.rules import events as ev
from kamchatka.rules.decision import Decision
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import Occupant, SeatKind, SeatState
from kamchatka.rules.state import State
from kamchatka.rules.table.names import clean_name
from kamchatka.rules.table.seating import occupants, open_place, seated
from kamchatka.rules.table_commands import Invite


def invite(decision: Decision, state: State, player_id: str, command: Invite) -> None:
    if player_id != state.host_player_id:
        raise Refusal("NOT_HOST", "Only the host may invite a player.")
    if not state.edition.open_tables:
        detail = "This lobby is older than invitations; open a new game for them."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="player_id")
    guest = command.guest
    if not (guest and guest.player_id) or guest.player_id == player_id:
        raise Refusal("INVALID_FIELD", "player_id must name another player.", field="player_id")
    known = (*state.invited_player_ids, *[other.player_id for other in state.removed])
    if guest.player_id in known or state.seats_of(guest.player_id):
        raise _asked_before()
    table, i = occupants(state), open_place(state, command.seat)
    table[i] = replace(
        table[i],
        kind=SeatKind.PLAYER,
        name=clean_name(guest.name),
        player_id=guest.player_id,
        program=guest.program,
        invited=True,
    )
    decision.emit(seated(table, state.rules, state.edition), ev.GuestInvited(guest.player_id))


def first_invitations(seats: Sequence[Occupant]) -> list[ev.GuestInvited]:
    """For the kept seats of a new table that is no rematch."""
    named = [seat.player_id for seat in seats if seat.invited]
    if len(set(named)) < len(named):
        raise _asked_before()
    return [ev.GuestInvited(player_id) for player_id in named]


def must_answer(state: State, seat: SeatState) -> bool:
    """Only a rematch among friends may start before everybody has said yes."""
    return seat.invited and (state.among_strangers or seat.player_id in state.invited_player_ids)


def _asked_before() -> Refusal:
    detail = "That player sits here, or has been invited or removed before; send the link instead."
    return Refusal("ALREADY_ASKED", detail)
