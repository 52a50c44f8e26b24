"""Creating a game, and all that can change before it starts."""

from dataclasses import replace

from kamchatka.rules import events as ev
from kamchatka.rules import table_commands as cmd
from kamchatka.rules.board import WORLD_ID, Board
from kamchatka.rules.chance import commitment
from kamchatka.rules.decision import Decision
from kamchatka.rules.edition import LATEST, Edition
from kamchatka.rules.modes.catalog import check_teams_fit, in_force, resized
from kamchatka.rules.opening.position import check_unwon, cleaned, lay_out
from kamchatka.rules.opening.setup import begin
from kamchatka.rules.options import Rules
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal, counted
from kamchatka.rules.seats import Occupant, SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.table.invitations import first_invitations, must_answer
from kamchatka.rules.table.names import clean_name
from kamchatka.rules.table.seating import (
    check_edition,
    level,
    occupants,
    open_place,
    recolor,
    requested,
    seated,
)
from kamchatka.rules.table.strangers import check_new_table
from kamchatka.rules.table.teams import change_team, check_even, without_teams
from kamchatka.rules.turn.order import end_game

MOST_ENTROPY_LENGTH = 64
MOST_LOBBY_MOVES = 1000
# Each puts a whole board into the log.
MOST_BOARD_CHANGES = 20


def create(
    player_id: str, command: cmd.Create, board: Board, seed: bytes, edition: Edition = LATEST
) -> tuple[ev.Event, ...]:
    """The events of a game's first move."""
    _check_board_allowed(board, edition)
    rules = in_force(command.rules or Rules(), len(command.seats), board)
    rematch = command.origin_game_id and not command.position
    # The rematch of a lobby that was called off is as uneven as that lobby was.
    if not rematch:
        check_teams_fit(rules, len(command.seats))
    seats = seated(requested(command.seats), rules, edition)
    position = command.position and cleaned(command.position, board, rules, len(seats.seats))
    created = ev.GameCreated(
        rules=rules,
        board=board,
        rules_version=edition.number,
        seed_commitment=commitment(seed),
        seed=seed.hex(),
        host_player_id=player_id,
        position=position,
        origin_game_id=command.origin_game_id,
        listed=command.listed,
        rated=command.rated,
    )
    decision = Decision(State(), None)
    decision.emit(created, seats, ev.PhaseChanged(Phase.LOBBY))
    if edition.open_tables and not rematch:
        decision.emit(*first_invitations(seats.seats))
    if command.listed or command.rated:
        check_new_table(decision.now())
    if position:
        check_unwon(decision.now(), position)
    return tuple(decision.events)


def join(decision: Decision, state: State, player_id: str, command: cmd.Join) -> None:
    if any(guest.player_id == player_id for guest in state.removed):
        detail = "The host has removed you from this game; ask to be let back. You can still watch."
        raise Refusal("REMOVED_BY_HOST", detail)
    if any(seat.player_id == player_id and must_answer(state, seat) for seat in state.seats):
        accept(decision, state, player_id, cmd.Accept(command.entropy))
        return
    name = clean_name(command.name)
    table, i = occupants(state), open_place(state, command.seat)
    table[i] = replace(
        table[i], kind=SeatKind.PLAYER, name=name, player_id=player_id, program=command.program
    )
    recolor(table, i, command.color)
    decision.emit(seated(table, state.rules, state.edition))
    if state.host_left:
        decision.emit(ev.HostChanged(player_id))
    _add_entropy(decision, command.entropy)


def leave(decision: Decision, state: State, player_id: str, command: cmd.Leave) -> None:
    own = state.seats_of(player_id)
    if command.seat and state.seat(command.seat).number not in own:
        raise _not_yours(command.seat)
    if not own:
        raise Refusal("NOT_IN_GAME", "You have no seat in this game.")
    table = occupants(state)
    for seat in (command.seat,) if command.seat else own:
        table[seat - 1] = _vacated(table[seat - 1])
    decision.emit(seated(table, state.rules, state.edition))
    # One who has said yes makes a better host than one who is only invited.
    players = [seat.player_id for seat in sorted(table, key=lambda o: o.invited) if seat.player_id]
    if player_id == state.host_player_id and player_id not in players:
        if players:
            decision.emit(ev.HostChanged(players[0]))
        elif state.edition.guarded_table:
            decision.emit(ev.HostLeft())


