"""All that the log says about a game, secrets included."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kamchatka.rules.board import Board
from kamchatka.rules.edition import LATEST, Edition
from kamchatka.rules.events import Battle, GuestRemoved
from kamchatka.rules.missions import Mission
from kamchatka.rules.options import Rules
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import SeatKind, SeatState, side_of
from kamchatka.rules.table_commands import Position


class SideMoves(NamedTuple):
    """Counts the moves that did not advance the game. `side_moves.py` says whose each is."""

    total: int = 0
    in_game: Mapping[int | str, int] = {}
    in_turn: Mapping[int | str, int] = {}
    # The seats that were voted away in this turn, as often as they were.
    voted_away: tuple[int, ...] = ()


@dataclass(kw_only=True)
class State:
    """Only `evolve` changes it. Copies share every field that is not a list or a dict."""

    # By territory, in board order.
    owners: list[int] = field(default_factory=list)
    troops: list[int] = field(default_factory=list)
    # By seat number; item 0 is nobody's.
    held: list[int] = field(default_factory=list)
    reserves: list[int] = field(default_factory=list)
    hands: list[tuple[str, ...]] = field(default_factory=list)
    # By purpose: how many results of chance have been used.
    counters: dict[str, int] = field(default_factory=dict)

    version: int = 0
    edition: Edition = LATEST
    board: Board = field(default_factory=Board)
    board_changes: int = 0
    rules: Rules = field(default_factory=Rules)
    seats: tuple[SeatState, ...] = ()
    host_player_id: str = ""
    # The host has left a lobby that had no other player.
    host_left: bool = False
    removed: tuple[GuestRemoved, ...] = ()
    # In the lobby: all who have been invited by name, whatever they have answered.
    invited_player_ids: tuple[str, ...] = ()
    # Either makes it a table among strangers: see `table/strangers.py`.
    listed: bool = False
    rated: bool = False
    origin_game_id: str = ""
    rematch_id: str = ""
    position: Position | None = None
    seed: str = ""
    seed_commitment: str = ""
    entropy: tuple[str, ...] = ()

    phase: Phase = Phase.UNSPECIFIED
    paused: bool = False
    # The last rounds in which a pause was overruled, and in which a vote to end was put to all.
    overruled_round: int | None = None
    end_vote_round: int | None = None
    first_seat: int = 0
    turn_seat: int = 0
    round: int = 0
    # The clock of this turn or step; a change to the rules' clock waits for the next.
    turn_seconds: int = 0
    # The clock that the players sat down to.
    agreed_seconds: int = 0
    last_round: int = 0
    # How the game ended, or will when the last round is over.
    ending: Ending = Ending.UNSPECIFIED
    winners: tuple[int, ...] = ()

    # In the setup: whose troops this step places, and how many are left of it.
    step_army: int = 0
    step_troops: int = 0
    missions_drawn: tuple[Mission, ...] = ()
    capitals: tuple[str, ...] = ()

    battle: Battle | None = None
    # The defenders whose time has run out in this turn.
    not_asked: tuple[int, ...] = ()
    card_earned: bool = False
    sets_traded: int = 0
    discards: tuple[str, ...] = ()

    # The last move that moved play on, and the (seat, version) of seats' other moves since.
    played_version: int = 0
    out_of_turn_moves: tuple[tuple[int, int], ...] = ()
    side_moves: SideMoves = field(default_factory=SideMoves)

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.__dict__ = fields = self.__dict__.copy()
        for name in _CONTAINERS:
            fields[name] = fields[name].copy()
        return twin

    def seat(self, number: int, field: str = "seat") -> SeatState:
        if 0 < number <= len(self.seats):
            return self.seats[number - 1]
        detail = f"{field} is {number}, but the seats are 1 to {len(self.seats)}."
        raise Refusal("UNKNOWN_SEAT", detail, field=field, seat=number)

    def seats_of(self, player_id: str) -> tuple[int, ...]:
        return tuple([s.number for s in self.seats if player_id and s.player_id == player_id])

    def held_by_side(self, seat: int) -> int:
        """The mask of what a seat and its allies hold."""
        if seat and not (own := self.seats[seat - 1]).team and not own.resigned:
            return self.held[seat]
        mask = 0
        for number in side_of(self.seats, seat):
            mask |= self.held[number]
        return mask

    @property
    def among_strangers(self) -> bool:
        return self.listed or self.rated

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The teams, or the single seats, that can still win."""
        return list(dict.fromkeys([side_of(self.seats, s.number) for s in self.contenders]))

    @property
    def contenders(self) -> list[SeatState]:
        """The seats that can still win."""
        return [seat for seat in self.seats if seat.can_win]

    @property
    def players(self) -> list[SeatState]:
        """The contenders that are not built-in bots."""
        return [s for s in self.seats if s.kind is SeatKind.PLAYER and s.can_win]

    @property
    def present_ids(self) -> set[str]:
        """The players who are in the game and not away. One may hold several seats."""
        return {seat.player_id for seat in self.players if not seat.away}

    @property
    def counted_moves(self) -> int:
        """Towards the limit of moves."""
        return self.version - self.side_moves.total

    def waits_for_stand_in(self, seat: int) -> bool:
        """Else a seat could come back from every vote, and still never move."""
        awaited = seat == self.turn_seat or seat in self.waiting_for
        return awaited and self.side_moves.voted_away.count(seat) > 1 and not self.deserted

    @property
    def deserted(self) -> bool:
        """Every player still in the game is away, so it waits."""
        for seat in self.seats:
            if seat.away and seat.can_win:
                return all(player.away for player in self.players)
        return False

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.battle and self.phase is Phase.DEFEND:
            return (self.battle.defender_seat,)
        if self.turn_seat:
            return (self.turn_seat,)
        choosing = self.phase is Phase.CHOOSE_CAPITAL
        return tuple([seat.number for seat in self.seats if choosing and not seat.capital])

    def defender_of(self, army: SeatState) -> SeatState:
        """Who answers for an army's territories: the neutral one's is the seat not in turn.

        Under fog the neutral army answers for itself, since being asked would show the board.
        """
        if army.kind is not SeatKind.NEUTRAL or self.rules.fog:
            return army
        return next((seat for seat in self.contenders if seat.number != self.turn_seat), army)

    def in_turn_order(self, start: int) -> tuple[SeatState, ...]:
        """All the seats, from that one round the table."""
        start = (start - 1) % len(self.seats)
        return self.seats[start:] + self.seats[:start]


_CONTAINERS = [name for name, value in vars(State()).items() if isinstance(value, list | dict)]
