"""Two-player: a neutral army stands between the two, and need not be beaten."""

from kamchatka.rules.modes.classic import Classic
from kamchatka.rules.modes.progress import Progress, destroying
from kamchatka.rules.options import Mode, Setup
from kamchatka.rules.state import State


class TwoPlayer(Classic):
    mode = Mode.TWO_PLAYER
    name = "Two-player"
    seats = range(2, 3)
    setups = (Setup.DEAL, Setup.AUTOMATIC)
    # Placing the neutral army would show the board.
    fog_setups = (Setup.AUTOMATIC,)
    has_teams = False
    has_win_by_share = False
    has_neutral_army = True
    troops_per_step = 2

    def progress(self, state: State, seat: int) -> list[Progress]:
        return [destroying(state, seat, 3 - seat)]
