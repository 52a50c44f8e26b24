"""Moves that do not advance the game. Each seat may make only so many, and none ends the game."""

from collections.abc import Sequence

from kamchatka.rules import commands as cmd
from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as table
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.state import SideMoves, State

# For each seat. The lobby counts as one turn, and so does the time after the end.
MOST_IN_TURN = 100
MOST_IN_GAME = 5_000

_SIDE_EVENTS = {
    ev.DefenseSet,
    ev.SeatWentAway,
    ev.SeatCameBack,
    ev.SeatHandedOver,
    ev.SeatHelped,
    ev.AwayVoted,
    ev.EndVoted,
    ev.LastRoundAnnounced,
    ev.GamePaused,
    ev.GameResumed,
    ev.ClockExtended,
    ev.RulesChanged,
    ev.SeatsChanged,
    ev.HostChanged,
    ev.HostLeft,
    ev.GuestRemoved,
    ev.GuestLetBack,
    ev.GuestInvited,
    ev.EntropyAdded,
    ev.RematchCreated,
}
# A table could stand still without these, so they are never refused. Each can be given only
# after one of the second kind, which keeps a move in hand for it, or after a long wait.
_ALWAYS_OPEN = (cmd.ComeBack, cmd.VoteAway, table.Resume, table.Leave, table.Accept)
_TO_BE_UNDONE = (cmd.StepAway, cmd.VoteEnd, table.Pause, table.Join)


def is_side_move(state: State, events: Sequence[ev.Event]) -> bool:
    if events and type(events[0]) not in _SIDE_EVENTS:
        return False
    return state.edition.guarded_table and _SIDE_EVENTS.issuperset(map(type, events))


def count_side_move(state: State, seat: int, player_id: str, events: Sequence[ev.Event]) -> None:
    before = state.side_moves
    in_game, in_turn = dict(before.in_game), dict(before.in_turn)
    if giver := _giver(state, seat, player_id, events[0]):
        in_game[giver] = in_game.get(giver, 0) + 1
        in_turn[giver] = in_turn.get(giver, 0) + 1
    voted = [e.seat for e in events if type(e) is ev.SeatWentAway and e.absence is ev.Absence.VOTED]
    state.side_moves = SideMoves(before.total + 1, in_game, in_turn, (*before.voted_away, *voted))


def count_advance(state: State, events: Sequence[ev.Event]) -> None:
    counts = state.side_moves
    if (counts.in_turn or counts.voted_away) and any(map(_begins_turn, events)):
        state.side_moves = SideMoves(counts.total, counts.in_game)


def check_allowance(
    state: State, seat: int, player_id: str, command: object, first: ev.Event
) -> None:
    """Refuses a side move that is one too many. `first` is its first event."""
    if isinstance(command, _ALWAYS_OPEN) or command == cmd.VoteEnd(withdraw=False):
        return
    taking_back = (
        type(first) is ev.SeatHandedOver and player_id in state.seat(first.seat).former_player_ids
    )
    giver = _giver(state, seat, player_id, first)
    if giver and not taking_back and (refusal := _over_limit(state, giver, type(command))):
        raise refusal


def has_allowance(state: State, player_id: str, kind: type) -> bool:
    """For one more table command of that kind."""
    if not state.side_moves.total or issubclass(kind, _ALWAYS_OPEN):
        return True
    return not _over_limit(state, _giver(state, 0, player_id, None), kind)


def _over_limit(state: State, giver: int | str, kind: type) -> Refusal | None:
    needed = 2 if issubclass(kind, _TO_BE_UNDONE) else 1
    for name, limit, counts, until in (
        ("side_moves_per_game", MOST_IN_GAME, state.side_moves.in_game, "this game"),
        ("side_moves_per_turn", MOST_IN_TURN, state.side_moves.in_turn, "this turn or lobby"),
    ):
        if counts.get(giver, 0) + needed > limit:
            detail = f"You have made too many changes in {until} that do not advance the game."
            return Refusal("LIMIT_REACHED", f"{detail} You can still play.", name=name, limit=limit)
    return None


def _giver(state: State, seat: int, player_id: str, first: ev.Event | None) -> int | str:
    """A seat, or a player where it has none or seats can still move. Empty for the clock."""
    if type(first) is ev.SeatHandedOver:
        # Anyone can be a new player at will, but only the host makes the codes.
        player_id = state.host_player_id
    if seat or state.phase is Phase.LOBBY:
        return seat or player_id
    return min(state.seats_of(player_id), default=0) or player_id


def _begins_turn(event: ev.Event) -> bool:
    return type(event) in (ev.TurnStarted, ev.StepStarted, ev.GameStarted, ev.GameEnded)
