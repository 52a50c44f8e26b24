"""Trading cards, placing troops, and drawing the card that a turn has earned."""

from kamchatka.rules import events as ev
from kamchatka.rules.cards import FULL_HAND, set_value
from kamchatka.rules.commands import Place, Trade
from kamchatka.rules.decision import Decision
from kamchatka.rules.legal import may_trade
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal, check_range, counted, known_id
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.turn.order import end_if_goal_met


def not_held(state: State, territory: int, army: int) -> Refusal:
    name, territory_id = state.board.name(territory), state.board.ids[territory]
    if state.seats[army - 1].kind is SeatKind.NEUTRAL:
        detail = f"{name} is not neutral; this troop goes on a neutral territory."
        return Refusal("NOT_NEUTRAL_TERRITORY", detail, territory=territory_id)
    return Refusal("NOT_YOUR_TERRITORY", f"{name} is not yours.", territory=territory_id)


def placement(state: State, army: int, command: Place, most: int) -> tuple[ev.TroopsPlaced, int]:
    """The event for a placement of up to `most` troops, and how many it places."""
    board = state.board
    placed: dict[int, int] = {}
    for typed, troops in command.troops.items():
        territory = board.find(typed, "troops")
        if troops < 1:
            check_range(f"troops.{board.ids[territory]}", troops, 1)
        placed[territory] = placed.get(territory, 0) + troops
    if not placed:
        raise Refusal("INVALID_FIELD", "troops is empty; place at least 1.", field="troops")
    in_order = {}
    # Starting troops stay with their own army.
    open_to = state.held[army] | (state.held_by_side(army) if state.round else 0)
    for territory in sorted(placed):
        if not open_to >> territory & 1:
            raise not_held(state, territory, army)
        in_order[board.ids[territory]] = placed[territory]
    total = sum(placed.values())
    if total > most:
        detail = f"That is {counted(total, 'troop')}, and only {most} may be placed now."
        raise Refusal("TOO_MANY_TROOPS", detail, most=most)
    return ev.TroopsPlaced(army, in_order), total


def must_trade(state: State, seat: int) -> Refusal:
    cards = len(state.hands[seat])
    return Refusal("MUST_TRADE", f"You hold {cards} cards; trade a set first.", cards=cards)


def place(decision: Decision, state: State, seat: int, command: Place) -> None:
    if len(state.hands[seat]) >= FULL_HAND:
        raise must_trade(state, seat)
    placed, total = placement(state, seat, command, state.reserves[seat])
    decision.emit(placed)
    if not end_if_goal_met(decision, state) and total == state.reserves[seat]:
        decision.emit(ev.PhaseChanged(Phase.ATTACK))


def trade(decision: Decision, state: State, seat: int, command: Trade) -> None:
    board = state.board
    cards = tuple([known_id(card, board.cards, "card", "cards") for card in command.cards[:4]])
    if len(cards) != 3 or len(set(cards)) != 3:
        raise Refusal("INVALID_FIELD", "cards must name three different cards.", field="cards")
    for card in cards:
        if card not in state.hands[seat]:
            raise Refusal("CARD_NOT_HELD", f"You do not hold the card {card}.", card=card)
    if not may_trade(state, seat):
        detail = "You are down to 4 cards or fewer; the next trade must wait for your next turn."
        raise Refusal("TRADE_NOT_ALLOWED", detail)
    troops = set_value(board, cards, state.rules.card_values, state.sets_traded)
    if not troops:
        detail = "Those are no set: it takes three alike, one of each, or a wild card."
        raise Refusal("NOT_A_SET", detail)
    pictured = [c for c in cards if c in board.index and state.owners[board.index[c]] == seat]
    bonus = pictured[0] if pictured else ""
    if command.bonus_territory:
        territory = board.find(command.bonus_territory, "bonus_territory")
        bonus = board.ids[territory]
        if bonus not in pictured:
            detail = f"{board.name(territory)} is not a territory of yours that the set pictures."
            raise Refusal("NO_BONUS_THERE", detail, territory=bonus)
    decision.emit(ev.CardsTraded(seat, cards, troops, bonus))
    end_if_goal_met(decision, state)


def pile(state: State) -> list[str]:
    """The cards that can be drawn, in deck order. Each draw picks among them: none is on top."""
    out = set(state.discards).union(state.capitals, *state.hands)
    return [card for card in state.board.cards if card not in out]


def draw_earned_card(decision: Decision, state: State, seat: int) -> None:
    if not state.card_earned:
        return
    cards = pile(state)
    if not cards and state.discards:
        decision.emit(ev.DiscardsShuffled())
        cards = pile(decision.now())
    if cards:
        decision.emit(ev.CardDrawn(seat, decision.pick("card", cards)))
