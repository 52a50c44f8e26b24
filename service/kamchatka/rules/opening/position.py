"""Games that begin from a position."""

from dataclasses import replace
from typing import NoReturn

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.decision import Decision
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.modes.victory import victory
from kamchatka.rules.options import MOST_ROUNDS, Rules
from kamchatka.rules.refusal import Refusal, impossible_position, known_id
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Holdings, Position
from kamchatka.rules.turn.order import start_turn

MOST_POSITION_TROOPS = 10_000
MOST_POSITION_SETS = 2_000


def position_of(state: State) -> Position:
    """The position at the start of a turn, without its missions: a replay has shown them."""
    return Position(
        tuple(state.owners),
        tuple(state.troops),
        state.turn_seat,
        state.sets_traded,
        tuple(Holdings(state.hands[s.number], None, s.capital, s.resigned) for s in state.seats),
        state.round,
        state.discards,
        state.first_seat,
    )


def rules_of_fork(state: State) -> Rules:
    """A last round that was announced becomes the round limit, which a lobby shows and can lift."""
    return replace(state.rules, round_limit=state.last_round or state.rules.round_limit)


def lay_out(decision: Decision, position: Position) -> None:
    """Emits the position, adds what the mode needs, and starts its turn."""
    if position.first_seat and not decision.now().edition.position_names_first_seat:
        _refuse("first_seat", "In this edition of the rules, turn_seat opens each round.")
    decision.emit(
        ev.GameStarted(0),
        ev.PositionLaid(position.owners, position.troops, position.sets_traded, position.discards),
    )
    for seat, holdings in enumerate(position.holdings, 1):
        cards = holdings.cards
        decision.emit(ev.HoldingsGiven(seat, len(cards), cards, holdings.mission))
        if holdings.resigned:
            decision.emit(ev.SeatResigned(seat))
        if seat not in position.owners:
            decision.emit(ev.SeatEliminated(seat, 0, 0, ()))
    mode_of(decision.now().rules).complete_position(decision, position)
    decision.emit(ev.FirstSeatChosen(position.first_seat or position.turn_seat))
    start_turn(decision, decision.now(), position.turn_seat, position.round)


def check_unwon(lobby: State, position: Position) -> None:
    """Refuses a position, already cleaned, in which the game would be over."""
    trial = Decision(lobby, None)
    lay_out(trial, position)
    if ended := victory(trial.now()):
        _refuse("owners", f"Seat {ended.winners[0]} has won already.")


def cleaned(position: Position, board: Board, rules: Rules, seats: int) -> Position:
    """The position with its ids and defaults spelled out, if play could hold it.

    `seats` counts the neutral army. A `first_seat` of 0 stays, as the logs of edition 1 have it.
    """
    _check_territories(position, board, seats)
    if not 0 <= position.sets_traded <= MOST_POSITION_SETS:
        _refuse("sets_traded", f"sets_traded must be from 0 to {MOST_POSITION_SETS}.")
    _check_round(position, rules, seats)
    if len(position.holdings) > seats:
        _refuse("holdings", f"There are {len(position.holdings)} holdings for {seats} seats.")
    given = position.holdings + (Holdings(),) * (seats - len(position.holdings))
    holdings = tuple(_holdings(h, n, seats, board, rules) for n, h in enumerate(given, 1))
    discards = _cards(position.discards, board, "discards")
    _check_deck(holdings, discards)

    live = []
    for seat, own in enumerate(holdings, 1):
        neutral = mode_of(rules).has_neutral_army and seat == seats
        if neutral and own != Holdings():
            _refuse("holdings", "The neutral army holds nothing, and cannot resign.")
        if own.cards and seat not in position.owners:
            _refuse("holdings", f"Seat {seat} has no territory, so it can hold no cards.")
        if seat in position.owners and not own.resigned and not neutral:
            live.append(seat)
    if len(live) < 2:
        _refuse("owners", "At least two seats must still be able to win.")
    turn_seat = position.turn_seat or live[0]
    if turn_seat not in live:
        _refuse("turn_seat", f"It cannot be the turn of seat {turn_seat}, which is not in play.")
    round_ = position.round or 1
    return replace(
        position, turn_seat=turn_seat, round=round_, holdings=holdings, discards=discards
    )


def _check_territories(position: Position, board: Board, seats: int) -> None:
    wanted = len(board.territories)
    for field, given in (("owners", position.owners), ("troops", position.troops)):
        if len(given) != wanted:
            _refuse(field, f"{field} has {len(given)} items for {wanted} territories.")
    for i, (owner, troops) in enumerate(zip(position.owners, position.troops, strict=True)):
        if not 1 <= owner <= seats:
            _refuse("owners", f"{board.name(i)} has owner {owner}; the seats are 1 to {seats}.")
        if troops < 1:
            _refuse("troops", f"{board.name(i)} has {troops} troops; each needs at least 1.")
        if troops > MOST_POSITION_TROOPS:
            detail = f"{board.name(i)} has {troops} troops; the most is {MOST_POSITION_TROOPS}."
            raise Refusal("TOO_LARGE", detail, field="position.troops", limit=MOST_POSITION_TROOPS)


def _check_round(position: Position, rules: Rules, seats: int) -> None:
    round_, limit, first = position.round, rules.round_limit, position.first_seat
    if not 0 <= round_ <= MOST_ROUNDS:
        _refuse("round", f"The round must be from 1 to {limit or MOST_ROUNDS}.")
    if 0 < limit < round_:
        _refuse("round", f"The position is in round {round_}, past the round limit of {limit}.")
    playing = seats - mode_of(rules).has_neutral_army
    if not 0 <= first <= playing:
        _refuse("first_seat", f"first_seat is {first}; a round opens with seat 1 to {playing}.")


def _holdings(given: Holdings, seat: int, seats: int, board: Board, rules: Rules) -> Holdings:
    # A seat that resigns before a forced trade keeps all that it has taken.
    if len(given.cards) > FULL_HAND + 1 and not given.resigned:
        _refuse("holdings", f"Seat {seat} holds {len(given.cards)} cards; the most is 6.")
    mode = mode_of(rules)
    return Holdings(
        _cards(given.cards, board, "holdings.cards"),
        mode.mission_given(given.mission, seat, seats, board),
        mode.capital_given(given.capital, seat, board),
        given.resigned,
    )


def _cards(typed: tuple[str, ...], board: Board, field: str) -> tuple[str, ...]:
    if len(typed) > len(board.cards):
        _refuse(field, f"{field} has {len(typed)} cards, and the deck only {len(board.cards)}.")
    return tuple(known_id(card, board.cards, "card", f"position.{field}") for card in typed)


def _check_deck(holdings: tuple[Holdings, ...], discards: tuple[str, ...]) -> None:
    capitals = [own.capital for own in holdings if own.capital]
    cards = [*discards, *(card for own in holdings for card in own.cards)]
    for capital in capitals:
        if capitals.count(capital) > 1:
            _refuse("holdings", f"Two seats have {capital} as their capital.")
        if capital in cards:
            _refuse("holdings", f"{capital} is a capital, so its card has left the deck.")
    for card in cards:
        if cards.count(card) > 1:
            _refuse("holdings", f"The card {card} appears twice.")


def _refuse(field: str, detail: str) -> NoReturn:
    raise impossible_position(field, detail)