def accept(decision: Decision, state: State, player_id: str, command: cmd.Accept) -> None:
    if not state.seats_of(player_id):
        raise Refusal("NOT_IN_GAME", "You have no seat in this game.")
    table = [replace(o, invited=False) if o.player_id == player_id else o for o in occupants(state)]
    _reseat(decision, state, table)
    _add_entropy(decision, command.entropy)


def let_back(decision: Decision, state: State, player_id: str, command: cmd.LetBack) -> None:
    if all(guest.player_id != command.player_id for guest in state.removed):
        raise Refusal("NO_CHANGE", "That player has not been removed, and can join as it is.")
    decision.emit(ev.GuestLetBack(command.player_id))


def edit_seat(decision: Decision, state: State, player_id: str, command: cmd.EditSeat) -> None:
    """The host may also edit its bots and the open seats."""
    table, i = _table_and_place(state, command.seat)
    if player_id != (table[i].player_id or state.host_player_id):
        raise _not_yours(command.seat)
    if command.name and table[i].kind is not SeatKind.OPEN:
        table[i] = replace(table[i], name=clean_name(command.name))
    recolor(table, i, command.color)
    _reseat(decision, state, table)


def change_rules(
    decision: Decision,
    state: State,
    player_id: str,
    command: cmd.ChangeRules,
    board: Board | None = None,
) -> None:
    """`board` is the one that the command names, if the caller has found it."""
    asked, board = command.rules or Rules(), board or state.board
    if is_new := board.id != state.board.id:
        _check_board_change(state, board)
    if asked.board_id.strip().lower() not in ("", board.id, board.id.partition("-")[0]):
        detail = "There is no such board here."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="rules.board_id")
    table = occupants(state)
    rules = in_force(asked, len(table), board)
    check_edition(table, rules, state.edition)
    decision.emit(ev.RulesChanged(rules, board if is_new else None))
    if rules.team_size != state.rules.team_size:
        decision.emit(seated(without_teams(table), rules, state.edition))
    if state.position:
        _check_position(state, state.position, rules)


def _check_position(state: State, position: cmd.Position, rules: Rules) -> None:
    if rules.fog and not state.rules.fog:
        detail = "Everyone has seen this position, so fog cannot hide it; open a new game with fog."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="rules.fog")
    table = occupants(state)
    check_teams_fit(rules, len(table))
    cleaned(position, state.board, rules, len(state.seats))
    # The teams may be uneven now, but they will alternate at the start.
    trial = Decision(state, None)
    trial.emit(ev.RulesChanged(rules), seated(without_teams(table), rules, state.edition))
    check_unwon(trial.now(), position)


def choose_team(decision: Decision, state: State, player_id: str, command: cmd.ChooseTeam) -> None:
    table, i = _table_and_place(state, command.seat)
    if player_id not in (table[i].player_id, state.host_player_id):
        raise _not_yours(command.seat)
    change_team(table, i, command.team, state.rules.team_size)
    _reseat(decision, state, table)


def shuffle_seats(
    decision: Decision, state: State, player_id: str, command: cmd.ShuffleSeats
) -> None:
    table = decision.shuffle("seats", occupants(state))
    decision.emit(seated(table, state.rules, state.edition, shuffled=True))


def add_seat(decision: Decision, state: State, player_id: str, command: cmd.AddSeat) -> None:
    bot = command.bot and level(command.bot, "bot")
    added = Occupant(SeatKind.BOT if bot else SeatKind.OPEN, bot=bot)
    added = _named(added, command.name) if bot else added
    _resize(decision, state, [*occupants(state), added])


def remove_seat(decision: Decision, state: State, player_id: str, command: cmd.RemoveSeat) -> None:
    table, i = _table_and_place(state, command.seat)
    removed = table.pop(i)
    _resize(decision, state, table)
    _keep_out(decision, state, removed)


def open_seat(decision: Decision, state: State, player_id: str, command: cmd.OpenSeat) -> None:
    table, i = _table_and_place(state, command.seat)
    removed, table[i] = table[i], _vacated(table[i])
    _reseat(decision, state, table)
    _keep_out(decision, state, removed)


def seat_bot(decision: Decision, state: State, player_id: str, command: cmd.SeatBot) -> None:
    table, i = _table_and_place(state, command.seat)
    if table[i].invited:
        table[i] = _vacated(table[i])
    if table[i].kind is SeatKind.PLAYER:
        detail = f"A player has seat {command.seat}; open it first."
        raise Refusal("SEAT_TAKEN", detail, seat=command.seat)
    bot = replace(table[i], kind=SeatKind.BOT, bot=level(command.bot, "bot"))
    table[i] = _named(bot, command.name)
    _reseat(decision, state, table)


