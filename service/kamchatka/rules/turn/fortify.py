"""The two ways to end a turn."""

from kamchatka.rules import events as ev
from kamchatka.rules.commands import EndTurn, Fortify
from kamchatka.rules.decision import Decision
from kamchatka.rules.legal import fortifiable
from kamchatka.rules.options import FortifyRule
from kamchatka.rules.refusal import Refusal, check_range
from kamchatka.rules.state import State
from kamchatka.rules.turn.battle import not_adjacent, too_few
from kamchatka.rules.turn.order import end_if_goal_met, pass_turn
from kamchatka.rules.turn.reinforce import draw_earned_card, not_held


def fortify(decision: Decision, state: State, seat: int, command: Fortify) -> None:
    board = state.board
    source, target = board.find(command.source, "source"), board.find(command.target, "target")
    check_range("troops", command.troops, 1)
    if source == target:
        raise Refusal("INVALID_FIELD", "target must differ from source.", field="target")
    if state.owners[source] != seat:
        raise not_held(state, source, seat)
    if not state.held_by_side(seat) >> target & 1:
        raise not_held(state, target, seat)
    if command.troops >= state.troops[source]:
        raise too_few(state, source, command.troops + 1, f"moving {command.troops} and leaving 1")
    if not board.neighbor_masks[source] >> target & 1:
        if state.rules.fortify is FortifyRule.ADJACENT:
            raise not_adjacent(state, source, target)
        held, side = state.held[seat], state.held_by_side(seat)
        if not fortifiable(board, board.chain(source, held), side & ~held) >> target & 1:
            raise Refusal(
                "NOT_CONNECTED",
                f"No chain of your territories joins {board.name(source)} to {board.name(target)}.",
                source=board.ids[source],
                target=board.ids[target],
            )
    decision.emit(ev.TroopsMoved(board.ids[source], board.ids[target], command.troops))
    if not end_if_goal_met(decision, state):
        pass_turn(decision, state)


def end_turn(decision: Decision, state: State, seat: int, command: EndTurn) -> None:
    draw_earned_card(decision, state, seat)
    pass_turn(decision, state)
