"""The settings of a game."""

from dataclasses import dataclass

from kamchatka.rules.named import Named

LEAST_TURN_SECONDS = 30
MOST_TURN_SECONDS = 7 * 24 * 3600
MOST_ROUNDS = 10_000
STARTING_TROOPS = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20, 7: 18, 8: 16}
TEAM_SIZES = (2, 3, 4)
MOST_WIN_PERCENT = 99
# What a viewer is given in place of a number that the fog hides.
HIDDEN = -1


class Mode(Named):
    UNSPECIFIED = 0
    CLASSIC = 1
    SECRET_MISSION = 2
    TWO_PLAYER = 3
    CAPITALS = 4


class Setup(Named):
    UNSPECIFIED = 0
    CLAIM = 1
    DEAL = 2
    AUTOMATIC = 3


class FortifyRule(Named):
    UNSPECIFIED = 0
    CHAIN = 1
    ADJACENT = 2


class CardValues(Named):
    UNSPECIFIED = 0
    RISING = 1
    FIXED = 2


@dataclass(frozen=True, slots=True)
class Rules:
    mode: Mode = Mode.UNSPECIFIED
    setup: Setup = Setup.UNSPECIFIED
    fortify: FortifyRule = FortifyRule.UNSPECIFIED
    card_values: CardValues = CardValues.UNSPECIFIED
    short_game: bool = False
    turn_seconds: int = 0
    round_limit: int = 0
    board_id: str = ""
    fog: bool = False
    team_size: int = 0
    win_percent: int = 0


def territories_to_win(rules: Rules, territories: int) -> int:
    """The share that wins, rounded up, or else the whole board."""
    return -(-territories * (rules.win_percent or 100) // 100)
