"""A game as one viewer may see it. A field of the state is hidden unless it is named here."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board
from kamchatka.rules.cards import rising_value
from kamchatka.rules.legal import Legal, legal
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.modes.places import places
from kamchatka.rules.modes.progress import Progress
from kamchatka.rules.options import HIDDEN, CardValues, Rules, territories_to_win
from kamchatka.rules.phase import Phase
from kamchatka.rules.reused import Reused, later, make_lazy, remember_last
from kamchatka.rules.seats import Seat, SeatKind, SeatState, side_of
from kamchatka.rules.sight import is_foggy
from kamchatka.rules.state import State
from kamchatka.rules.visibility import fog
from kamchatka.rules.visibility.viewer import Viewer

# Reading a member from its enum is slow before Python 3.12.
_FINISHED, _NEUTRAL, _RISING = Phase.FINISHED, SeatKind.NEUTRAL, CardValues.RISING
# All that a viewer may know of a seat but its reserve and income, and whether it can win.
_Outline = tuple[partial[Seat], bool]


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

    @property
    def territories_to_win(self) -> int:
        """How many a side needs for the share that wins. Without one, all of them."""
        return territories_to_win(self.rules, len(self.board.ids))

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
        """The neighbours that have another owner, who is no ally of this one's."""
        owner = self.owner_of(territory)
        friends = (owner, *self.allies_of(owner))
        return [n for n in self.neighbors_of(territory) if self.owner_of(n) not in friends]

    def allies_of(self, seat: int | Seat) -> list[int]:
        """The other seats of its team, unless they or it have resigned."""
        number = seat.number if isinstance(seat, Seat) else seat
        return [ally for ally in side_of(self.seats, max(number, 0)) if ally != number]

    def sees(self, territory: str) -> bool:
        return self.owner_of(territory) != HIDDEN


make_lazy(View, "seats")


def view(state: State, seat: int, *, stand_in: bool = False, reveal: bool = False) -> View:
    """Seat 0 is a spectator. `reveal` is for a past version of a game that has since ended."""
    return _view(state, seat, stand_in, reveal or state.phase is _FINISHED)


def listed_view(state: State) -> View:
    """For lists of games, which hold no secret even after the end."""
    return _view(state, 0, stand_in=False, reveal=False)


def progress(state: State, seat: int, *, reveal: bool = False) -> tuple[Progress, ...]:
    """For that seat's own eyes, since it tells of its mission. `reveal` is as in `view`."""
    if reveal and is_foggy(state):
        state = replace(state, rules=replace(state.rules, fog=False))
    if not (seat and state.round) or (is_foggy(state) and state.seats[seat - 1].resigned):
        return ()
    return tuple(mode_of(state.rules).progress(state, seat))


def has_secrets(state: State) -> bool:
    """Whether seats know, or are about to know, what the others must not."""
    if state.phase is Phase.FINISHED:
        return False
    choosing = state.phase is Phase.CHOOSE_CAPITAL
    return bool(state.round or state.missions_drawn or choosing or is_foggy(state))


def _view(state: State, seat: int, stand_in: bool, reveal: bool) -> View:
    rising = state.rules.card_values is _RISING
    viewer = Viewer.of(seat, state, state)
    if viewer.sight is not None and (reveal or not is_foggy(state)):
        viewer.sight = None
    clear = viewer.sight is None
    knows_turn = clear or state.turn_seat in viewer.friends
    return View(
        board=state.board,
        version=state.version,
        rules=state.rules,
        seats=_view_seats(state, viewer, reveal),
        phase=state.phase,
        turn_seat=state.turn_seat,
        waiting_for=state.waiting_for,
        round=state.round,
        owners=tuple(state.owners) if clear else fog.in_sight(state.owners, viewer.sight),
        troops=tuple(state.troops) if clear else fog.in_sight(state.troops, viewer.sight),
        sets_traded=state.sets_traded,
        battle=state.battle if clear else state.battle and fog.battle(state.battle, viewer),
        winners=state.winners,
        legal=legal(state, seat, stand_in=stand_in),
        viewer_seat=seat,
        seed_commitment=state.seed_commitment,
        seed=state.seed if reveal else "",
        host_player_id=state.host_player_id,
        entropy=state.entropy,
        next_set_troops=rising_value(state.sets_traded) if rising else 0,
        card_earned=state.card_earned and knows_turn,
        discards=state.discards,
        from_position=state.position is not None,
        paused=state.paused,
        last_round=state.last_round,
        first_seat=state.first_seat,
        rematch_id=state.rematch_id,
        origin_game_id=state.origin_game_id,
        capitals_to_win=mode_of(state.rules).capitals_to_win(state),
    )


