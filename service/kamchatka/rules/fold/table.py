"""The events of seats that come, go and vote, and of the clock."""

from kamchatka.rules import events as ev
from kamchatka.rules.fold.changes import applies, change_seat
from kamchatka.rules.seats import Defense
from kamchatka.rules.state import State


@applies
def _defense_set(state: State, event: ev.DefenseSet) -> None:
    change_seat(state, event.seat, defense=event.defense)


@applies
def _seat_resigned(state: State, event: ev.SeatResigned) -> None:
    change_seat(state, event.seat, resigned=True, away=False, defense=Defense.MOST_DICE)


@applies
def _seat_went_away(state: State, event: ev.SeatWentAway) -> None:
    change_seat(state, event.seat, away=True, time_outs=0, away_votes=())


@applies
def _seat_came_back(state: State, event: ev.SeatCameBack) -> None:
    change_seat(state, event.seat, away=False)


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


@applies
def _seat_handed_over(state: State, event: ev.SeatHandedOver) -> None:
    change_seat(state, event.seat, player_id=event.player_id, program=event.program)


@applies
def _seat_timed_out(state: State, event: ev.SeatTimedOut) -> None:
    change_seat(state, event.seat, time_outs=state.seats[event.seat - 1].time_outs + 1)


@applies
def _defense_timed_out(state: State, event: ev.DefenseTimedOut) -> None:
    state.not_asked += (event.seat,)


@applies
def _game_paused(state: State, event: ev.GamePaused) -> None:
    state.paused = True


@applies
def _game_resumed(state: State, event: ev.GameResumed) -> None:
    state.paused = False


@applies
def _clock_extended(state: State, event: ev.ClockExtended) -> None:
    """Only the timer changes."""


@applies
def _last_round_announced(state: State, event: ev.LastRoundAnnounced) -> None:
    state.last_round = event.round
    state.ending = event.ending


@applies
def _rematch_created(state: State, event: ev.RematchCreated) -> None:
    state.rematch_id = event.game_id
