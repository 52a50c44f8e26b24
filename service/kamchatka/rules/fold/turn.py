"""The events of a turn."""

from kamchatka.rules import events as ev
from kamchatka.rules.fold.changes import applies, change_seat, count_draws, give, put_out
from kamchatka.rules.phase import Phase
from kamchatka.rules.state import State


@applies
def _turn_started(state: State, event: ev.TurnStarted) -> None:
    if state.end_vote_round is not None and state.round and state.turn_seat:
        # To play a turn without agreeing is to say no.
        for seat in state.seats_of(state.seats[state.turn_seat - 1].player_id):
            change_seat(state, seat, asked_to_end=False)
    state.turn_seat = event.seat
    state.round = event.round
    state.turn_seconds = state.rules.turn_seconds
    state.reserves[event.seat] = event.troops
    state.card_earned = False
    state.not_asked = ()
    state.step_army = 0


@applies
def _phase_changed(state: State, event: ev.PhaseChanged) -> None:
    state.phase = phase = event.phase
    if not state.battle or phase is not Phase.DEFEND:
        state.battle = event.battle
    if not state.round and phase is Phase.CHOOSE_CAPITAL:
        state.turn_seat = 0
        state.turn_seconds = state.rules.turn_seconds


@applies
def _cards_traded(state: State, event: ev.CardsTraded) -> None:
    state.hands[event.seat] = tuple([c for c in state.hands[event.seat] if c not in event.cards])
    state.discards += event.cards
    state.sets_traded += 1
    state.reserves[event.seat] += event.troops
    if event.bonus_territory:
        state.troops[state.board.index[event.bonus_territory]] += state.edition.pictured_bonus


@applies
def _troops_placed(state: State, event: ev.TroopsPlaced) -> None:
    index, total = state.board.index, 0
    for territory, troops in event.troops.items():
        state.troops[index[territory]] += troops
        total += troops
    state.reserves[event.seat] -= total
    if state.step_army:
        state.step_troops -= total
    if event.at_random:
        count_draws(state, "spread", total)


@applies
def _attack_declared(state: State, event: ev.Battle) -> None:
    state.battle = event


@applies
def _dice_rolled(state: State, event: ev.DiceRolled) -> None:
    index, troops, counters = state.board.index, state.troops, state.counters
    troops[index[event.source]] -= event.attacker_losses
    troops[index[event.target]] -= event.defender_losses
    counters["dice"] = counters.get("dice", 0) + len(event.attack) + len(event.defense)


@applies
def _troops_moved(state: State, event: ev.TroopsMoved) -> None:
    index = state.board.index
    state.troops[index[event.source]] -= event.troops
    state.troops[index[event.target]] += event.troops


@applies
def _territory_conquered(state: State, event: ev.TerritoryConquered) -> None:
    source, target = state.board.index[event.source], state.board.index[event.target]
    give(state, target, state.owners[source])
    state.troops[source] -= event.troops
    state.troops[target] = event.troops
    state.card_earned = True


@applies
def _seat_eliminated(state: State, event: ev.SeatEliminated) -> None:
    put_out(state, event.seat, eliminated=True)
    state.hands[event.seat] = ()
    state.hands[event.by_seat] += event.cards


@applies
def _card_drawn(state: State, event: ev.CardDrawn) -> None:
    state.hands[event.seat] += (event.card,)
    state.card_earned = False
    count_draws(state, "card", 1)


@applies
def _discards_shuffled(state: State, event: ev.DiscardsShuffled) -> None:
    state.discards = ()


@applies
def _game_ended(state: State, event: ev.GameEnded) -> None:
    state.winners = event.winners
    state.ending = event.ending
    state.turn_seat = 0
    state.paused = state.card_earned = False
