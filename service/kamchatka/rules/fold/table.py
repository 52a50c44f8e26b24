"""The events of seats that come, go and vote, and of the clock."""

from kamchatka.rules import events as ev
from kamchatka.rules.fold.changes import applies, change_seat, put_out
from kamchatka.rules.seats import Defense
from kamchatka.rules.state import State


@applies
def _defense_set(state: State, event: ev.DefenseSet) -> None:
    change_seat(state, event.seat, defense=event.defense)


@applies
def _seat_resigned(state: State, event: ev.SeatResigned) -> None:
    put_out(state, event.seat, resigned=True, defense=Defense.MOST_DICE)


@applies
def _seat_went_away(state: State, event: ev.SeatWentAway) -> None:
    version = state.version + 1
    change_seat(state, event.seat, away=True, away_version=version, time_outs=0, away_votes=())


@applies
def _seat_came_back(state: State, event: ev.SeatCameBack) -> None:
    change_seat(state, event.seat, away=False, away_version=0)


@applies
def _seat_responded(state: State, event: ev.SeatResponded) -> None:
    change_seat(state, event.seat, time_outs=0, away_votes=())


@applies
def _away_voted(state: State, event: ev.AwayVoted) -> None:
    votes = state.seats[event.against_seat - 1].away_votes
    change_seat(state, event.against_seat, away_votes=(*votes, event.seat))


@applies
def _end_voted(state: State, event: ev.EndVoted) -> None:
    change_seat(state, event.seat, wants_end=not event.withdraw)
    agreed = {seat.player_id for seat in state.seats if seat.wants_end}
    # The question is put once a round, however often a vote is given and taken back.
    asking = not event.withdraw and state.end_vote_round != state.round
    if asking:
        state.end_vote_round = state.round
    for seat in state.players:
        asked = (asking or seat.asked_to_end) and bool(agreed) and seat.player_id not in agreed
        change_seat(state, seat.number, asked_to_end=asked)


@applies
def _seat_handed_over(state: State, event: ev.SeatHandedOver) -> None:
    seat = state.seats[event.seat - 1]
    former = seat.former_player_ids
    if event.player_id in former:
        former = former[: former.index(event.player_id)]
        change_seat(state, event.seat, taken_back=True)
    elif seat.player_id != state.host_player_id:
        # Only the host makes codes, so it cannot lose a seat against its will.
        former += (seat.player_id,)
    change_seat(
        state,
        event.seat,
        player_id=event.player_id,
        program=event.program,
        former_player_ids=former,
    )


@applies
def _seat_helped(state: State, event: ev.SeatHelped) -> None:
    change_seat(state, event.seat, helped=True)


@applies
def _seat_timed_out(state: State, event: ev.SeatTimedOut) -> None:
    change_seat(state, event.seat, time_outs=state.seats[event.seat - 1].time_outs + 1)
    if state.edition.guarded_table:
        change_seat(state, event.seat, away_votes=())


@applies
def _defense_timed_out(state: State, event: ev.DefenseTimedOut) -> None:
    state.not_asked += (event.seat,)


@applies
def _game_paused(state: State, event: ev.GamePaused) -> None:
    state.paused = True


@applies
def _game_resumed(state: State, event: ev.GameResumed) -> None:
    state.paused = False
    if event.overruled:
        state.overruled_round = state.round


@applies
def _clock_extended(state: State, event: ev.ClockExtended) -> None:
    """Only the timer changes."""


@applies
def _last_round_announced(state: State, event: ev.LastRoundAnnounced) -> None:
    state.last_round = event.round
    if state.end_vote_round is not None:
        state.seats = tuple([seat._replace(asked_to_end=False) for seat in state.seats])
    state.ending = event.ending


@applies
def _rematch_created(state: State, event: ev.RematchCreated) -> None:
    state.rematch_id = event.game_id
