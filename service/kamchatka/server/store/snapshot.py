"""A game as it was after one move, and who may look at it or act in it as which seat."""

from dataclasses import dataclass, field

from kamchatka import wire
from kamchatka.referee import Game
from kamchatka.rules import (
    Move,
    Refusal,
    State,
    Timer,
    View,
)
from kamchatka.rules.reused import Reused
from kamchatka.rules.table.offers import Offer
from kamchatka.server.store.entry import Entry, corrupt
from kamchatka.v1 import event_pb2, game_pb2
from kamchatka.v1.game_service_pb2 import PlayResponse


@dataclass(slots=True, eq=False)
class Snapshot:
    """Version 0 is a game that does not exist. Once it is shared, a snapshot never changes."""

    game_id: str
    game: Game = field(default_factory=Game)
    entry_id: bytes = b""
    time_ms: int = 0
    # When the timer's due time was last set or extended. Outages since then are still owed to it.
    due_set_ms: int = 0
    importer_id: str = ""
    # How often an erasure has rewritten the log.
    revision: int = 0
    _views: dict[tuple[int, bool], View] = field(default_factory=dict)
    _offers: tuple[Offer, ...] | None = None
    _holders: tuple[str, ...] | None = None

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def timer(self) -> Timer:
        return self.game.timer

    @property
    def version(self) -> int:
        return self.game.state.version

    @property
    def imported(self) -> bool:
        return bool(self.importer_id)

    @property
    def finished(self) -> bool:
        return self.game.finished

    @property
    def player_ids(self) -> set[str]:
        """Its host and its players, or whoever imported it."""
        if self.importer_id:
            return {self.importer_id} if self.finished else set()
        return {self.state.host_player_id, *[seat.player_id for seat in self.state.seats]} - {""}

    @property
    def listed_for(self) -> set[str]:
        """Those in whose lists the game belongs: also whoever could still take a seat back."""
        if self.importer_id or self.finished:
            return self.player_ids
        return self.player_ids.union(*[seat.former_player_ids for seat in self.state.seats])

    def copy(self) -> "Snapshot":
        return Snapshot(
            self.game_id,
            self.game.copy(),
            self.entry_id,
            self.time_ms,
            self.due_set_ms,
            self.importer_id,
            self.revision,
        )

    def fold(self, entry: Entry) -> None:
        """Moves a copy on by one entry."""
        move, game = entry.move, self.game
        due_time = game.timer.due_time
        try:
            game.apply(move)
        except Exception as error:
            raise corrupt(self.game_id, move.version, "does not fit the moves before it") from error
        self.entry_id, self.time_ms = entry.id, move.time
        if game.timer.due_time != due_time:
            self.due_set_ms = move.time
        if entry.importer_id:
            self.importer_id = entry.importer_id
        if entry.revision:
            self.revision = entry.revision

    def transition(self, entry: Entry) -> "Transition":
        after = self.copy()
        after.fold(entry)
        return Transition(self, entry, after)

    @property
    def holders(self) -> tuple[str, ...]:
        """The player of each seat, if it has one."""
        if self._holders is None:
            seats = () if self.importer_id else self.state.seats
            self._holders = tuple(seat.player_id for seat in seats)
        return self._holders

    def seats_of(self, player_id: str) -> tuple[int, ...]:
        return self.state.seats_of(player_id) if player_id in self.holders else ()

    def refuse_if_imported(self) -> None:
        if self.importer_id:
            raise Refusal("GAME_IMPORTED", "This game came from a file; it can only be replayed.")

    def refuse_unless_finished(self, done: str) -> None:
        if not self.finished:
            raise Refusal("GAME_NOT_FINISHED", f"A game can be {done} only once it has ended.")

    def viewer_seat(self, player_id: str, seat: int = 0) -> int:
        """The seat that was asked for, or else the player's only one, or else 0."""
        held = self.seats_of(player_id)
        if not seat:
            return held[0] if len(held) == 1 else 0
        if seat not in held:
            self.state.seat(seat)
            raise Refusal("NOT_YOUR_SEAT", f"Seat {seat} is not yours.", seat=seat)
        return seat

    def check_sight_seat(self, seat: int) -> None:
        self.refuse_unless_finished("seen through another seat's eyes")
        self.state.seat(seat, "sight_seat")

    def seat_followed(self, player_id: str, seat: int) -> int:
        """As `viewer_seat`, for a seat that may have moved in the lobby or changed hands."""
        return seat if seat in self.seats_of(player_id) else self.viewer_seat(player_id)

    def acting_seat(self, player_id: str, seat: int) -> int:
        self.refuse_if_imported()
        if acting := self.viewer_seat(player_id, seat):
            return acting
        if held := self.seats_of(player_id):
            detail = f"You hold seats {', '.join(map(str, held))}; say which one acts."
            raise Refusal("SEAT_REQUIRED", detail)
        raise Refusal("NOT_IN_GAME", "You have no seat in this game.")

    def view(self, seat: int, reveal: bool) -> View:
        seen = self._views.get((seat, reveal))
        if seen is None:
            seen = self._views[seat, reveal] = self.game.view(seat, reveal=reveal)
        return seen

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self._offers is None:
            self._offers = Reused(() if self.imported else self.game.offers())
        return self._offers

    def served(
        self, seat: int, reveal: bool = False, into: game_pb2.Game | None = None
    ) -> game_pb2.Game:
        status = self.game.status(seat, self.offers, reveal=reveal)
        return wire.encode_game(self.view(seat, reveal), status, self.game_id, self.imported, into)

    def served_to(self, player_id: str) -> game_pb2.Game:
        return self.served(self.viewer_seat(player_id))

    def summary(self) -> game_pb2.GameSummary:
        summary = wire.encode_summary(
            self.game.listed_view() if self.finished else self.view(0, False),
            self.game_id,
            update_ms=self.time_ms,
            deadline_ms=self.timer.deadline,
            imported=self.imported,
            offers=self.offers,
        )
        if not self.imported:
            summary.listed, summary.rated = self.state.listed, self.state.rated
            summary.invited_player_ids.extend(self.state.invited_player_ids)
        return summary


@dataclass(slots=True)
class Transition:
    before: Snapshot
    entry: Entry
    after: Snapshot
    _played: dict[int, bytes] = field(default_factory=dict)

    @property
    def move(self) -> Move:
        return self.entry.move

    def served(
        self,
        seat: int,
        reveal: bool = False,
        *,
        whole: bool = False,
        into: event_pb2.Move | None = None,
    ) -> event_pb2.Move:
        """`whole` gives every territory and seat, and not only those that changed."""
        reveal = reveal or self.after.finished
        before = self.before.view(seat, reveal) if self.before.version and not whole else None
        move = self.after.game.view_move(self.move, self.before.game, seat, reveal=reveal)
        return wire.encode_move(move, before, self.after.view(seat, reveal), into)

    def played(self, seat: int) -> bytes:
        """A serialised `PlayResponse`, made once for the mover and all who watch as that seat."""
        if seat not in self._played:
            response = PlayResponse()
            self.served(seat, into=response.move)
            self.after.served(seat, into=response.game)
            self._played[seat] = response.SerializeToString()
        return self._played[seat]