def _view_seats(state: State, viewer: Viewer, reveal: bool) -> tuple[Seat, ...]:
    seats, reserves, held = state.seats, state.reserves, state.held
    if viewer.sight is not None:
        reserves, held = [HIDDEN] * len(reserves), [HIDDEN] * len(held)
        for friend in viewer.friends:
            reserves[friend], held[friend] = state.reserves[friend], state.held[friend]
    # Only the last seat can be the neutral army, for which another seat defends.
    has_neutral_army = seats and seats[-1].kind is _NEUTRAL
    outlines = _seats_seen(
        seats,
        tuple(state.hands),
        state.defender_of(seats[-1]).defense_dice if has_neutral_army else 0,
        None if reveal else viewer.seat,
        viewer.friends,
        bool(state.capitals),
        places(state) if state.winners else (),
    )
    return later(_filled, outlines, tuple(reserves), tuple(held), state.board)


def _filled(
    outlines: tuple[_Outline, ...], reserves: tuple[int, ...], held: tuple[int, ...], board: Board
) -> tuple[Seat, ...]:
    income = board.income
    return _seats(outlines, reserves, tuple([income(mask) if mask > 0 else mask for mask in held]))


# Few moves change a seat, so most views share theirs with the view before.
@lru_cache(maxsize=2048)
def _seats(
    outlines: tuple[_Outline, ...], reserves: tuple[int, ...], incomes: tuple[int, ...]
) -> tuple[Seat, ...]:
    return Reused(map(_seat, outlines, reserves[1:], incomes[1:]))


@lru_cache(maxsize=8192)
def _seat(outline: _Outline, reserve: int, income: int) -> Seat:
    fill, can_win = outline
    return fill(reserve=reserve, income=income if can_win or income == HIDDEN else 0)


@remember_last
@lru_cache(maxsize=2048)
def _seats_seen(
    seats: tuple[SeatState, ...],
    hands: tuple[tuple[str, ...], ...],
    neutral_dice: int,
    viewer: int | None,
    friends: tuple[int, ...],
    capitals_shown: bool,
    seat_places: tuple[int, ...],
) -> tuple[_Outline, ...]:
    """A viewer of None sees all."""
    return tuple(
        [
            _view_seat(
                seat,
                len(hands[seat.number]),
                hands[seat.number] if viewer is None or seat.number in friends else (),
                neutral_dice if seat.kind is _NEUTRAL else 0,
                viewer in (None, seat.number),
                capitals_shown,
                seat_places[seat.number - 1] if seat_places else 0,
            )
            for seat in seats
        ]
    )


@lru_cache(maxsize=4096)
def _view_seat(
    seat: SeatState,
    card_count: int,
    cards: tuple[str, ...],
    neutral_dice: int,
    knows: bool,
    capitals_shown: bool,
    place: int,
) -> _Outline:
    fill = partial(
        Seat,
        number=seat.number,
        kind=seat.kind,
        color=seat.color,
        name=seat.name,
        player_id=seat.player_id,
        bot=seat.bot,
        eliminated=seat.eliminated,
        card_count=card_count,
        cards=cards,
        mission=seat.mission if knows else None,
        capital=seat.capital if knows or capitals_shown else "",
        defense=seat.defense,
        away=seat.away,
        resigned=seat.resigned,
        program=seat.program,
        wants_end=seat.wants_end,
        away_votes=seat.away_votes,
        auto_setup=seat.auto_setup,
        defense_dice=neutral_dice or seat.defense_dice,
        invited=seat.invited,
        former_player_ids=seat.former_player_ids,
        asked_to_end=seat.asked_to_end,
        team=seat.team,
        place=place,
        helped=seat.helped,
    )
    return fill, seat.can_win
