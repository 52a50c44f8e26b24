"""Classic: the last side standing wins. Every other mode overrides what it does differently."""

from kamchatka.rules.board import Board
from kamchatka.rules.decision import Decision
from kamchatka.rules.events import GameEnded
from kamchatka.rules.missions import Mission
from kamchatka.rules.modes.progress import Progress, ProgressKind
from kamchatka.rules.options import Mode, Setup, territories_to_win
from kamchatka.rules.phase import Ending
from kamchatka.rules.refusal import impossible_position
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Position


class Classic:
    mode = Mode.CLASSIC
    name = "Classic"
    seats = range(3, 9)
    short_game_seats = range(0)
    # The first is the rulebook's.
    setups: tuple[Setup, ...] = (Setup.CLAIM, Setup.DEAL, Setup.AUTOMATIC)
    # Claiming would show the board.
    fog_setups: tuple[Setup, ...] = (Setup.DEAL, Setup.AUTOMATIC)
    has_teams = True
    has_win_by_share = True
    has_neutral_army = False
    troops_per_step = 1
    rolls_again_after_setup = False
    # Whether `goal_met` must be asked after every command, even without a win by share.
    has_goal = False

    # The opening, in the order in which these are called.

    def deal_secrets(self, decision: Decision, order: list[int]) -> None:
        """Before any territory has an owner."""

    def open_choice(self, decision: Decision) -> bool:
        """Once the troops are out. True if all seats must choose something before play begins."""
        return False

    def before_first_turn(self, decision: Decision) -> None:
        pass

    # A game from a position.

    def mission_given(
        self, mission: Mission | None, seat: int, seats: int, board: Board
    ) -> Mission | None:
        """What a position gives a seat, checked and spelled out. So is the capital."""
        if mission:
            detail = f"Seat {seat} has a mission, but the mode is not Secret Mission."
            raise impossible_position("holdings", detail)
        return None

    def capital_given(self, capital: str, seat: int, board: Board) -> str:
        if capital:
            detail = f"Seat {seat} has a capital, but the mode is not Capitals."
            raise impossible_position("holdings", detail)
        return ""

    def complete_position(self, decision: Decision, position: Position) -> None:
        pass

    # Winning.

    def goal_met(self, state: State) -> GameEnded | None:
        """A win other than by being the last side standing."""
        if state.rules.win_percent:
            for side in state.sides:
                if state.held_by_side(side[0]).bit_count() >= _territories_to_win(state):
                    return GameEnded(side, Ending.SHARE)
        return None

    def points(self, state: State, seat: int) -> int:
        """What counts before territories and troops when the game is scored."""
        return 0

    def capitals_to_win(self, state: State) -> int:
        return 0

    def progress(self, state: State, seat: int) -> list[Progress]:
        have = (state.held[seat] | state.held_by_side(seat)).bit_count()
        return [Progress(ProgressKind.TERRITORIES, have, _territories_to_win(state))]


def _territories_to_win(state: State) -> int:
    return territories_to_win(state.rules, len(state.owners))
