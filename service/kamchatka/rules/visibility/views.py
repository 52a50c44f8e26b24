"""A game and its moves as one viewer may see them. Nothing else removes secrets."""

from dataclasses import dataclass, replace
from functools import lru_cache

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board
from kamchatka.rules.cards import rising_value
from kamchatka.rules.legal import Legal, legal
from kamchatka.rules.modes.victory import capitals_to_win
from kamchatka.rules.move import Move
from kamchatka.rules.options import CardValues, Rules
from kamchatka.rules.phase import Phase
from kamchatka.rules.seats import Seat, SeatState
from kamchatka.rules.state import State


@dataclass(slots=True)
class View:
    """`Game` in game.proto explains each field. `seats[0]` is seat 1."""

    board: Board
    version: int
    rules: Rules
    seats: tuple[Seat, ...]
    phase: Phase
    turn_seat: int
    waiting_for: tuple[int, ...]
    round: int
    owners: tuple[int, ...]
    troops: tuple[int, ...]
    sets_traded: int
    battle: ev.Battle | None
    winners: tuple[int, ...]
    legal: Legal | None
    viewer_seat: int
    seed_commitment: str
    seed: str
    host_player_id: str
    entropy: tuple[str, ...]
    next_set_troops: int
    card_earned: bool
    discards: tuple[str, ...]
    from_position: bool
    paused: bool
    last_round: int
    first_seat: int
    rematch_id: str
    origin_game_id: str
    capitals_to_win: int

    @property
    def me(self) -> Seat:
        if not self.viewer_seat:
            raise LookupError("A spectator has no seat.")
        return self.seats[self.viewer_seat - 1]

    def owner_of(self, territory: str) -> int:
        return self.owners[self.board.find(territory)]

    def troops_on(self, territory: str) -> int:
        return self.troops[self.board.find(territory)]

    def territories_of(self, seat: int | Seat) -> list[str]:
        number = seat.number if isinstance(seat, Seat) else seat
        return [t for t, owner in zip(self.board.ids, self.owners, strict=True) if owner == number]

    def territories_in(self, continent: str) -> list[str]:
        return list(self.board.ids_of(self.board.continent_masks[continent]))

    def continent_of(self, territory: str) -> str:
        return self.board.territories[self.board.find(territory)].continent

    def neighbors_of(self, territory: str) -> list[str]:
        return list(self.board.territories[self.board.find(territory)].neighbors)

    def enemies_of(self, territory: str) -> list[str]:
        """The neighbours that have another owner."""
        owner = self.owner_of(territory)
        return [n for n in self.neighbors_of(territory) if self.owner_of(n) != owner]


def _view_seats(state: State, viewer: int, reveal: bool) -> tuple[Seat, ...]:
    income, shown = state.board.income, bool(state.capitals)
    return tuple(
        [
            _view_seat(s, reserve, held and income(held), hand, reveal or s.number == viewer, shown)
            for s, reserve, held, hand in zip(
                state.seats, state.reserves[1:], state.held[1:], state.hands[1:], strict=True
            )
        ]
    )


# Few moves change a seat, so most views share theirs with the view before.
@lru_cache(maxsize=16_384)
def _view_seat(
    s: SeatState, reserve: int, income: int, hand: tuple[str, ...], knows: bool, shown: bool
) -> Seat:
    return Seat(
        s.number,
        s.kind,
        s.color,
        s.name,
        s.player_id,
        s.bot,
        s.eliminated,
        reserve,
        income if s.can_win else 0,
        len(hand),
        hand if knows else (),
        s.mission if knows else None,
        s.capital if knows or shown else "",
        s.defense,
        s.away,
        s.resigned,
        s.program,
        s.wants_end,
        s.away_votes,
        s.auto_setup,
    )


def view(state: State, seat: int, *, stand_in: bool = False, reveal: bool = False) -> View:
    """Seat 0 is a spectator. `reveal` is for a past version of a game that has since ended."""
    reveal = reveal or state.phase is Phase.FINISHED
    rising = state.rules.card_values is CardValues.RISING
    return View(
        state.board,
        state.version,
        state.rules,
        _view_seats(state, seat, reveal),
        state.phase,
        state.turn_seat,
        state.waiting_for,
        state.round,
        tuple(state.owners),
        tuple(state.troops),
        state.sets_traded,
        state.battle,
        state.winners,
        legal(state, seat, stand_in=stand_in),
        seat,
        state.seed_commitment,
        state.seed if reveal else "",
        state.host_player_id,
        state.entropy,
        rising_value(state.sets_traded) if rising else 0,
        state.card_earned,
        state.discards,
        state.position is not None,
        state.paused,
        state.last_round,
        state.first_seat,
        state.rematch_id,
        state.origin_game_id,
        capitals_to_win(state),
    )


def view_move(move: Move, seat: int, *, reveal: bool = False) -> Move:
    """The move without others' secrets. `reveal` is for any move of a game that has ended."""
    if reveal:
        return move
    events = move.events
    if not _SECRET_EVENTS.isdisjoint(map(type, events)):
        events = tuple([seen for event in events if (seen := _view_event(event, seat))])
    command = move.command if move.seat == seat else None
    return Move(
        move.version,
        move.seat,
        move.time,
        events,
        move.actor,
        command,
        move.table_command,
        None,
        move.player_id,
    )


_SECRET_EVENTS = {
    ev.CardDrawn,
    ev.SeatEliminated,
    ev.MissionDealt,
    ev.CapitalChosen,
    ev.HoldingsGiven,
    ev.GameCreated,
}


def _view_event(event: ev.Event, seat: int) -> ev.Event | None:
    match event:
        case ev.CardDrawn() if event.seat != seat:
            return ev.CardDrawn(event.seat, "")
        case ev.SeatEliminated() if not seat or seat not in (event.seat, event.by_seat):
            return replace(event, cards=())
        case ev.MissionDealt() if event.seat != seat:
            return None
        case ev.CapitalChosen() if event.seat != seat:
            return replace(event, territory="")
        case ev.HoldingsGiven() if event.seat != seat:
            return replace(event, cards=(), mission=None)
        case ev.GameCreated():
            position = event.position and replace(event.position, holdings=())
            return replace(event, seed="", position=position)
    return event
