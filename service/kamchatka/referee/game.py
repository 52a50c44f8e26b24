"""One game: its state and its clocks. Times are milliseconds since 1970."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kamchatka.rules import (
    Actor,
    Board,
    Command,
    Move,
    Phase,
    Progress,
    Refusal,
    SeatKind,
    ServerCommand,
    State,
    TableCommand,
    Timer,
    View,
    create,
    decide,
    decide_table,
    evolve_move,
    tick,
    view,
    view_move,
)
from kamchatka.rules.chance import Chance
from kamchatka.rules.edition import LATEST, Edition
from kamchatka.rules.events import GuestRemoved
from kamchatka.rules.table.offers import Offer, offers, yet_to_agree
from kamchatka.rules.table.time_checks import check_table_time, check_time
from kamchatka.rules.table_commands import ClockCommand, Create, TimeOut
from kamchatka.rules.visibility.views import has_secrets, listed_view, progress


@dataclass(slots=True, kw_only=True)
class TableStatus:
    """What a person's screen needs beside the `View`. `Game` in game.proto explains each field."""

    rules_version: int
    deadline: int | None
    stall_time: int | None
    offers: tuple[Offer, ...]
    progress: tuple[Progress, ...]
    deserted: bool
    has_secrets: bool
    removed: tuple[GuestRemoved, ...]
    fair_start_time: int | None
    yet_to_agree: tuple[int, ...]
    vote_time: int | None
    listed: bool
    rated: bool
    invited_player_ids: tuple[str, ...]


def first_move(
    host_id: str,
    command: Create,
    board: Board,
    seed: bytes,
    time: int = 0,
    edition: Edition = LATEST,
) -> Move:
    events = create(host_id, command, board, seed, edition)
    return Move(1, 0, time, events, Actor.PLAYER, server_command=command, player_id=host_id)


@dataclass(slots=True)
class Game:
    """Empty until `first_move` is applied. Deciding changes nothing, and may raise a `Refusal`.

    A command that is given no time is not held against the clocks. Chance comes from the game's
    seed unless it is given.
    """

    state: State = field(default_factory=State)
    timer: Timer = field(default_factory=Timer)

    @property
    def finished(self) -> bool:
        return self.state.phase is Phase.FINISHED

    def decide(
        self,
        seat: int,
        command: Command,
        time: int | None = None,
        *,
        stand_in: bool = False,
        chance: Chance | None = None,
    ) -> Move:
        state = self.state
        events = decide(state, seat, command, chance, stand_in=stand_in)
        holder = state.seats[seat - 1]
        if holder.kind is SeatKind.BOT or stand_in:
            actor, player_id = Actor.STAND_IN if stand_in else Actor.BOT, ""
        else:
            actor, player_id = Actor.PLAYER, holder.player_id
        if time is not None:
            check_time(self.timer, state, command, time)
        return Move(state.version + 1, seat, time or 0, events, actor, command, player_id=player_id)

    def decide_table(
        self,
        player_id: str,
        command: TableCommand | ServerCommand,
        time: int | None = None,
        *,
        chance: Chance | None = None,
        host_seen: int | None = None,
        board: Board | None = None,
    ) -> Move:
        """The clock's own commands have no player.

        `host_seen` is when the host was last connected, if it is not now: 0 for long ago.
        `board` is the one that a `ChangeRules` names.
        """
        state = self.state
        if time is not None:
            check_table_time(self.timer, state, player_id, command, time, host_seen)
        events = decide_table(state, player_id, command, chance, board=board)
        seat = state.waiting_for[0] if isinstance(command, TimeOut) else 0
        actor = Actor.CLOCK if isinstance(command, ClockCommand) else Actor.PLAYER
        move = Move(state.version + 1, seat, time or 0, events, actor, player_id=player_id)
        if isinstance(command, TableCommand):
            move.table_command = command
        else:
            move.server_command = command
        return move

    def apply(self, move: Move) -> None:
        evolve_move(self.state, move.seat, move.events, move.player_id)
        self.timer = tick(self.timer, self.state, move.events, move.time, move.player_id)

    def redo(self, moves: Sequence[Move]) -> list[Move]:
        """A bot's moves, decided again on this game: up to the first that turns out otherwise."""
        game, redone = self.copy(), []
        for move in moves:
            assert move.command
            try:
                again = game.decide(move.seat, move.command, stand_in=move.actor is Actor.STAND_IN)
            except Refusal:
                break
            game.apply(again)
            redone.append(again)
            if again.events != move.events:
                break
        return redone

    def copy(self) -> "Game":
        return Game(self.state.copy(), self.timer)

    def view(self, seat: int, *, stand_in: bool = False, reveal: bool = False) -> View:
        """Seat 0 is a spectator. `reveal` is for a past version of a game that has since ended."""
        return view(self.state, seat, stand_in=stand_in, reveal=reveal)

    def listed_view(self) -> View:
        """Until the end it is a spectator's view."""
        return listed_view(self.state)

    def view_move(self, move: Move, before: "Game", seat: int, *, reveal: bool = False) -> Move:
        """The move that led here from `before`, as that seat may see it."""
        reveal = reveal or self.finished
        return view_move(move, seat, before=before.state, after=self.state, reveal=reveal)

    def offers(self) -> tuple[Offer, ...]:
        return offers(self.state, self.timer)

    def status(
        self, seat: int, known_offers: tuple[Offer, ...] | None = None, *, reveal: bool = False
    ) -> TableStatus:
        """The offers are the same for every seat, so a caller with many viewers passes them in."""
        state, timer = self.state, self.timer
        return TableStatus(
            rules_version=state.edition.number,
            deadline=timer.deadline,
            stall_time=timer.stall_time,
            offers=self.offers() if known_offers is None else known_offers,
            progress=progress(state, seat, reveal=reveal),
            deserted=state.deserted,
            has_secrets=has_secrets(state),
            removed=state.removed,
            fair_start_time=timer.lobby.fair_start_time if timer.lobby else None,
            yet_to_agree=() if self.finished else yet_to_agree(state),
            vote_time=timer.vote_time,
            listed=state.listed,
            rated=state.rated,
            invited_player_ids=state.invited_player_ids,
        )
