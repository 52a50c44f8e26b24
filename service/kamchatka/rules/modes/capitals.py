"""Capitals: each seat names one in secret, and whoever holds enough of them wins."""

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board
from kamchatka.rules.decision import Decision
from kamchatka.rules.modes.classic import Classic
from kamchatka.rules.modes.progress import Progress, ProgressKind, holding
from kamchatka.rules.options import Mode
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.refusal import impossible_position
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Position

# By seats: the capitals that win the short game, one's own among them.
_SHORT_GAME = {4: 3, 5: 4, 6: 4, 7: 5, 8: 5}


class Capitals(Classic):
    mode = Mode.CAPITALS
    name = "Capitals"
    short_game_seats = range(4, 9)
    has_goal = True
    has_win_by_share = False

    def open_choice(self, decision: Decision) -> bool:
        decision.emit(ev.PhaseChanged(Phase.CHOOSE_CAPITAL))
        return True

    def before_first_turn(self, decision: Decision) -> None:
        decision.emit(ev.CapitalsRevealed(tuple(seat.capital for seat in decision.now().seats)))

    def capital_given(self, capital: str, seat: int, board: Board) -> str:
        if not capital:
            detail = f"Seat {seat} has no capital; in Capitals every seat needs one."
            raise impossible_position("holdings", detail)
        return board.ids[board.find(capital, "position.holdings.capital")]

    def complete_position(self, decision: Decision, position: Position) -> None:
        decision.emit(ev.CapitalsRevealed(tuple(h.capital for h in position.holdings)))

    def goal_met(self, state: State) -> ev.GameEnded | None:
        for side in state.sides:
            home = state.board.index[state.seats[side[0] - 1].capital]
            held = sum(self.points(state, seat) for seat in side)
            if state.owners[home] in side and held >= self.capitals_to_win(state):
                return ev.GameEnded(side, Ending.CAPITALS)
        return None

    def points(self, state: State, seat: int) -> int:
        return sum(state.owners[state.board.index[capital]] == seat for capital in state.capitals)

    def capitals_to_win(self, state: State) -> int:
        seats = len(state.seats)
        return _SHORT_GAME[seats] if state.rules.short_game else seats

    def progress(self, state: State, seat: int) -> list[Progress]:
        masks = [1 << state.board.index[capital] for capital in state.capitals]
        enough = holding(ProgressKind.CAPITALS, state, seat, sum(masks))
        enough.need = self.capitals_to_win(state)
        return [enough, holding(ProgressKind.OWN_CAPITAL, state, seat, masks[seat - 1])]
