"""Every command that `decide` would accept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from kamchatka.rules.board import Board, members
from kamchatka.rules.cards import FULL_HAND, set_value
from kamchatka.rules.options import FortifyRule
from kamchatka.rules.phase import Phase
from kamchatka.rules.reused import Reused, later, make_lazy
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State


@dataclass(slots=True)
class PlaceOption:
    territories: tuple[str, ...]
    troops: int
    army: int


@dataclass(slots=True)
class TradeOption:
    cards: tuple[str, ...]
    troops: int
    bonus_territories: tuple[str, ...]


@dataclass(slots=True)
class Reach:
    """Any of the sources may reach any of the targets other than itself."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]


@dataclass(slots=True)
class Legal:
    """game.proto explains each field."""

    claim: tuple[str, ...] = ()
    place: PlaceOption | None = None
    capitals: tuple[str, ...] = ()
    trades: tuple[TradeOption, ...] = ()
    attacks: tuple[Reach, ...] = ()
    defend_dice: int = 0
    occupy_troops: int = 0
    fortifications: tuple[Reach, ...] = ()
    end_attack: bool = False
    end_turn: bool = False
    auto_setup: bool = False
    come_back: bool = False


make_lazy(Legal, "attacks")
make_lazy(Legal, "fortifications")
# From a board, what a seat holds, the troops and a mask of targets, to where its armies can go.
_Way = Callable[[Board, int, Sequence[int], int], tuple[Reach, ...]]


def legal(state: State, seat: int, *, stand_in: bool = False) -> Legal | None:
    """What the seat, or the bot that stands in for it, may do. None if there is nothing."""
    phase = state.phase
    if not seat or phase not in _OPTIONS:
        return None
    me = state.seats[seat - 1]
    if not me.can_win:
        return None
    if me.away != stand_in:
        return Legal(come_back=True) if me.away and not state.waits_for_stand_in(seat) else None
    if state.paused:
        return None
    options = _OPTIONS[phase](state, seat) if seat in state.waiting_for else None
    if not state.round and phase <= Phase.DEPLOY and not stand_in and has_steps_left(state, seat):
        options = options or Legal()
        options.auto_setup = True
    return options


def options_in_turn(state: State, seat: int) -> Legal:
    """What the phase offers a seat that the game is waiting for."""
    return _OPTIONS[state.phase](state, seat)


def has_steps_left(state: State, seat: int) -> bool:
    """Whether the seat may yet have to claim or to place a starting troop by itself."""
    neutral_troops = any(
        state.reserves[s.number] for s in state.seats if s.kind is SeatKind.NEUTRAL
    )
    return not state.seats[seat - 1].auto_setup and (state.reserves[seat] > 0 or neutral_troops)


def may_trade(state: State, seat: int) -> bool:
    """After a conquest, reinforcing only happens for a forced trade, which stops at 4 cards."""
    return not state.card_earned or len(state.hands[seat]) >= FULL_HAND


def trade_options(state: State, seat: int) -> tuple[TradeOption, ...]:
    board, held = state.board, state.held[seat]
    options = []
    for cards in combinations(state.hands[seat], 3):
        if troops := set_value(board, cards, state.rules.card_values, state.sets_traded):
            pictured = [c for c in cards if c in board.index and held >> board.index[c] & 1]
            options.append(TradeOption(cards, troops, tuple(pictured)))
    return tuple(options)


def occupy_limit(state: State) -> int:
    assert state.battle
    return state.troops[state.board.index[state.battle.source]] - state.battle.keep


def _claims(state: State, seat: int) -> Legal:
    return Legal(claim=state.board.ids_of(state.held[0]))


def _deployments(state: State, seat: int) -> Legal:
    army = state.step_army
    return Legal(place=PlaceOption(state.board.ids_of(state.held[army]), state.step_troops, army))


def _capitals(state: State, seat: int) -> Legal:
    return Legal(capitals=state.board.ids_of(state.held[seat]))


def _reinforcements(state: State, seat: int) -> Legal:
    options = Legal(trades=trade_options(state, seat) if may_trade(state, seat) else ())
    if len(state.hands[seat]) < FULL_HAND:
        options.place = PlaceOption(
            state.board.ids_of(state.held_by_side(seat)), state.reserves[seat], seat
        )
    return options


def _reaches_by(way: _Way, state: State, seat: int, within: int) -> tuple[Reach, ...]:
    # What is worked out later must hold no secret, and under fog the troops are one.
    if state.rules.fog:
        return way(state.board, state.held[seat], state.troops, within)
    return later(way, state.board, state.held[seat], tuple(state.troops), within)


def _to_neighbors(board: Board, held: int, troops: Sequence[int], within: int) -> tuple[Reach, ...]:
    sources = tuple([i for i in members(held) if troops[i] > 1])
    return _reaches(board.ids_of, board.neighbor_masks, sources, within)


# A roll seldom changes what can be attacked.
@lru_cache(maxsize=1024)
def _reaches(
    ids_of: Callable[[int], tuple[str, ...]],
    masks: tuple[int, ...],
    sources: tuple[int, ...],
    within: int,
) -> tuple[Reach, ...]:
    return Reused([_reach(ids_of, i, masks[i] & within) for i in sources if masks[i] & within])


@lru_cache(maxsize=4096)
def _reach(ids_of: Callable[[int], tuple[str, ...]], source: int, targets: int) -> Reach:
    return Reach(ids_of(1 << source), ids_of(targets))


def _attacks(state: State, seat: int) -> Legal:
    attacks = _reaches_by(_to_neighbors, state, seat, ~state.held_by_side(seat))
    return Legal(attacks=attacks, end_attack=True, end_turn=True)


def _defenses(state: State, seat: int) -> Legal:
    assert state.battle
    return Legal(defend_dice=min(2, state.troops[state.board.index[state.battle.target]]))


def _occupations(state: State, seat: int) -> Legal:
    return Legal(occupy_troops=occupy_limit(state))


def fortifiable(board: Board, chain: int, allied: int) -> int:
    """A chain of a seat's own territories, with those of its allies that it touches."""
    return chain | board.reached_from(chain) & allied if allied else chain


def _fortifications(state: State, seat: int) -> Legal:
    way = _to_neighbors if state.rules.fortify is FortifyRule.ADJACENT else _along_chains
    reaches = _reaches_by(way, state, seat, state.held_by_side(seat))
    return Legal(fortifications=reaches, end_turn=True)


def _along_chains(board: Board, held: int, troops: Sequence[int], within: int) -> tuple[Reach, ...]:
    reaches = []
    for sources, chain in _chains(board, held):
        targets = fortifiable(board, chain, within & ~held)
        spare = tuple([board.ids[i] for i in members(sources) if troops[i] > 1])
        if spare and targets.bit_count() > 1:
            reaches.append(Reach(spare, board.ids_of(targets)))
    return tuple(reaches)


def _chains(board: Board, held: int) -> Iterator[tuple[int, int]]:
    """Each chain, after those of its territories that reach all of it."""
    left = held
    while left:
        start = (left & -left).bit_length() - 1
        sources = chain = board.chain(start, held)
        if board.has_one_way_borders:
            sources &= board.chain(start, held, backwards=True)
        left ^= sources
        yield sources, chain


_OPTIONS = {
    Phase.CLAIM: _claims,
    Phase.DEPLOY: _deployments,
    Phase.CHOOSE_CAPITAL: _capitals,
    Phase.REINFORCE: _reinforcements,
    Phase.ATTACK: _attacks,
    Phase.DEFEND: _defenses,
    Phase.OCCUPY: _occupations,
    Phase.FORTIFY: _fortifications,
}
