"""The policy of a listed or rated table, whose players have no reason to trust its host."""

from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as cmd
from kamchatka.rules.decision import Decision
from kamchatka.rules.opening.setup import begin
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table.seating import occupants, seated
from kamchatka.rules.table.teams import check_even, without_teams
from kamchatka.rules.turn.order import end_game

_NEVER: dict[type, str] = {
    cmd.Pause: "nobody can pause the game",
    cmd.SetClock: "nobody can change the clock",
    cmd.HandOverSeat: "no seat changes hands",
}
_NEVER_IF_RATED: dict[type, str] = {
    cmd.SeatBot: "a rated game has no built-in bot",
    cmd.ShuffleSeats: "the seats of a rated game are drawn at the start",
    cmd.ChooseTeam: "the teams of a rated game are drawn at the start",
}
_UNTIL_A_GUEST_COMES = (
    cmd.ChangeRules,
    cmd.ShuffleSeats,
    cmd.AddSeat,
    cmd.RemoveSeat,
    cmd.OpenSeat,
    cmd.SeatBot,
    cmd.EditSeat,
    cmd.ChooseTeam,
)


def objection(state: State, player_id: str, kind: type, seat: int = 0) -> str:
    """Why the policy forbids a command of that kind on that seat. Empty if it does not."""
    if kind in _NEVER:
        return _NEVER[kind]
    if state.phase is not Phase.LOBBY:
        return ""
    if state.rated and kind in _NEVER_IF_RATED:
        return _NEVER_IF_RATED[kind]
    guests = [s for s in state.seats if s.player_id not in ("", state.host_player_id)]
    if kind is cmd.CallOff and state.seats_of(player_id) and not all(s.invited for s in guests):
        return "a host who plays can leave, but cannot send the others away"
    own = kind in (cmd.EditSeat, cmd.ChooseTeam) and seat in state.seats_of(player_id)
    withdrawn = kind is cmd.OpenSeat and any(s.number == seat and s.invited for s in guests)
    if guests and kind in _UNTIL_A_GUEST_COMES and not (own or withdrawn):
        return "the table stays as it is once it has a guest"
    return ""


def check_command(state: State, player_id: str, kind: type, seat: int = 0) -> None:
    if state.among_strangers and (why := objection(state, player_id, kind, seat)):
        raise Refusal("AMONG_STRANGERS", f"This table is among strangers: {why}.")


def check_new_table(state: State) -> None:
    field = "rated" if state.rated else "listed"
    if not state.edition.open_tables:
        raise _impossible(field, f"This edition of the rules has no {field} games.")
    if state.position:
        raise _impossible("position", f"A {field} game cannot begin from a position.")
    _check_table(state)
    if _is_full(state):
        raise _impossible("seats", f"A {field} table needs a seat for somebody else.")


def settle_lobby(decision: Decision) -> None:
    """After any command in the lobby, so that none of them leads round the policy."""
    state = decision.now()
    if state.phase is not Phase.LOBBY:
        return
    _check_table(state)
    if state.host_left or any(
        s.invited for s in state.seats if s.player_id == state.host_player_id
    ):
        # The host has gone, and nobody who has said yes was there to take over.
        end_game(decision, ev.GameEnded((), Ending.CALLED_OFF))
    elif _is_full(state):
        if state.rated:
            drawn = decision.shuffle("seats", without_teams(occupants(state)))
            decision.emit(seated(drawn, state.rules, state.edition, shuffled=True))
        begin(decision)


def _is_full(state: State) -> bool:
    return not any(seat.kind is SeatKind.OPEN or seat.invited for seat in state.seats)


def _check_table(state: State) -> None:
    players = state.players
    if not state.rules.turn_seconds:
        raise _impossible("rules.turn_seconds", "A listed or rated game needs a clock.")
    if len({seat.player_id for seat in players}) < len(players):
        raise Refusal("ONE_SEAT_EACH", "A listed or rated table gives each player one seat.")
    if state.rated and any(seat.kind is SeatKind.BOT for seat in state.seats):
        raise _impossible("seats", "A rated game has no built-in bot.")
    if state.rated and len({seat.program for seat in players}) > 1:
        raise Refusal(
            "PEOPLE_AND_PROGRAMS", "A rated game is for people or for programs, not both."
        )
    # Once a guest has come, nobody could make them even again.
    check_even(occupants(state), state.rules.team_size)


def _impossible(field: str, detail: str) -> Refusal:
    return Refusal("IMPOSSIBLE_RULES", detail, field=field)