def call_off(decision: Decision, state: State, player_id: str, command: cmd.CallOff) -> None:
    end_game(decision, ev.GameEnded((), Ending.CALLED_OFF))


def may_start(state: State) -> set[str]:
    """Beside the host, after a wait."""
    if not state.edition.guarded_table or state.among_strangers:
        return set()
    return {seat.player_id for seat in state.seats if seat.player_id}


def open_when_crowded(state: State) -> tuple[type, ...]:
    """The commands that a lobby takes past MOST_LOBBY_MOVES."""
    ways_out = (cmd.Start, cmd.CallOff)
    return (*ways_out, cmd.Leave, cmd.Accept, cmd.Stop) if state.edition.guarded_table else ways_out


def start(decision: Decision, state: State, player_id: str, command: cmd.Start) -> None:
    if count := sum(seat.kind is SeatKind.OPEN for seat in state.seats):
        detail = f"{counted(count, 'seat')} still open: wait, add a bot, or remove the seat."
        raise Refusal("SEATS_OPEN", detail, count=count)
    if count := sum(must_answer(state, seat) for seat in state.seats):
        detail = f"{counted(count, 'invited player')} yet to say yes: wait, or open the seat."
        raise Refusal("SEATS_OPEN", detail, count=count)
    check_even(occupants(state), state.rules.team_size)
    _add_entropy(decision, command.entropy)
    if state.position:
        lay_out(decision, state.position)
    else:
        begin(decision)


def _check_board_allowed(board: Board, edition: Edition) -> None:
    if board.id != WORLD_ID and not edition.any_board:
        detail = "This game's edition of the rules is for the world alone."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="rules.board_id")


def _check_board_change(state: State, board: Board) -> None:
    _check_board_allowed(board, state.edition)
    if state.position:
        detail = "A game from a position keeps its board."
        raise Refusal("IMPOSSIBLE_RULES", detail, field="rules.board_id")
    if state.board_changes >= MOST_BOARD_CHANGES:
        detail = f"The board has been changed {MOST_BOARD_CHANGES} times; open a new game."
        raise Refusal("LIMIT_REACHED", detail, name="board_changes", limit=MOST_BOARD_CHANGES)


def _keep_out(decision: Decision, state: State, removed: Occupant) -> None:
    known = ("", state.host_player_id, *[guest.player_id for guest in state.removed])
    if state.edition.guarded_table and not removed.invited and removed.player_id not in known:
        decision.emit(ev.GuestRemoved(removed.player_id, removed.name))


def _vacated(seat: Occupant) -> Occupant:
    return Occupant(SeatKind.OPEN, seat.color, team=seat.team)


def _named(bot: Occupant, name: str) -> Occupant:
    return replace(bot, name=clean_name(name)) if name.strip() else bot


def _add_entropy(decision: Decision, entropy: str) -> None:
    if len(entropy) > MOST_ENTROPY_LENGTH:
        detail = f"entropy has {len(entropy)} characters; the most is {MOST_ENTROPY_LENGTH}."
        raise Refusal("TOO_LARGE", detail, field="entropy", limit=MOST_ENTROPY_LENGTH)
    if entropy:
        decision.emit(ev.EntropyAdded(entropy))


def _table_and_place(state: State, seat: int) -> tuple[list[Occupant], int]:
    if state.seat(seat).kind is SeatKind.NEUTRAL:
        detail = f"seat is {seat}, the neutral army, which cannot be changed."
        raise Refusal("INVALID_FIELD", detail, field="seat")
    return occupants(state), seat - 1


def _reseat(decision: Decision, state: State, table: list[Occupant]) -> None:
    if table == occupants(state):
        raise Refusal("NO_CHANGE", "The seat is like that already.")
    decision.emit(seated(table, state.rules, state.edition))


def _resize(decision: Decision, state: State, table: list[Occupant]) -> None:
    if state.position:
        raise Refusal("SEATS_FIXED", "A game from a position keeps its number of seats.")
    rules = resized(state.rules, len(occupants(state)), len(table), state.board)
    if rules != state.rules:
        decision.emit(ev.RulesChanged(rules))
    decision.emit(seated(table, rules, state.edition))


def _not_yours(seat: int) -> Refusal:
    return Refusal("NOT_YOUR_SEAT", f"Seat {seat} is not yours.", seat=seat)
