"""A whole game from one seat's view: what it shows is kept, and the rest is drawn at random."""

from dataclasses import fields
from random import Random

from kamchatka.bots.simulation.fogged import lift_fog, undo_any_win
from kamchatka.rules import SEED_BYTES, Ending, Phase, Position, Seat, State, View
from kamchatka.rules.board import members
from kamchatka.rules.decision import Decision
from kamchatka.rules.fold.changes import change_seat
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.opening.setup import next_step
from kamchatka.rules.seats import SeatState
from kamchatka.rules.turn.reinforce import pile

# What the state and a view hold under the same name and in the same form.
_AS_SEEN = {f.name for f in fields(View)} & {f.name for f in fields(State)}
_AS_SEEN -= {"owners", "troops", "seats", "paused"}
_OF_A_SEAT = {f.name for f in fields(Seat)} & set(SeatState._fields)


def guessed_state(seen: View, random: Random) -> State:
    """It is never paused, since nobody could resume it."""
    if seen.phase <= Phase.LOBBY:
        raise ValueError("The game has not started, so there is nothing to simulate.")
    state = _laid_out(lift_fog(seen, random))
    if seen.phase is Phase.FINISHED:
        return state
    state.seed = random.randbytes(SEED_BYTES).hex()
    undo_any_win(state, seen, random)
    _deal_hands(state, seen, random)
    if seen.phase is Phase.CHOOSE_CAPITAL:
        _choose_capitals(state, seen, random)
    elif not seen.round:
        _open_step(state, seen)
    return _with_missions(state)


def _laid_out(seen: View) -> State:
    seats = seen.seats
    held = [0] * (len(seats) + 1)
    for territory, owner in enumerate(seen.owners):
        held[owner] |= 1 << territory
    return State(
        **{name: getattr(seen, name) for name in _AS_SEEN},
        owners=list(seen.owners),
        troops=list(seen.troops),
        held=held,
        reserves=[0, *[seat.reserve for seat in seats]],
        hands=[(), *[seat.cards for seat in seats]],
        seats=tuple([_seat_state(seat) for seat in seats]),
        capitals=tuple([seat.capital for seat in seats if seat.capital and seen.round]),
        missions_drawn=tuple([seat.mission for seat in seats if seat.mission]),
        position=Position(seen.owners, seen.troops) if seen.from_position else None,
        ending=Ending.ROUND_LIMIT if seen.last_round else Ending.UNSPECIFIED,
        end_vote_round=seen.round if any(seat.wants_end for seat in seats) else None,
    )


def _seat_state(seat: Seat) -> SeatState:
    """Of when a seat went out, a view tells only the order, by the places at the end."""
    return SeatState(**{name: getattr(seat, name) for name in _OF_A_SEAT}, out_version=-seat.place)


def _deal_hands(state: State, seen: View, random: Random) -> None:
    unseen = [seat for seat in seen.seats if seat.card_count and not seat.cards]
    cards = random.sample(pile(state), sum([seat.card_count for seat in unseen]))
    for seat in unseen:
        state.hands[seat.number], cards = tuple(cards[: seat.card_count]), cards[seat.card_count :]


def _choose_capitals(state: State, seen: View, random: Random) -> None:
    for seat in seen.seats:
        if not seat.capital and seat.number not in seen.waiting_for:
            capital = random.choice(members(state.held[seat.number]))
            change_seat(state, seat.number, capital=state.board.ids[capital])


def _open_step(state: State, seen: View) -> None:
    """Only the seat in turn is told how much is left of its step. Others assume all of it."""
    step = (seen.legal and seen.legal.place) or next_step(state, state.turn_seat)
    assert step
    state.step_army, state.step_troops = step.army, step.troops


def _with_missions(state: State) -> State:
    """The rules deal only missions that are not yet fulfilled, and in other modes none."""
    decision = Decision(state, None)
    lacking = [seat.number for seat in state.seats if not seat.mission]
    mode_of(state.rules).deal_secrets(decision, lacking)
    return decision.now()
