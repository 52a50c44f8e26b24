"""The settings of a game, and which of them go together."""

from dataclasses import dataclass, replace

from kamchatka.rules.named import Named
from kamchatka.rules.refusal import Refusal, check_range

RULES_VERSION = 1
LEAST_TURN_SECONDS = 30
MOST_TURN_SECONDS = 7 * 24 * 3600
MOST_ROUNDS = 10_000
STARTING_TROOPS = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}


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


MODE_NAMES = {
    Mode.CLASSIC: "Classic",
    Mode.SECRET_MISSION: "Secret Mission",
    Mode.TWO_PLAYER: "Two-player",
    Mode.CAPITALS: "Capitals",
}
ALWAYS_DEALT = (Mode.SECRET_MISSION, Mode.TWO_PLAYER)


def in_force(rules: Rules, players: int, board_id: str) -> Rules:
    """The rules with every gap filled from the rulebook, if that many can play by them."""
    if players not in STARTING_TROOPS:
        fewest, most = min(STARTING_TROOPS), max(STARTING_TROOPS)
        raise _impossible("seats", f"A game has {fewest} to {most} seats, not {players}.")
    mode = rules.mode or (Mode.TWO_PLAYER if players == 2 else Mode.CLASSIC)
    name = MODE_NAMES[mode]
    if mode is Mode.TWO_PLAYER and players != 2:
        raise _impossible("seats", f"Two-player is for 2 seats, not {players}.")
    if mode is not Mode.TWO_PLAYER and players == 2:
        raise _impossible("seats", f"{name} needs at least 3 seats; 2 can play Two-player.")
    setup = rules.setup or (Setup.DEAL if mode in ALWAYS_DEALT else Setup.CLAIM)
    if setup is Setup.CLAIM and mode in ALWAYS_DEALT:
        raise _impossible("rules.setup", f"In {name} the territories are dealt, not claimed.")
    if rules.short_game and (mode is not Mode.CAPITALS or players < 4):
        raise _impossible("rules.short_game", "The short game is Capitals with 4 seats or more.")
    if rules.turn_seconds:
        check_range("rules.turn_seconds", rules.turn_seconds, LEAST_TURN_SECONDS, MOST_TURN_SECONDS)
    check_range("rules.round_limit", rules.round_limit, 0, MOST_ROUNDS)
    return replace(
        rules,
        mode=mode,
        setup=setup,
        fortify=rules.fortify or FortifyRule.CHAIN,
        card_values=rules.card_values or CardValues.RISING,
        board_id=board_id,
    )


def _impossible(field: str, detail: str) -> Refusal:
    return Refusal("IMPOSSIBLE_RULES", detail, field=field)
