"""Every command that `decide` would accept."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from kamchatka.rules.board import Board, members
from kamchatka.rules.cards import FULL_HAND, set_value
from kamchatka.rules.options import FortifyRule
from kamchatka.rules.phase import Phase
from kamchatka.rules.reused import Reused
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


def _to_neighbors(state: State, seat: int, within: int) -> tuple[Reach, ...]:
    board, troops = state.board, state.troops
    sources = tuple([i for i in members(state.held[seat]) if troops[i] > 1])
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
    attacks = _to_neighbors(state, seat, ~state.held_by_side(seat))
    return Legal(attacks=attacks, end_attack=True, end_turn=True)


def _defenses(state: State, seat: int) -> Legal:
    assert state.battle
    return Legal(defend_dice=min(2, state.troops[state.board.index[state.battle.target]]))


def _occupations(state: State, seat: int) -> Legal:
    return Legal(occupy_troops=occupy_limit(state))


def fortifiable(state: State, seat: int, chain: int) -> int:
    """A chain of the seat's own territories, with those of its allies that it touches."""
    if not state.rules.team_size:
        return chain
    return chain | state.board.reached_from(chain) & state.held_by_side(seat)


def _fortifications(state: State, seat: int) -> Legal:
    if state.rules.fortify is FortifyRule.ADJACENT:
        steps = _to_neighbors(state, seat, state.held_by_side(seat))
        return Legal(fortifications=steps, end_turn=True)
    board, reaches = state.board, []
    for sources, chain in _chains(board, state.held[seat]):
        targets = fortifiable(state, seat, chain)
        spare = tuple([board.ids[i] for i in members(sources) if state.troops[i] > 1])
        if spare and targets.bit_count() > 1:
            reaches.append(Reach(spare, board.ids_of(targets)))
    return Legal(fortifications=tuple(reaches), end_turn=True)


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
