"""Every mode, and which numbers of seats and options go with it."""

from dataclasses import dataclass, replace

from kamchatka.rules.board import CLASSIC_SIZE, Board
from kamchatka.rules.modes.capitals import Capitals
from kamchatka.rules.modes.classic import Classic
from kamchatka.rules.modes.secret_mission import SecretMission
from kamchatka.rules.modes.sides import SideOption, is_even, least_win_percent, team_sizes
from kamchatka.rules.modes.two_player import TwoPlayer
from kamchatka.rules.options import (
    LEAST_TURN_SECONDS,
    MOST_ROUNDS,
    MOST_TURN_SECONDS,
    MOST_WIN_PERCENT,
    STARTING_TROOPS,
    TEAM_SIZES,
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
    fog_setups: tuple[Setup, ...] = ()
    sides: tuple[SideOption, ...] = ()


def mode_of(rules: Rules) -> Classic:
    return MODES[rules.mode]


def mode_options(territories: int = CLASSIC_SIZE) -> list[ModeOption]:
    return [
        _option(mode, seats)
        for seats in STARTING_TROOPS
        for mode in MODES.values()
        if seats in mode.seats and _has_room(territories, mode, seats)
    ]


def _option(mode: Classic, seats: int) -> ModeOption:
    sides = tuple(
        SideOption(size, least_win_percent(seats, size) if mode.has_win_by_share else 0)
        for size in (0, *(team_sizes(seats) if mode.has_teams else ()))
    )
    short_game = seats in mode.short_game_seats
    return ModeOption(mode.mode, seats, mode.setups, short_game, mode.fog_setups, sides)


def _setups(mode: Classic, rules: Rules) -> tuple[Setup, ...]:
    return mode.fog_setups if rules.fog else mode.setups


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
    if rules.setup and rules.setup not in _setups(mode, rules):
        how = "the setup is automatic" if mode.has_neutral_army else "territories are dealt"
        raise _impossible("rules.setup", f"Under fog {how}, or the setup would show the board.")
    _check_teams(rules, mode)
    _check_share(rules, mode, seats)
    if rules.short_game and seats not in mode.short_game_seats:
        raise _impossible("rules.short_game", "The short game is Capitals with 4 seats or more.")
    if rules.turn_seconds:
        check_range("rules.turn_seconds", rules.turn_seconds, LEAST_TURN_SECONDS, MOST_TURN_SECONDS)
    check_range("rules.round_limit", rules.round_limit, 0, MOST_ROUNDS)
    return replace(
        rules,
        mode=mode.mode,
        setup=rules.setup or _setups(mode, rules)[0],
        fortify=rules.fortify or FortifyRule.CHAIN,
        card_values=rules.card_values or CardValues.RISING,
        board_id=board.id,
    )


def _check_teams(rules: Rules, mode: Classic) -> None:
    if not rules.team_size:
        return
    if rules.team_size not in TEAM_SIZES:
        raise _impossible("rules.team_size", f"A team has 2, 3 or 4 seats, not {rules.team_size}.")
    if not mode.has_teams:
        detail = f"Teams play Classic or Capitals, with 4 seats or more, and not {mode.name}."
        raise _impossible("rules.team_size", detail)
    if rules.short_game:
        raise _impossible("rules.short_game", "Teams have no short game.")


def check_teams_fit(rules: Rules, seats: int) -> None:
    """For a new table, and one that cannot change its size. Others may pass through any size."""
    if not is_even(seats, rules.team_size):
        detail = f"{seats} seats do not make two or more teams of {rules.team_size}."
        raise _impossible("rules.team_size", detail)


def _check_share(rules: Rules, mode: Classic, seats: int) -> None:
    if not rules.win_percent:
        return
    if not mode.has_win_by_share:
        raise _impossible("rules.win_percent", f"A win by share is for Classic, not {mode.name}.")
    least = least_win_percent(seats, rules.team_size)
    if not least <= rules.win_percent <= MOST_WIN_PERCENT:
        detail = f"At this table a share that wins is from {least} to {MOST_WIN_PERCENT} percent"
        raise _impossible("rules.win_percent", f"{detail}, not {rules.win_percent}.")


def resized(rules: Rules, seats: int, new_seats: int, board: Board) -> Rules:
    """The rules in force after a change of the table. A default mode gives way to the new one."""
    if mode_of(rules) is _usual_mode(seats):
        mode = _usual_mode(new_seats)
        setup = rules.setup if rules.setup in _setups(mode, rules) else Setup.UNSPECIFIED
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
