"""Attacking, defending and occupying."""

from collections.abc import Sequence
from functools import cache

from kamchatka.rules import events as ev
from kamchatka.rules.cards import FULL_HAND
from kamchatka.rules.commands import Attack, Defend, EndAttack, Occupy
from kamchatka.rules.decision import Decision
from kamchatka.rules.legal import occupy_limit
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal, check_range, counted
from kamchatka.rules.seats import MOST_DEFENSE_DICE, Defense
from kamchatka.rules.state import State
from kamchatka.rules.turn.order import announce_if_last, end_if_goal_met, end_if_won
from kamchatka.rules.turn.reinforce import draw_earned_card, not_held

MOST_ATTACK_DICE = 3
MOST_BLITZ_ROLLS = 1000

# Most commands end in one of these, so they are made once.
_TO_ATTACK = ev.PhaseChanged(Phase.ATTACK)
_TO_TRADE = ev.PhaseChanged(Phase.REINFORCE)


def losses(attack: Sequence[int], defense: Sequence[int]) -> tuple[int, int]:
    """What the attacker and the defender lose. Both sides' dice come highest first."""
    lost = 0 if attack[0] > defense[0] else 1
    if len(attack) == 1 or len(defense) == 1:
        return lost, 1 - lost
    lost += attack[1] <= defense[1]
    return lost, 2 - lost


@cache
def _read_roll(red: int, *results: int) -> tuple[tuple[int, ...], tuple[int, ...], int, int]:
    """Each side's dice and its losses. The first `red` results are the attacker's."""
    faces = [result + 1 for result in results]
    attack = tuple(sorted(faces[:red], reverse=True))
    defense = tuple(sorted(faces[red:], reverse=True))
    return attack, defense, *losses(attack, defense)


def not_adjacent(state: State, source: int, target: int) -> Refusal:
    board = state.board
    detail = f"{board.name(source)} does not border {board.name(target)}."
    if board.neighbor_masks[target] >> source & 1:
        detail = f"The border leads only from {board.name(target)} to {board.name(source)}."
    return Refusal("NOT_ADJACENT", detail, source=board.ids[source], target=board.ids[target])


def too_few(state: State, source: int, needed: int, what: str) -> Refusal:
    troops = state.troops[source]
    return Refusal(
        "NOT_ENOUGH_TROOPS",
        f"{state.board.name(source)} has {counted(troops, 'troop')}; {what} needs {needed}.",
        territory=state.board.ids[source],
        troops=troops,
        needed=needed,
    )


def attack(decision: Decision, state: State, seat: int, command: Attack) -> None:
    board = state.board
    source, target = board.find(command.source, "source"), board.find(command.target, "target")
    if not 0 <= command.dice <= MOST_ATTACK_DICE or command.keep < 0:
        check_range("dice", command.dice, 0, MOST_ATTACK_DICE)
        check_range("keep", command.keep, 0)
    if state.owners[source] != seat:
        raise not_held(state, source, seat)
    if state.owners[target] == seat:
        detail = f"{board.name(target)} is yours already."
        raise Refusal("OWN_TERRITORY", detail, territory=board.ids[target])
    if state.rules.team_size and state.held_by_side(seat) >> target & 1:
        detail = f"{board.name(target)} is your ally's."
        raise Refusal("ALLIED_TERRITORY", detail, territory=board.ids[target])
    if not board.neighbor_masks[source] >> target & 1:
        raise not_adjacent(state, source, target)
    keep = command.keep or 1
    free = state.troops[source] - keep
    if free < 1:
        what = "an attack" if keep == 1 else f"an attack that keeps {keep}"
        raise too_few(state, source, keep + 1, what)
    if command.dice > free:
        detail = f"{board.name(source)} can spare {counted(free, 'troop')}, one for each die."
        raise Refusal("TOO_MANY_DICE", detail, most=free)

    defender = state.defender_of(state.seats[state.owners[target] - 1])
    dice = command.dice or min(MOST_ATTACK_DICE, free)
    battle = ev.Battle(
        board.ids[source], board.ids[target], dice, defender.number, command.blitz, keep
    )
    asks = defender.defense is Defense.ASK and state.troops[target] > 1
    if asks and not defender.away and defender.number not in state.not_asked:
        decision.emit(battle, ev.PhaseChanged(Phase.DEFEND))
    else:
        fight(decision, state, battle, defender.defense_dice)


def defend(decision: Decision, state: State, seat: int, command: Defend) -> None:
    """Only a defender with the troops for either choice is asked."""
    check_range("dice", command.dice, 1, MOST_DEFENSE_DICE)
    assert state.battle
    fight(decision, state, state.battle, command.dice)


def fight(decision: Decision, state: State, battle: ev.Battle, defense_dice: int) -> None:
    source, target = battle.source, battle.target
    at = state.board.index[target]
    attackers = state.troops[state.board.index[source]] - battle.keep
    defenders = state.troops[at]
    chance, counter = decision.chance("dice")
    events = decision.events
    for _ in range(MOST_BLITZ_ROLLS if battle.blitz else 1):
        red = battle.attack_dice if attackers > battle.attack_dice else attackers
        rolled = red + (defense_dice if defenders > defense_dice else defenders)
        high, against, lost, killed = _read_roll(red, *chance.draw("dice", counter, 6, rolled))
        counter += rolled
        events.append(ev.DiceRolled(source, target, high, against, lost, killed))
        attackers -= lost
        defenders -= killed
        if not attackers or not defenders:
            break
    if defenders:
        _carry_on(decision, state, state.hands[state.turn_seat])
        return

    # The roll that takes the last defender costs the attacker nothing, so all its dice move in.
    events.append(ev.TerritoryConquered(source, target, red))
    seat, loser = state.turn_seat, state.owners[at]
    hand = state.hands[seat]
    if state.held[loser] == 1 << at:
        cards = state.hands[loser]
        hand += cards
        decision.emit(ev.SeatEliminated(loser, seat, len(cards), cards))
        if end_if_won(decision):
            return
        announce_if_last(decision, decision.now(), state.round)
    elif end_if_goal_met(decision, state):
        return
    if attackers == red:
        _carry_on(decision, state, hand)
    else:
        events.append(ev.PhaseChanged(Phase.OCCUPY, battle))


def _carry_on(decision: Decision, state: State, hand: Sequence[str]) -> None:
    change = _TO_TRADE if len(hand) > FULL_HAND else _TO_ATTACK
    if change.phase is not state.phase:
        decision.events.append(change)


def occupy(decision: Decision, state: State, seat: int, command: Occupy) -> None:
    battle, most = state.battle, occupy_limit(state)
    assert battle
    if not 0 <= command.troops <= most:
        check_range("troops", command.troops, 0)
        detail = f"At most {counted(most, 'troop')} can follow; {battle.keep} must stay behind."
        raise Refusal("TOO_MANY_TROOPS", detail, most=most)
    if command.troops:
        decision.emit(ev.TroopsMoved(battle.source, battle.target, command.troops))
    if not end_if_goal_met(decision, state):
        _carry_on(decision, state, state.hands[seat])


def end_attack(decision: Decision, state: State, seat: int, command: EndAttack) -> None:
    draw_earned_card(decision, state, seat)
    decision.emit(ev.PhaseChanged(Phase.FORTIFY))
