"""Every mode, and which numbers of seats and options go with it."""

from dataclasses import dataclass, replace

from kamchatka.rules.board import CLASSIC_SIZE, Board
from kamchatka.rules.modes.capitals import Capitals
from kamchatka.rules.modes.classic import Classic
from kamchatka.rules.modes.secret_mission import SecretMission
from kamchatka.rules.modes.two_player import TwoPlayer
from kamchatka.rules.options import (
    LEAST_TURN_SECONDS,
    MOST_ROUNDS,
    MOST_TURN_SECONDS,
    STARTING_TROOPS,
    CardValues,
    FortifyRule,
    Mode,
    Rules,
    Setup,
)
from kamchatka.rules.refusal import Refusal, check_range

# The first that suits a number of seats is the default for it.
MODES = {mode.mode: mode for mode in (Classic(), SecretMission(), Capitals(), TwoPlayer())}
LEAST_TERRITORIES_EACH = 3


@dataclass(slots=True)
class ModeOption:
    """game_service.proto explains each field."""

    mode: Mode
    seats: int
    setups: tuple[Setup, ...]
    short_game: bool


def mode_of(rules: Rules) -> Classic:
    return MODES[rules.mode]


def mode_options(territories: int = CLASSIC_SIZE) -> list[ModeOption]:
    return [
        ModeOption(mode.mode, seats, mode.setups, seats in mode.short_game_seats)
        for seats in STARTING_TROOPS
        for mode in MODES.values()
        if seats in mode.seats and _has_room(territories, mode, seats)
    ]


def _has_room(territories: int, mode: Classic, seats: int) -> bool:
    return territories >= LEAST_TERRITORIES_EACH * (seats + mode.has_neutral_army)


def in_force(rules: Rules, seats: int, board: Board) -> Rules:
    """The rules with every gap filled from the rulebook, if that many can play by them."""
    usual = _usual_mode(seats)
    mode = mode_of(rules) if rules.mode else usual
    if seats not in mode.seats:
        fewest = mode.seats[0]
        if len(mode.seats) == 1:
            raise _impossible("seats", f"{mode.name} is for {fewest} seats, not {seats}.")
        detail = f"{mode.name} needs at least {fewest} seats; {seats} can play {usual.name}."
        raise _impossible("seats", detail)
    if not _has_room(size := len(board.territories), mode, seats):
        most = size // LEAST_TERRITORIES_EACH
        detail = f"A board of {size} territories has room for {most} armies, not {seats}."
        raise _impossible("seats", detail)
    if rules.setup and rules.setup not in mode.setups:
        raise _impossible("rules.setup", f"In {mode.name} the territories are dealt, not claimed.")
    if rules.short_game and seats not in mode.short_game_seats:
        raise _impossible("rules.short_game", "The short game is Capitals with 4 seats or more.")
    if rules.turn_seconds:
        check_range("rules.turn_seconds", rules.turn_seconds, LEAST_TURN_SECONDS, MOST_TURN_SECONDS)
    check_range("rules.round_limit", rules.round_limit, 0, MOST_ROUNDS)
    return replace(
        rules,
        mode=mode.mode,
        setup=rules.setup or mode.setups[0],
        fortify=rules.fortify or FortifyRule.CHAIN,
        card_values=rules.card_values or CardValues.RISING,
        board_id=board.id,
    )


def resized(rules: Rules, seats: int, new_seats: int, board: Board) -> Rules:
    """The rules in force after a change of the table. A default mode gives way to the new one."""
    if mode_of(rules) is _usual_mode(seats):
        mode = _usual_mode(new_seats)
        setup = rules.setup if rules.setup in mode.setups else Setup.UNSPECIFIED
        rules = replace(rules, mode=mode.mode, setup=setup)
    return in_force(rules, new_seats, board)


def _usual_mode(seats: int) -> Classic:
    for mode in MODES.values():
        if seats in mode.seats:
            return mode
    fewest, most = min(STARTING_TROOPS), max(STARTING_TROOPS)
    raise _impossible("seats", f"A game has {fewest} to {most} seats, not {seats}.")


def _impossible(field: str, detail: str) -> Refusal:
    return Refusal("IMPOSSIBLE_RULES", detail, field=field)
